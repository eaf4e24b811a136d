#pragma once

#include <precept/rules/declare.hpp>

/// Breakthrough, by Dan Troyka's rules. Each side starts with two rows of pawns. A pawn goes one cell forward, straight
/// or diagonally, and captures only diagonally. Reaching the far rank wins, and having no move loses.
namespace precept::games::breakthrough {

using namespace spelling;

inline constexpr Setting<"width", 8, Range<1, 26>> width;
inline constexpr Setting<"height", 8, Range<4, 26>> height;

inline constexpr Constant<"white", Player> white;
inline constexpr Constant<"black", Player> black;

inline constexpr Fact<"pawn", Player, Cell> pawn;
inline constexpr Function<"forward", Range<-1, 1>(Player)> forward;
inline constexpr Function<"far-rank", Range<1, height>(Player)> far_rank;

inline constexpr Var<"p", Player> p;
inline constexpr Var<"c", Cell> c;
inline constexpr Var<"from", Cell> from;
inline constexpr Var<"to", Cell> to;

inline constexpr auto arrived = derived<"arrived">(p).means(exists(c)(pawn(p, c), rank(c) == far_rank(p)));

inline constexpr auto straight = move<"straight">(from, to)
    .when(pawn(mover, from), leap(from, 0, forward(mover), to), !pawn(mover, to),
          saying(!pawn(opponent, to), "a pawn captures only diagonally"))
    .deletes(pawn(mover, from))
    .adds(pawn(mover, to));

inline constexpr auto diagonal = move<"diagonal">(from, to)
    .when(pawn(mover, from), leap(from, -1, forward(mover), to) || leap(from, 1, forward(mover), to), !pawn(mover, to))
    .deletes(pawn(mover, from), pawn(opponent, to))
    .adds(pawn(mover, to));

inline constexpr auto rules = declare<"breakthrough">(
    game_title("Breakthrough"),
    how_to_play("Move a pawn one cell forward, straight or diagonally, as in a2a3. It captures only diagonally.",
                "The first to reach the far rank wins."),
    settings(width, height),
    players(white, black),
    board(width, height),
    facts(pawn),
    functions(forward, far_rank),
    timeless(forward(white) == 1, forward(black) == -1, far_rank(white) == height, far_rank(black) == 1),
    legend(glyph("W", pawn(white, c)), glyph("B", pawn(black, c)), glyph(".")),
    init(forall(c)(when(rank(c) <= 2, pawn(white, c)), when(rank(c) >= height - 1, pawn(black, c)))),
    arrived,
    straight,
    diagonal,
    valid<"at-most-two-rows-of-pawns">(forall(p)(count(c)(pawn(p, c)) <= 2 * width)),
    valid<"last-mover-is-on-the-board">(exists(c)(pawn(opponent, c))),
    valid<"no-play-after-a-win">(!arrived(mover), count(c)(pawn(opponent, c), rank(c) == far_rank(opponent)) <= 1),
    shows_score<"pawns">(p, count(c)(pawn(p, c))),
    ends(saying(arrived(opponent), "a pawn has reached the far rank"), wins(opponent)),
    ends(saying(stuck, mover, " cannot move"), wins(opponent)));

inline constexpr Declaration game = rules;

}  // namespace precept::games::breakthrough
