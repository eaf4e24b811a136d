// A game, then a record. It is refused with a reason, or else the generator has each of its moves.
// A record that is read whole is also its own first game, and any later one is read or refused cleanly.
#include "fuzz/bundled.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    const auto [game, record] = game_input(data, size);
    Match match(game);
    if (const auto refusal = match.replay(record))
        insist(!refusal->reason.empty() && refusal->number > 0 && match.history().empty());
    for (const int number : {1, 2}) {
        try {
            const Match chosen = from_record(game, record, {}, number);
            insist(match.history().empty() || (number == 1 && chosen.position() == match.position()));
        } catch (const InputError&) {
            insist(match.history().empty() || number == 2);
        } catch (const Refused&) {
            insist(match.history().empty());
        }
    }
    for (const LegalMove& played : match.history()) {
        const std::vector<LegalMove> moves = played.from().legal_moves();
        insist(std::any_of(moves.begin(), moves.end(), [&](const LegalMove& move) {
            return move.name() == played.name() && move.apply() == played.apply();
        }));
    }
    return 0;
}
