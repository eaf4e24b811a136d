#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/library/connection.hpp>
#include <precept/library/groups.hpp>
#include <precept/library/lines.hpp>
#include <precept/library/movement.hpp>

#include <doctest/doctest.h>

// clang-format off
namespace extending_tests {

using namespace precept;
using namespace precept::spelling;

constexpr Setting<"size", 3, Range<2, 9>> size;
constexpr Constant<"x", Player> x;
constexpr Constant<"o", Player> o;
constexpr Fact<"stone", Player, Cell> stone;
constexpr Fact<"last", Cell> last;
constexpr Var<"c", Cell> c;

constexpr auto won = derived<"won">().means(library::line(x, 3) || library::line(o, 3));

constexpr auto noughts_rules = declare<"noughts">(
    extends(library::lines),
    settings(size), players(x, o), board(size, size), facts(stone), won,
    move<"place">(c).when(library::empty(c)).adds(stone(mover, c)),
    move<"pass">().reads("-"),
    ends(won(), wins(opponent)));
constexpr Declaration noughts = noughts_rules;

constexpr auto misere_rules = declare<"misere">(
    extends(noughts_rules),
    removes<"action", "pass">(),
    replaces(ends(won(), wins(mover))));
constexpr Declaration misere = misere_rules;

constexpr auto rim_rules = declare<"rim">(
    extends(noughts_rules),
    facts(last),
    changes(size, 4),
    changes(move<"place">(c).when(inherited, c != b2).does(inherited, last(c))));

// It reaches `noughts` twice, and uses a part of the library that `noughts` does not.
constexpr auto both_rules = declare<"both">(
    extends(misere_rules, rim_rules, library::movement, library::groups, library::connection),
    replaces(derived<"won">().means(library::exact_line(x, 2))));
constexpr Declaration both = both_rules;

static_assert((start<noughts> | play<"a1 a2 b1 b2 c1">).winner == "x");
static_assert((start<misere> | play<"a1 a2 b1 b2 c1">).winner == "o");
static_assert((start<both> | play<"d4 a1 d3">).winner == "o");
static_assert(Holds<decltype(start<both> | play<"d4">), last(d4) && !library::empty(d4)>);

TEST_CASE("a declaration that extends others comes to the same rules as a file that does") {
    const Game game(both);
    CHECK(game.start().legal_moves().size() == 15);
    CHECK(Game::parse(export_rules(game)) == game);
    CHECK(Game(noughts) == Game::parse(R"((define (game noughts) (:format 1) (:extends lines)
        (:settings (size 3 (range 2 9))) (:players x o) (:board size size)
        (:predicates (stone ?p - player ?c - cell))
        (:derived (won) (or (line x 3) (line o 3)))
        (:action place :parameters (?c - cell) :precondition (empty ?c) :effect (stone mover ?c))
        (:action pass :reads ("-"))
        (:end (won) (wins opponent))))"));
}

constexpr auto endless_rules = declare<"endless">(
    extends(noughts_rules), removes<"end">(won()), removes<"action", "pass">(keyword<"reads">));

TEST_CASE("a declaration removes a part with no name, and one keyword") {
    const Game game(endless_rules);
    CHECK(export_rules(game).find(":end") == std::string::npos);
    CHECK(static_cast<bool>(game.start().check("pass")));
    CHECK_FALSE(static_cast<bool>(game.start().check("-")));
}

}  // namespace extending_tests
