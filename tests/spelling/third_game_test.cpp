// Hexapawn is declared here and nowhere else, and gets all that a bundled game has.
#include <doctest/doctest.h>

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/known/known.hpp>
#include <precept/engine/search/trees/tree.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/rules/declare.hpp>

#include <array>
#include <unordered_set>

// clang-format off
namespace precept::tests::hexapawn {

using namespace spelling;

constexpr Constant<"white", Player> white;
constexpr Constant<"black", Player> black;
constexpr Fact<"pawn", Player, Cell> pawn;
constexpr Function<"up", Range<-1, 1>(Player)> up;
constexpr Var<"c", Cell> c;
constexpr Var<"from", Cell> from;
constexpr Var<"to", Cell> to;

constexpr auto rules = declare<"hexapawn">(
    players(white, black),
    board(3, 3),
    facts(pawn),
    functions(up),
    timeless(up(white) == 1, up(black) == -1),
    legend(glyph("W", pawn(white, c)), glyph("B", pawn(black, c)), glyph(".")),
    init(diagram("BBB", "...", "WWW")),
    move<"advance">(from, to)
        .when(pawn(mover, from), leap(from, 0, up(mover), to), !pawn(white, to), !pawn(black, to))
        .deletes(pawn(mover, from))
        .adds(pawn(mover, to)),
    move<"capture">(from, to)
        .when(pawn(mover, from), leap(from, -1, up(mover), to) || leap(from, 1, up(mover), to), pawn(opponent, to))
        .deletes(pawn(mover, from), pawn(opponent, to))
        .adds(pawn(mover, to)),
    valid<"at-most-three-pawns">(count(c)(pawn(white, c)) <= 3, count(c)(pawn(black, c)) <= 3),
    ends(stuck || exists(c)(pawn(opponent, c), rank(c) == 2 + up(opponent)), wins(opponent)));

constexpr Declaration game = rules;
// clang-format on

constexpr auto opening = start<game> | play<"b1b2">;
constexpr auto ending = opening | play<"a3a2"> | play<"b2c3">;

TEST_CASE("a third game has the compile-time layer") {
    static_assert(Holds<decltype(opening), pawn(white, b2)>);
    static_assert(!Holds<decltype(opening), pawn(white, b1)>);
    static_assert(Valid<decltype(opening)>);
    static_assert(Legal<decltype(opening), "a3b2">);
    static_assert(!Legal<decltype(opening), "b3b2">);
    static_assert(!Finished<decltype(opening)>);
    static_assert(WonBy<decltype(ending), white>);
    static_assert(!Drawn<decltype(ending)>);
}

TEST_CASE("a third game has the mirror") {
    const Position position = Game(game).start().check("b1b2")->apply();
    CHECK(position == value_of(opening));
    CHECK(position.check("b3b2").refusal().condition == "(not (pawn white b2))");
    CHECK(decide<game, pawn(white, b2)>(position));
    CHECK_FALSE(decide<game, pawn(white, b1)>(position));
}

TEST_CASE("a third game has JSON positions") {
    const Game hexapawn(game);
    const Position position = from_json(hexapawn, R"({"board": ["BBB", ".W.", "W.W"], "turn": "black"})").position();
    CHECK(position == hexapawn.start().check("b1b2")->apply());
    CHECK(from_json(hexapawn, to_json(position)).position() == position);
    CHECK_THROWS_WITH(from_json(hexapawn, R"({"board": ["BBB", ".W.", "WWW"]})"),
                      doctest::Contains("at-most-three-pawns"));
}

// The counts are those of a separate program, written directly from the rules.
TEST_CASE("a third game has trees and perft") {
    constexpr std::array<unsigned, 8> expected = {1, 3, 10, 28, 56, 70, 64, 20};
    const Position root = Game(game).start();
    std::array<unsigned, 8> plies = {};
    std::array<int, 2> won = {};
    std::unordered_set<Position> positions;
    for (const TreeNode& node : Tree(root)) {
        ++plies.at(node.depth());
        positions.insert(node.position());
        if (const Outcome outcome = node.position().outcome(); outcome.finished()) ++won.at(outcome.player);
    }
    CHECK(plies == expected);
    CHECK(won == std::array{64, 70});
    CHECK(positions.size() == 135);
    for (int depth = 0; depth < 8; ++depth) CHECK(perft(root, depth).leaves == expected.at(depth));
}

}  // namespace precept::tests::hexapawn
