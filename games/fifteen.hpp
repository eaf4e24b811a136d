#pragma once

#include <precept/rules/declare.hpp>

/// Fifteen, also called Number Scrabble. Players take turns picking numbers from 1 to 9, each number once. Who holds
/// three that sum to 15 has won, and if nobody does it is a draw.
///
/// It has no board, yet it is tic-tac-toe: the triples that sum to 15 are exactly the eight lines of a magic square.
///
///     2 7 6
///     9 5 1
///     4 3 8
///
/// The trick does not extend to 4x4, where 86 quadruples sum to 34 and only 10 are lines. So `mnk` uses geometry.
namespace precept::games::fifteen {

using namespace spelling;

inline constexpr Constant<"x", Player> x;
inline constexpr Constant<"o", Player> o;

using Digit = Type<"digit", Range<1, 9>>;

inline constexpr Fact<"holds", Player, Digit> holds;

inline constexpr Var<"p", Player> p;
inline constexpr Var<"a", Digit> a;
inline constexpr Var<"b", Digit> b;
inline constexpr Var<"c", Digit> c;
inline constexpr Var<"n", Digit> n;

inline constexpr auto triple = derived<"triple">(a, b, c).means(a < b, b < c, a + b + c == 15);

inline constexpr auto has_fifteen = derived<"has-fifteen">(p)
    .means(exists(a, b, c)(holds(p, a), holds(p, b), holds(p, c), triple(a, b, c)));

inline constexpr auto pick = move<"pick">(n)
    .notation(n)
    .when(saying(!holds(x, n), n, " is taken by x"), saying(!holds(o, n), n, " is taken by o"))
    .adds(holds(mover, n));

inline constexpr auto lead = count(n)(holds(x, n)) - count(n)(holds(o, n));

inline constexpr auto winning_sum = for_some(a, b, c)(
    holds(opponent, a) && holds(opponent, b) && holds(opponent, c) && triple(a, b, c), a, " + ", b, " + ", c, " = 15");

inline constexpr auto rules = declare<"fifteen">(
    game_title("Fifteen"),
    how_to_play("Take turns picking a number from 1 to 9 that nobody has. Three of yours that sum to 15 win."),
    players(x, o),
    types<Digit>,
    facts(holds),
    triple, has_fifteen,
    pick,
    shows_marks<"numbers">(p, n)(holds(p, n), marking::card(n, p)),
    valid<"each-number-once">(!exists(n)(holds(x, n), holds(o, n))),
    valid<"turns-alternate">(implies(mover == x, lead == 0), implies(mover == o, lead == 1)),
    valid<"no-play-after-a-win">(!has_fifteen(mover)),
    ends(saying(has_fifteen(opponent), winning_sum), wins(opponent)),
    ends(saying(stuck, "every number is taken"), draw));

inline constexpr Declaration game = rules;

}  // namespace precept::games::fifteen
