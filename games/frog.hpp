#pragma once

#include <precept/rules/declare.hpp>

/// Frog, by the rules of ryndubei's type-level-chess. A frog hops to an empty cell that shares a side with its own,
/// or captures the other frog on a cell that shares only a corner. Who cannot move has lost.
namespace precept::games::frog {

using namespace spelling;

inline constexpr Setting<"width", 8, Range<2, 26>> width;
inline constexpr Setting<"height", 8, Range<2, 26>> height;

inline constexpr Constant<"white", Player> white;
inline constexpr Constant<"black", Player> black;

// Emptiness is a fact of its own, so that no precondition needs negation.
inline constexpr Fact<"has-frog", Player, Cell> has_frog;
inline constexpr Fact<"is-empty", Cell> is_empty;

inline constexpr Var<"p", Player> p;
inline constexpr Var<"c", Cell> c;
inline constexpr Var<"from", Cell> from;
inline constexpr Var<"to", Cell> to;

inline constexpr auto hop = move<"hop">(from, to)
    .when(has_frog(mover, from), is_empty(to), beside(from, to))
    .deletes(has_frog(mover, from), is_empty(to))
    .adds(is_empty(from), has_frog(mover, to));

inline constexpr auto capture = move<"capture">(from, to)
    .when(has_frog(mover, from), saying(has_frog(opponent, to), "there is no frog to capture on ", to),
          cornerwise(from, to))
    .deletes(has_frog(mover, from), has_frog(opponent, to))
    .adds(is_empty(from), has_frog(mover, to));

inline constexpr auto rules = declare<"frog">(
    settings(width, height),
    players(white, black),
    game_title("Frog"),
    how_to_play("Hop to an empty cell that shares a side with yours, as in a1a2.",
                "Capture the other frog, and win, when its cell shares only a corner with yours."),
    board(width, height),
    facts(has_frog, is_empty),
    legend(glyph("W", has_frog(white, c)), glyph("B", has_frog(black, c)), glyph(".", is_empty(c))),
    init(has_frog(white, a1), has_frog(black, cell(width, height)),
         forall(c)(when(c != a1 && c != cell(width, height), is_empty(c)))),
    hop,
    capture,
    valid<"one-frog-each">(forall(p)(count(c)(has_frog(p, c)) <= 1)),
    valid<"last-mover-is-on-the-board">(exists(c)(has_frog(opponent, c))),
    ends(saying(stuck, mover, " cannot move"), wins(opponent)));

inline constexpr Declaration game = rules;

}  // namespace precept::games::frog
