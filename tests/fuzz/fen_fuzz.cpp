// FEN or EPD. It is refused cleanly, or else it prints and reads back, and all its moves are legal by name.
#include "fuzz/bundled.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    static const Game chess = Game::open("chess");
    std::optional<Match> match;
    try {
        match = from_fen(chess, {reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    const Position& position = match->position();
    const Match again = from_fen(chess, to_fen(*match));
    insist(again.position() == position && again.counters() == match->counters());
    insist(from_fen(chess, to_fen(*match) + " id \"a;\";").counters() == match->counters());
    insist(from_record(chess, "[FEN \"" + to_fen(*match) + "\"] *").position() == position);
    for (const LegalMove& move : position.legal_moves()) insist(position.check(move.name())->apply() == move.apply());
    return 0;
}
