// The files in format-1/ are as the first release wrote and read them. Add to them, but never change one.
#include "positions.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/formats/positions.hpp>

using namespace precept;

namespace {

const std::string format_1 = "tests/formats/format-1/";

}  // namespace

TEST_CASE("a rules file and a match in format 1 keep their meaning") {
    const Match match = load_match(Game::load(format_1 + "siege.pddl"), format_1 + "siege.json");
    std::string moves;
    for (const LegalMove& move : match.position().legal_moves()) moves += move.name() + " ";
    CHECK(moves == "@a2 @a3 @b1 @c2 @c3 b3a3 b3b2xc1 b3c3 rest ");
    CHECK(to_fen(match) == "1B/3/1R1 r B 2");
    CHECK(describe(match.game(), match.position().check("b3b2xc1")->apply().outcome()) == "red wins");
    CHECK(to_json(match) == detail::read_text(format_1 + "siege.json"));
}

TEST_CASE("a chess match in format 1 keeps its start and its counters") {
    const Match match = load_match(bundled_game("chess"), format_1 + "chess.json");
    CHECK(to_fen(match) == "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 31");
    CHECK(match.start_counters() == Match::Counters{4, 30});
}
