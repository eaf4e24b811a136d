#pragma once

#include <precept/rules/declare.hpp>

/// Connect Four by the usual rules. Red starts. A disc falls to the lowest free cell of its column, four in a line
/// win, and a full board without such a line is a draw.
namespace precept::games::connect4 {

using namespace spelling;

inline constexpr Setting<"width", 7, Range<1, 26>> width;
inline constexpr Setting<"height", 6, Range<1, 26>> height;

inline constexpr Constant<"red", Player> red;
inline constexpr Constant<"yellow", Player> yellow;

inline constexpr Fact<"disc", Player, Cell> disc;

inline constexpr Var<"p", Player> p;
inline constexpr Var<"way", Direction> way;
inline constexpr Var<"a", Cell> a;
inline constexpr Var<"b", Cell> b;
inline constexpr Var<"c", Cell> c;
inline constexpr Var<"d", Cell> d;

inline constexpr auto full = derived<"full">(c).means(disc(red, c) || disc(yellow, c));

inline constexpr auto supported = derived<"supported">(c).means(forall(b)(implies(step(c, south, b), full(b))));

inline constexpr auto four = derived<"four">(p)
    .means(exists(way, a, b, c, d)(step(a, way, b), step(b, way, c), step(c, way, d),
                                   disc(p, a), disc(p, b), disc(p, c), disc(p, d)));

inline constexpr auto drop = move<"drop">(c)
    .notation(file(c))
    .when(saying(!full(c), "that column is full"), supported(c))
    .adds(disc(mover, c));

inline constexpr auto lead = count(c)(disc(red, c)) - count(c)(disc(yellow, c));

inline constexpr auto rules = declare<"connect4">(
    game_title("Connect Four"),
    how_to_play("Take turns dropping a disc into a column, by its number. Four of your discs in a row win."),
    settings(width, height),
    players(red, yellow),
    board(width, height),
    facts(disc),
    legend(glyph("R", disc(red, c)), glyph("Y", disc(yellow, c)), glyph(".")),
    full, supported, four,
    drop,
    valid<"no-floating-disc">(forall(c)(implies(full(c), supported(c)))),
    valid<"turns-alternate">(implies(mover == red, lead == 0), implies(mover == yellow, lead == 1)),
    valid<"no-play-after-a-win">(!four(mover)),
    ends(saying(four(opponent), "four in a row"), wins(opponent)),
    ends(saying(stuck, "the board is full"), draw));

inline constexpr Declaration game = rules;

}  // namespace precept::games::connect4
