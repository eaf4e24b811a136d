#include <doctest/doctest.h>

#include <precept/engine/mirror/values/position.hpp>
#include <precept/games/fifteen.hpp>

#include <map>
#include <string>
#include <unordered_map>

// clang-format off
namespace precept::tests::magic {

using namespace spelling;
using games::fifteen::Digit;
using games::fifteen::triple;

constexpr Function<"number", Digit(Cell)> number;
constexpr Var<"a", Cell> a;
constexpr Var<"b", Cell> b;
constexpr Var<"c", Cell> c;

constexpr auto ascending = number(a) < number(b) && number(b) < number(c);
constexpr auto on_a_line = between(a, b, c) || between(b, a, c) || between(a, c, b);
constexpr auto wins_fifteen = triple(number(a), number(b), number(c));

// The magic square as a board, with Fifteen's own definition of a winning triple.
constexpr auto rules = declare<"magic-square">(
    board(3, 3),
    types<Digit>,
    functions(number),
    legend(glyph(number(c))),
    init(diagram("276", "951", "438")),
    triple,
    move<"wait">());

constexpr Declaration square = rules;
// clang-format on

TEST_CASE("the triples that sum to 15 are exactly the magic square's eight lines") {
    using Square = decltype(start<square>);
    static_assert(Holds<Square, !exists(a, b, c)(ascending, wins_fifteen, !on_a_line)>);
    static_assert(Holds<Square, !exists(a, b, c)(ascending, on_a_line, !wins_fifteen)>);
    static_assert(Holds < Square, count(a, b, c)(ascending, wins_fifteen) == 8 >);
}

const std::map<std::string, std::string> number_on = {{"a3", "2"}, {"b3", "7"}, {"c3", "6"}, {"a2", "9"}, {"b2", "5"},
                                                      {"c2", "1"}, {"a1", "4"}, {"b1", "3"}, {"c1", "8"}};

/// Walks both trees in step. A pair of positions that was met before has had its subtrees compared already.
void compare_trees(const Position& marks, const Position& numbers, std::unordered_map<Position, Position>& twins) {
    const auto [twin, is_new] = twins.emplace(marks, numbers);
    REQUIRE(twin->second == numbers);
    if (!is_new) return;
    REQUIRE(marks.turn() == numbers.turn());
    REQUIRE(marks.outcome() == numbers.outcome());
    std::map<std::string, Position> picks;
    for (const LegalMove& pick : numbers.legal_moves()) picks.emplace(pick.name(), pick.apply());
    const auto places = marks.legal_moves();
    REQUIRE(places.size() == picks.size());
    for (const LegalMove& place : places) compare_trees(place.apply(), picks.at(number_on.at(place.name())), twins);
}

TEST_CASE("Fifteen's tree is tic-tac-toe's, move for move") {
    std::unordered_map<Position, Position> twins;
    compare_trees(Game::open("tictactoe").start(), Game::open("fifteen").start(), twins);
    CHECK(twins.size() == 5478);
}

}  // namespace precept::tests::magic
