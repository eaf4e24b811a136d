#pragma once

#include <precept/rules/declare.hpp>

/// Tic-tac-toe by the usual rules: X starts, three in a line win, and a full board without a line is a draw.
namespace precept::games::tictactoe {

using namespace spelling;

inline constexpr Constant<"x", Player> x;
inline constexpr Constant<"o", Player> o;

inline constexpr Fact<"mark", Player, Cell> mark;

inline constexpr Var<"p", Player> p;
inline constexpr Var<"a", Cell> a;
inline constexpr Var<"b", Cell> b;
inline constexpr Var<"c", Cell> c;

inline constexpr auto line = derived<"line">(p)
    .means(exists(a, b, c)(between(a, b, c), mark(p, a), mark(p, b), mark(p, c)));

inline constexpr auto place = move<"place">(c)
    .notation(c)
    .reads(index(c))
    .when(saying(!mark(x, c), c, " is taken by x"), saying(!mark(o, c), c, " is taken by o"))
    .adds(mark(mover, c));

inline constexpr auto lead = count(c)(mark(x, c)) - count(c)(mark(o, c));

inline constexpr auto rules = declare<"tictactoe">(
    game_title("Tic-tac-toe"),
    how_to_play("Take turns marking an empty cell, such as b2. Three of your marks in a row win."),
    players(x, o),
    board(3, 3),
    facts(mark),
    legend(glyph("X", mark(x, c)), glyph("O", mark(o, c)), glyph(".")),
    line,
    place,
    // Between them, these admit exactly the 5,478 positions that can arise in play.
    valid<"turns-alternate">(implies(mover == x, lead == 0), implies(mover == o, lead == 1)),
    valid<"no-play-after-a-win">(!line(mover)),
    ends(saying(line(opponent), "three in a row"), wins(opponent)),
    ends(saying(stuck, "the board is full"), draw));

inline constexpr Declaration game = rules;

}  // namespace precept::games::tictactoe
