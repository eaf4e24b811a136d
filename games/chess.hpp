#pragma once

#include <precept/rules/declare.hpp>

/// Chess by the FIDE Laws. A fifth repetition, 75 moves without a capture or a pawn move, and too little material to
/// mate end a played game. A third repetition and 50 moves are only claims, so they end nothing.
namespace precept::games::chess {

using namespace spelling;

inline constexpr Constant<"white", Player> white;
inline constexpr Constant<"black", Player> black;

using Kind = Type<"kind">;
inline constexpr Constant<"p", Kind> pawn;
inline constexpr Constant<"n", Kind> knight;
inline constexpr Constant<"b", Kind> bishop;
inline constexpr Constant<"r", Kind> rook;
inline constexpr Constant<"q", Kind> queen;
inline constexpr Constant<"k", Kind> king;

inline constexpr Fact<"at", Player, Kind, Cell> at;
inline constexpr Fact<"may-castle", Cell> may_castle;  // with the rook in this corner
inline constexpr Fact<"passed", Cell> passed;          // by a pawn that can now be taken en passant
inline constexpr Function<"forward", Range<-1, 1>(Player)> forward;
inline constexpr Function<"home", Range<1, 8>(Player)> home;  // the rank on which the pieces start

inline constexpr Var<"side", Player> side;
inline constexpr Var<"kind", Kind> kind;
inline constexpr Var<"taken", Kind> taken;
inline constexpr Var<"way", Direction> way;
inline constexpr Var<"dx", Range<-2, 2>> dx;
inline constexpr Var<"dy", Range<-2, 2>> dy;
inline constexpr Var<"shade", Range<0, 1>> shade;
inline constexpr Var<"c", Cell> c;
inline constexpr Var<"from", Cell> from;
inline constexpr Var<"via", Cell> via;
inline constexpr Var<"to", Cell> to;
inline constexpr Var<"corner", Cell> corner;
inline constexpr Var<"victim", Cell> victim;
inline constexpr Var<"taker", Cell> taker;
inline constexpr Var<"throne", Cell> throne;
inline constexpr Var<"sniper", Cell> sniper;

// How the men move on an empty board.

inline constexpr auto straight = derived<"straight">(from, to)
    .means(ray(from, north, to) || ray(from, east, to) || ray(from, south, to) || ray(from, west, to));

inline constexpr auto diagonal = derived<"diagonal">(from, to)
    .means(ray(from, northeast, to) || ray(from, southeast, to) ||
           ray(from, southwest, to) || ray(from, northwest, to));

inline constexpr auto reaches = derived<"reaches">(kind, from, to)
    .means((kind == knight && exists(dx, dy)(leap(from, dx, dy, to), dx * dx + dy * dy == 5)) ||
           ((kind == bishop || kind == queen) && diagonal(from, to)) ||
           ((kind == rook || kind == queen) && straight(from, to)) ||
           (kind == king && (beside(from, to) || cornerwise(from, to))));

inline constexpr auto ahead = derived<"ahead">(side, from, to).means(leap(from, 0, forward(side), to));

inline constexpr auto pawn_attacks = derived<"pawn-attacks">(side, from, to)
    .means(leap(from, -1, forward(side), to) || leap(from, 1, forward(side), to));

inline constexpr auto promotes_on = derived<"promotes-on">(side, c).means(rank(c) == home(next(side)));

inline constexpr auto home_corner = derived<"home-corner">(side, c)
    .means(c == cell(1, home(side)) || c == cell(8, home(side)));

// What stands in their way, and what they threaten.

inline constexpr auto occupies = derived<"occupies">(side, c).means(exists(kind)(at(side, kind, c)));

inline constexpr auto empty = derived<"empty">(c).means(!occupies(white, c), !occupies(black, c));

constexpr auto is_free(const auto& square) {
    return saying(empty(square), square, " is taken by ", if_else(occupies(white, square), white, black));
}

inline constexpr auto path_is_clear = derived<"path-is-clear">(from, to)
    .means(forall(c)(implies(between(from, c, to),
        saying(empty(c), "the path is blocked: ", c, " is taken by ", if_else(occupies(white, c), white, black)))));

inline constexpr auto attacks = derived<"attacks">(side, c)
    .means(exists(from)(at(side, pawn, from), pawn_attacks(side, from, c)) ||
           exists(kind, from)(at(side, kind, from), reaches(kind, from, c), path_is_clear(from, c)));

inline constexpr auto in_check = derived<"in-check">(side).means(exists(c)(at(side, king, c), attacks(next(side), c)));

// Were this side's pawn to pass `via`, could it legally be taken there? Only then does the position remember it, so
// that equal positions are equal. The taker's king is not in check now, so only a line that opens can expose it.
inline constexpr auto takeable = derived<"takeable">(side, from, via)
    .means(exists(taker, throne)(
        at(next(side), pawn, taker), pawn_attacks(next(side), taker, via), at(next(side), king, throne),
        !exists(kind, sniper)(
            at(side, kind, sniper), reaches(kind, sniper, throne),
            forall(c)(implies(between(sniper, c, throne), c != via, empty(c) || c == from || c == taker)))));

// The moves. Each is named as in UCI, is written as in SAN, and reads as both.

inline constexpr auto check_sign = maybe("+", "#", "++");
inline constexpr auto pawn_sign = maybe("P");
inline constexpr auto take = forall(taken)(!at(opponent, taken, to));
inline constexpr auto en_passant_lapses = forall(c)(!passed(c));

inline constexpr auto not_promoting = saying(!promotes_on(mover, to), "a pawn must be promoted on the last rank");
inline constexpr auto has_prey = saying(occupies(opponent, to), "a pawn moves diagonally only to capture");

inline constexpr auto piece = move<"piece">(kind, from, to)
    .notation(from, to)
    .writes(upper(kind), maybe(letter(file(from))), maybe(rank(from)), when(occupies(opponent, to), "x"), to)
    .reads(upper(kind), maybe(letter(file(from))), maybe(rank(from)), maybe("x", "-"), to, check_sign)
    .reads(from, maybe("-", "x"), to, check_sign)
    .reads(kind, to, check_sign)  // so that bc4 can be a bishop's move as well as a pawn's capture
    .when(saying(kind != pawn, "a pawn does not move that way"),
          saying(at(mover, kind, from), when(occupies(mover, from), "another kind of piece is on ", from)),
          saying(reaches(kind, from, to), "that piece cannot reach ", to), path_is_clear(from, to),
          saying(!occupies(mover, to), to, " is taken by ", mover))
    .deletes(at(mover, kind, from), may_castle(from), may_castle(to))
    .adds(at(mover, kind, to))
    .does(take, when(occupies(opponent, to), progress), en_passant_lapses,
          forall(c)(when(kind == king && home_corner(mover, c), !may_castle(c))));

inline constexpr auto push = move<"push">(from, to)
    .writes(to)
    .reads(pawn_sign, to, check_sign)
    .reads(pawn_sign, from, maybe("-"), to, check_sign)
    .when(at(mover, pawn, from), ahead(mover, from, to), is_free(to), not_promoting)
    .deletes(at(mover, pawn, from))
    .adds(at(mover, pawn, to))
    .does(progress, en_passant_lapses);

inline constexpr auto double_push = move<"double-push">(from, via, to)
    .notation(from, to)
    .writes(to)
    .reads(pawn_sign, to, check_sign)
    .reads(pawn_sign, from, maybe("-"), to, check_sign)
    .when(at(mover, pawn, from), ahead(mover, from, via), saying(ahead(mover, via, to), "no pawn can reach ", to),
          saying(rank(from) == home(mover) + forward(mover), "a pawn goes two squares only from where it starts"),
          is_free(via), is_free(to))
    .deletes(at(mover, pawn, from))
    .adds(at(mover, pawn, to))
    .does(progress, en_passant_lapses, when(takeable(mover, from, via), passed(via)));

inline constexpr auto pawn_capture = move<"pawn-capture">(from, to)
    .writes(letter(file(from)), "x", to)
    .reads(pawn_sign, letter(file(from)), maybe("x"), to, check_sign)
    .reads(pawn_sign, from, maybe("-", "x"), to, check_sign)
    .when(at(mover, pawn, from), saying(pawn_attacks(mover, from, to), "that pawn does not attack ", to), has_prey,
          not_promoting)
    .deletes(at(mover, pawn, from))
    .adds(at(mover, pawn, to))
    .does(take, progress, en_passant_lapses);

inline constexpr auto en_passant = move<"en-passant">(from, to, victim)
    .notation(from, to)
    .writes(letter(file(from)), "x", to)
    .reads(pawn_sign, letter(file(from)), maybe("x"), to, check_sign)
    .reads(pawn_sign, from, maybe("-", "x"), to, check_sign)
    .when(saying(passed(to), "no pawn can capture on ", to), at(mover, pawn, from), pawn_attacks(mover, from, to),
          ahead(mover, victim, to), at(opponent, pawn, victim))
    .deletes(at(mover, pawn, from), at(opponent, pawn, victim), passed(to))
    .adds(at(mover, pawn, to))
    .does(progress);

inline constexpr auto promotion = move<"promotion">(from, to, kind)
    .notation(from, to, kind)
    .writes(when(file(from) != file(to), letter(file(from)), "x"), to, "=", upper(kind))
    .reads(pawn_sign, when(file(from) != file(to), letter(file(from)), maybe("x")), to, maybe("="), upper(kind),
           check_sign)
    .reads(pawn_sign, from, maybe("-", "x"), to, maybe("="), upper(kind), check_sign)
    .when(saying(at(mover, pawn, from), "you have no pawn there to promote"),
          saying(promotes_on(mover, to), "a pawn is promoted only on the last rank"),
          saying((ahead(mover, from, to) && is_free(to)) || (pawn_attacks(mover, from, to) && has_prey),
                 "no pawn can make that move"),
          saying(kind != pawn, "a pawn cannot stay a pawn"), saying(kind != king, "a pawn cannot become a king"))
    .deletes(at(mover, pawn, from), may_castle(to))
    .adds(at(mover, kind, to))
    .does(take, progress, en_passant_lapses);

inline constexpr auto castling = move<"castling">(from, via, to, corner)
    .notation(from, to)
    .writes("O-O", when(file(corner) == 1, "-O"))
    .reads("O-O", when(file(corner) == 1, "-O"), check_sign)
    .reads(from, maybe("-"), to, check_sign)
    .reads("0-0", when(file(corner) == 1, "-0"), check_sign)
    .when(at(mover, king, from), home_corner(mover, corner),
          saying(may_castle(corner), "you cannot castle once the king or that rook has moved"),
          saying(from == cell(5, home(mover)), "you cannot castle once the king has moved"),
          saying(exists(way)(ray(from, way, corner), step(from, way, via), step(via, way, to)),
                 "the king does not move that way"),
          path_is_clear(from, corner), saying(!in_check(mover), "you cannot castle out of check"),
          saying(!attacks(opponent, via), "you cannot castle through check, and ", via, " is attacked"))
    .deletes(at(mover, king, from), at(mover, rook, corner))
    .adds(at(mover, king, to), at(mover, rook, via))
    .does(en_passant_lapses, forall(c)(when(home_corner(mover, c), !may_castle(c))));

// Bare kings, a lone minor piece, or only bishops that all stand on one colour.
inline constexpr auto nobody_can_mate = derived<"nobody-can-mate">()
    .means(!exists(side, c)(at(side, pawn, c) || at(side, rook, c) || at(side, queen, c)),
           count(c)(!empty(c)) <= 3 ||
           (!exists(side, c)(at(side, knight, c)) &&
            exists(shade)(!exists(side, c)(at(side, bishop, c), (file(c) + rank(c)) % 2 == shade))));

// The end of a sentence about check.
inline constexpr auto by_whom = for_some(throne, kind, from)(
    at(mover, king, throne) && at(opponent, kind, from) &&
        ((kind == pawn && pawn_attacks(opponent, from, throne)) ||
         (reaches(kind, from, throne) && path_is_clear(from, throne))),
    " from the ", when(kind == pawn, "pawn"), when(kind == knight, "knight"), when(kind == bishop, "bishop"),
    when(kind == rook, "rook"), when(kind == queen, "queen"), when(kind == king, "king"), " on ", from);

inline constexpr auto rules = declare<"chess">(
    game_title("Chess"),
    how_to_play("Attack the other king so that it cannot escape. No move may leave your own king under attack.",
                "Write a move as Nf3 or g1f3, castling as O-O, and a promotion as e8=Q."),
    players(white, black),
    board(8, 8),
    types<Kind>,
    constants(pawn, knight, bishop, rook, queen, king),
    facts(at, may_castle, passed),
    functions(forward, home),
    timeless(forward(white) == 1, forward(black) == -1, home(white) == 1, home(black) == 8),
    legend(glyph("P", picture("♟"), at(white, pawn, c)),   glyph("p", picture("♟"), at(black, pawn, c)),
           glyph("N", picture("♞"), at(white, knight, c)), glyph("n", picture("♞"), at(black, knight, c)),
           glyph("B", picture("♝"), at(white, bishop, c)), glyph("b", picture("♝"), at(black, bishop, c)),
           glyph("R", picture("♜"), at(white, rook, c)),   glyph("r", picture("♜"), at(black, rook, c)),
           glyph("Q", picture("♛"), at(white, queen, c)),  glyph("q", picture("♛"), at(black, queen, c)),
           glyph("K", picture("♚"), at(white, king, c)),   glyph("k", picture("♚"), at(black, king, c)),
           glyph(".")),
    init(diagram("rnbqkbnr", "pppppppp", "........", "........", "........", "........", "PPPPPPPP", "RNBQKBNR"),
         may_castle(a1), may_castle(h1), may_castle(a8), may_castle(h8)),
    fen(field::board, field::turn("w", "b"),
        field::flags(field::flag("K", may_castle(h1)), field::flag("Q", may_castle(a1)),
                     field::flag("k", may_castle(h8)), field::flag("q", may_castle(a8))),
        field::cell(passed(c), exists(from)(can<"en-passant">(from, c))), field::quiet_plies, field::move_number),

    straight, diagonal, reaches, ahead, pawn_attacks, promotes_on, home_corner,
    occupies, empty, path_is_clear, attacks, in_check, takeable, nobody_can_mate,
    piece, push, double_push, pawn_capture, en_passant, promotion, castling,

    invariant<"king-is-safe">(saying(!in_check(mover), "your king would be in check", by_whom)),
    shows_notice<"check">(in_check(mover), "Check"),
    move_sign<"mate">(in_check(mover) && stuck, "#"),
    move_sign<"check">(in_check(mover), "+"),

    valid<"one-king-each">(forall(side)(count(c)(at(side, king, c)) == 1)),
    valid<"at-most-eight-pawns">(forall(side)(count(c)(at(side, pawn, c)) <= 8)),
    valid<"at-most-sixteen-men">(forall(side)(count(c)(occupies(side, c)) <= 16)),
    valid<"no-pawn-on-an-end-rank">(!exists(side, c)(at(side, pawn, c), rank(c) == 1 || rank(c) == 8)),
    valid<"waiting-side-not-in-check">(!in_check(opponent)),
    valid<"castling-pieces-at-home">(forall(c)(implies(may_castle(c),
        exists(side)(home_corner(side, c), at(side, rook, c), at(side, king, cell(5, home(side))))))),
    valid<"passed-by-a-pawn">(count(c)(passed(c)) <= 1, forall(via)(implies(passed(via),
        exists(from)(ahead(opponent, from, via), rank(from) == home(opponent) + forward(opponent), empty(from)),
        empty(via), exists(taker)(can<"en-passant">(taker, via))))),

    ends(saying(stuck && in_check(mover), "checkmate"), wins(opponent)),
    ends(saying(stuck, "stalemate"), draw),
    match_ends(saying(repeats >= 5, "the position has arisen five times"), draw),
    match_ends(saying(quiet_plies >= 150, "75 moves have passed with no capture and no pawn move"), draw),
    match_ends(nobody_can_mate(), draw));  // needs no history, but as an end rule it would change perft

inline constexpr Declaration game = rules;

}  // namespace precept::games::chess
