// A byte that chooses a game, then a record. It is refused with a reason, or else the generator has each of its moves.
#include "fuzz/bundled.hpp"

#include <precept/engine/mirror/match.hpp>

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    if (size == 0) return 0;
    Match match(chosen_game(data[0]));
    if (const auto refusal = match.replay({reinterpret_cast<const char*>(data + 1), size - 1}))
        insist(!refusal->reason.empty() && refusal->number > 0 && match.history().empty());
    for (const LegalMove& played : match.history()) {
        const std::vector<LegalMove> moves = played.from().legal_moves();
        insist(std::any_of(moves.begin(), moves.end(), [&](const LegalMove& move) {
            return move.name() == played.name() && move.apply() == played.apply();
        }));
    }
    return 0;
}
