// A game, then a one-line position. It is refused cleanly, or else it prints and reads back, and all its moves are
// legal by name.
#include "fuzz/bundled.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    const auto [game, text] = game_input(data, size);
    std::optional<Match> match;
    try {
        match = from_fen(game, text);
    } catch (const InputError&) {
        return 0;
    }
    const Position& position = match->position();
    const std::string line = to_fen(*match);
    const Match again = from_fen(game, line);
    insist(again.position() == position && again.counters() == match->counters());
    if (game.name() == "chess") insist(from_fen(game, line + " id \"a;\";").counters() == match->counters());
    insist(from_record(game, "[FEN \"" + line + "\"] *").position() == position);
    for (const LegalMove& move : position.legal_moves()) insist(position.check(move.name())->apply() == move.apply());
    return 0;
}
