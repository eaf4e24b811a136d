// The constructs that no bundled C++ game uses, in games that play.
#include <doctest/doctest.h>

#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/rules/declare.hpp>

// clang-format off
namespace precept::tests::whole_games {

using namespace spelling;

constexpr Constant<"black", Player> black;
constexpr Constant<"white", Player> white;
constexpr Var<"p", Player> p;
constexpr Var<"d", Direction> d;
constexpr Var<"a", Cell> a;
constexpr Var<"b", Cell> b;
constexpr Var<"c", Cell> c;

// Steps, `can`, holes and scores: a peg goes on jumping while it can, and who takes more wins.
constexpr Fact<"peg", Cell> peg;
constexpr Function<"score", Range<0, 9>(Player)> score;

constexpr auto chains = declare<"chains">(
    players(black, white),
    board(5, 2, where(rank(c) == 1 || file(c) == 1)),
    facts(peg),
    functions(score),
    legend(glyph("o", peg(c)), glyph(".")),
    init(peg(a1), peg(b1), peg(d1)),
    move<"jump">(a).when(can<"leg">(a)).does(then<"leg">(a)),
    move_step<"leg">(a, b, c)
        .notation("x", c)
        .when(peg(a), peg(b), !peg(c), exists(d)(step(a, d, b), step(b, d, c)))
        .deletes(peg(a), peg(b))
        .adds(peg(c))
        .does(increase(score(mover), 1), then<"leg">(c)),
    ends(stuck, highest(p)(score(p))));

// Recursion: a stone is rooted if a chain of its own colour joins it to the first rank.
constexpr Fact<"stone", Player, Cell> stone;
constexpr Derived<"rooted", Player, Cell> rooted;

constexpr auto roots = declare<"roots">(
    players(black, white),
    board(2, 3),
    facts(stone),
    legend(glyph("B", stone(black, c)), glyph("W", stone(white, c)), glyph(".")),
    derived<"rooted">(p, c).means(stone(p, c), rank(c) == 1 || exists(b)(beside(c, b), rooted(p, b))),
    move<"place">(c).when(!exists(p)(stone(p, c))).adds(stone(mover, c)),
    ends(exists(c)(rank(c) == 3, rooted(opponent, c)), wins(opponent)));

// A task: no players, no board, and a goal.
using Vehicle = Type<"vehicle">;
using Truck = Type<"truck", Vehicle>;
constexpr Constant<"lorry", Truck> lorry;
constexpr Constant<"bike", Vehicle> bike;
constexpr Fact<"parked", Vehicle> parked;
constexpr Var<"v", Vehicle> v;

constexpr auto parking = declare<"parking">(
    types<Vehicle, Truck>,
    constants(lorry, bike),
    facts(parked),
    move<"park">(v).notation(v).when(!parked(v)).adds(parked(v)),
    goal(parked(lorry), parked(bike)));
// clang-format on

TEST_CASE("a move in several parts") {
    Match match{Game(chains)};
    CHECK(match.game().layout().cells.size() == 6);
    CHECK_FALSE(match.play("a1xc1xe1"));
    CHECK(describe(match.game(), match.outcome()) == "black wins");
}

TEST_CASE("a recursive fact") {
    Match match{Game(roots)};
    CHECK_FALSE(match.replay("a3 b1 a1 b2"));
    CHECK_FALSE(match.outcome().finished());
    CHECK_FALSE(match.play("a2"));
    CHECK(describe(match.game(), match.outcome()) == "black wins");
}

TEST_CASE("a task with a goal") {
    Match match{Game(parking)};
    CHECK(perft(match.position(), 2).leaves == 2);
    CHECK_FALSE(match.replay("bike lorry"));
    CHECK(match.outcome().status == Status::won);
}

}  // namespace precept::tests::whole_games
