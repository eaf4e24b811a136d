// Every construct lowers to the tree that its spelling in a rules file is read as.
#include <doctest/doctest.h>

#include <precept/rules/spelling/game.hpp>

#include "spelling/trees.hpp"

#include <climits>

#define SAME(spelled, text) CHECK_EQ(from_cpp(spelled), from_file(text))

namespace precept::tests::lowering {

using namespace spelling;

using Vehicle = Type<"vehicle">;
using Truck = Type<"truck", Vehicle>;
using Crate = Type<"crate">;

constexpr Setting<"heaps", 4, Range<1, 16>> heaps;
using Heap = Type<"heap", Range<1, heaps>>;

constexpr Constant<"x", Player> x;
constexpr Constant<"o", Player> o;
constexpr Constant<"lorry", Truck> lorry;
constexpr Constant<"van", Truck> van;
constexpr Constant<"box", Crate> box;

constexpr Fact<"mark", Player, Cell> mark;
constexpr Fact<"lit"> lit;
constexpr Fact<"linked", Cell, Cell> linked;
constexpr Fact<"parked", Vehicle> parked;
constexpr Fact<"heavy", Either<Vehicle, Crate>> heavy;
constexpr Function<"size", Range<0, 2 * heaps - 1>(Heap)> size;
constexpr Function<"tile", Range<0, 8>(Cell)> tile;
constexpr Function<"owner", Player()> owner;

constexpr Var<"p", Player> p;
constexpr Var<"a", Cell> a;
constexpr Var<"c", Cell> c;
constexpr Var<"d", Direction> d;
constexpr Var<"h", Heap> h;
constexpr Var<"n", Range<-2, 2>> n;
constexpr Var<"thing", Either<Truck, Crate>> thing;

TEST_CASE("terms lower as a file spells them") {
    SAME(next(mover), "(next mover)");
    SAME(mark(opponent, h8), "(mark opponent h8)");
    SAME(cell(file(c) + 1, rank(a1)), "(cell (+ (file ?c) 1) (rank a1))");
    SAME(index(Constant<"j10", Cell>{}), "(index j10)");
    SAME(n + 1 + size(h) - heaps, "(- (+ ?n 1 (size ?h)) heaps)");
    SAME(2 * n * n / 3 % -n, "(mod (/ (* 2 ?n ?n) 3) (- ?n))");
    SAME(n - 1 - 2, "(- (- ?n 1) 2)");
    SAME((n + 1) * 2 + n * 3, "(+ (* (+ ?n 1) 2) (* ?n 3))");
    SAME(n + INT_MIN + INT_MAX, "(+ ?n -2147483648 2147483647)");
    SAME(repeats + quiet_plies, "(+ (repeats) (quiet-plies))");
    SAME(if_else(lit(), a, c), "(if (lit) ?a ?c)");
    SAME(count(c)(mark(x, c), lit()), "(count (?c - cell) (and (mark x ?c) (lit)))");
    SAME(sum(h)(h > 1, size(h)), "(sum (?h - heap) (> ?h 1) (size ?h))");
}

TEST_CASE("conditions lower as a file spells them") {
    SAME(lit() && !lit() && stuck, "(and (lit) (not (lit)) (stuck))");
    SAME(lit() || (lit() && stuck) || stuck, "(or (lit) (and (lit) (stuck)) (stuck))");
    SAME(Fact<"android">{}() && Fact<"order">{}(), "(and (android) (order))");
    SAME(implies(lit(), p == x, a != c), "(imply (lit) (and (= ?p x) (not (= ?a ?c))))");
    SAME(n < 1 && n <= 2 && 3 > n && n >= 4, "(and (< ?n 1) (<= ?n 2) (> 3 ?n) (>= ?n 4))");
    SAME(exists(a, c, d, n)(lit()), "(exists (?a ?c - cell ?d - direction ?n - (range -2 2)) (lit))");
    SAME(forall(thing)(heavy(thing)), "(forall (?thing - (either truck crate)) (heavy ?thing))");
    SAME(parked(lorry) && heavy(lorry) && thing == box, "(and (parked lorry) (heavy lorry) (= ?thing box))");
    SAME(step(a, north, c) && ray(a, d, c), "(and (step ?a north ?c) (ray ?a ?d ?c))");
    SAME(leap(a, 1, -2, c) && between(a, b2, c), "(and (leap ?a 1 -2 ?c) (between ?a b2 ?c))");
    SAME(beside(a, c) || cornerwise(a, c), "(or (beside ?a ?c) (cornerwise ?a ?c))");
    SAME(can<"jump">() || can<"leg">(a, c), "(or (can (jump)) (can (leg ?a ?c)))");
}

TEST_CASE("effects lower as a file spells them") {
    SAME(when(lit(), mark(x, c), !mark(o, c)), "(when (lit) (and (mark x ?c) (not (mark o ?c))))");
    SAME(forall(c)(when(lit(), progress)), "(forall (?c - cell) (when (lit) (progress)))");
    SAME(assign(owner(), mover) && turn(owner()), "(and (assign (owner) mover) (turn (owner)))");
    SAME(increase(size(h), 1) && decrease(size(1), n), "(and (increase (size ?h) 1) (decrease (size 1) ?n))");
    SAME(scale_up(size(h), 2) && scale_down(size(1), n), "(and (scale-up (size ?h) 2) (scale-down (size 1) ?n))");
    SAME(then<"leg">(c), "(then (leg ?c))");
    SAME(diagram("X.", "(O"), R"x((diagram "X." "(O"))x");
}

TEST_CASE("moves lower as a file spells them") {
    SAME(move<"pass">(), "(:action pass)");
    SAME(move<"drop">().leaves(!stuck).merges_routes(), "(:action drop :leaves (not (stuck)) :routes merged)");
    SAME(only_best<"most">(size(1)), "(:best most (size 1))");
    SAME(move<"twice">().adds(lit()).after(!lit(), progress),
         "(:action twice :after (and (not (lit)) (progress)) :effect (lit))");
    SAME(move<"put">(c).when(lit()).adds(mark(mover, c)),
         "(:action put :parameters (?c - cell) :precondition (lit) :effect (mark mover ?c))");
    SAME(move_step<"leg">(a, c).does(progress).adds(lit()).when(lit()).deletes(mark(x, a)).when(a != c),
         "(:step leg :parameters (?a ?c - cell) :precondition (and (lit) (not (= ?a ?c)))"
         " :effect (and (not (mark x ?a)) (lit) (progress)))");
    SAME(move<"say">(p).notation(upper(p), ":", 1).reads(letter(2), maybe("+", p)).reads(when(lit(), "x", p)),
         R"((:action say :parameters (?p - player) :notation ((upper ?p) ":" 1)
             :reads ((letter 2) (maybe "+" ?p)) :reads ((when (lit) "x" ?p))))");
}

TEST_CASE("a game's own words lower as a file declares them") {
    SAME(players(heaps - 2, x, o), "(:players x o :count (- heaps 2))");
    SAME(derived<"most">(h).equals(max_of(size(h), min_of(1, 2, 3))),
         "(:derived (most ?h - heap) - number (max (size ?h) (min 1 2 3)))");
    SAME(derived<"other">(p).equals(next(p))(x), "(other x)");
    SAME(game_title("Noughts"), R"((:title "Noughts"))");
    SAME(how_to_play("Take turns.", "Three win."), R"((:about "Take turns." "Three win."))");
    SAME(saying(!lit(), "off", for_some(c)(mark(x, c), " at ", c)),
         R"((says (not (lit)) "off" (when (exists (?c - cell) (mark x ?c)) " at " ?c)))");
    SAME(shows_notice<"on">(lit(), "On"), R"((:notice on (lit) "On"))");
    SAME(estimates<"marks">(p, size(1)), "(:estimate marks (?p - player) (size 1))");
    SAME(shows_score<"marks">(p, count(c)(mark(p, c))),
         "(:score marks (?p - player) (count (?c - cell) (mark ?p ?c)))");
    SAME(move_step<"go">(a).prompt("from ", a), R"((:step go :parameters (?a - cell) :prompt ("from " ?a)))");
    SAME(settings(heaps), "(:settings (heaps 4 (range 1 16)))");
    SAME(players(x, o), "(:players x o)");
    SAME((types<Vehicle, Crate, Truck, Heap>),
         "(:types vehicle crate - object truck - vehicle heap - (range 1 heaps))");
    SAME(constants(lorry, van, box), "(:constants lorry van - truck box - crate)");
    SAME(facts(mark, lit, linked, heavy),
         "(:predicates (mark ?p - player ?c - cell) (lit) (linked ?c1 ?c2 - cell) (heavy ?x1 - (either vehicle "
         "crate)))");
    SAME(functions(size, owner), "(:functions (size ?n - heap) - (range 0 (- (* 2 heaps) 1)) (owner) - player)");
    SAME(derived<"mine">(c).means(mark(x, c)), "(:derived (mine ?c - cell) (mark x ?c))");
    SAME(Fact<"Has-Frog">{}(), "(HAS-FROG)");
}

TEST_CASE("the other sections lower as a file spells them") {
    SAME(board(heaps, 3, where(c != a1), origin_top, hexagons),
         "(:board heaps 3 :where (not (= ?c a1)) :origin top :draw hexagons)");
    SAME(legend(glyph("X", picture("♚"), mark(x, c)), glyph(".", tile(c) == 0), glyph(tile(c))),
         R"((:legend ("X" :picture "♚" (mark x ?c)) ("." (= (tile ?c) 0)) ((tile ?c))))");
    SAME(init(lit(), size(1) == 3), "(:init (lit) (= (size 1) 3))");
    SAME(timeless(linked(a1, b1)), "(:timeless (linked a1 b1))");
    SAME(fen(field::board, field::turn("x", "o"), field::flags(field::flag("L", lit())), field::cell(mark(x, c)),
             field::cell(mark(o, c), lit()), field::quiet_plies, field::move_number),
         R"((:fen (board) (turn "x" "o") (flags ("L" (lit))) (cell (mark x ?c)) (cell (mark o ?c) :if (lit))
                  (quiet-plies) (move-number)))");
    SAME(fen(field::board, field::pocket(field::held("A", size(1))), field::hand(field::held("B", size(2))),
             field::move_number_in_plies),
         R"((:fen (board) (pocket ("A" (size 1))) (hand ("B" (size 2))) (move-number :plies)))");
    SAME(fen(field::pdn(field::side("W", "w", "W"))), R"((:fen (pdn ("W" "w" "W"))))");
    SAME(fen(field::cells(mark(x, c)), "/", field::number(size(1))),
         R"((:fen (cells (mark x ?c)) "/" (number (size 1))))");
    SAME(board(3, 2, hexagonal_cells, file_labels("321"), rank_labels("ab")),
         R"((:board 3 2 :cells hexagons :files "321" :ranks "ab"))");
    SAME(board(2, 2, graph_lines(line_through(a1, b1, b2), line_through(a2))), "(:board 2 2 :lines ((a1 b1 b2) (a2)))");
    SAME(stack_legend(h, glyph("X", mark(x, c))), R"((:legend (:stack ?h - heap) ("X" (mark x ?c))))");
    SAME(shows_marks<"roads">(a, c)(linked(a, c), marking::line(a, c)),
         "(:draw roads (?a ?c - cell) (linked ?a ?c) (line ?a ?c))");
    SAME(marking::side(c, d, x), "(side ?c ?d x)");
    SAME(marking::store(c, p), "(store ?c ?p)");
    SAME(marking::hand(p, size(1), "X"), R"((hand ?p (size 1) "X"))");
    SAME(marking::pile(c, size(1), p), "(pile ?c (size 1) ?p)");
    SAME(marking::note(c, "no. ", size(1)), R"((note ?c "no. " (size 1)))");
    SAME(marking::card(size(1), p), "(card (size 1) ?p)");
    SAME(marking::die(size(1)), "(die (size 1))");
    SAME(marking::nothing, "(nothing)");
    SAME(move_sign<"mate">(stuck, "#"), R"((:sign mate (stuck) "#"))");
    SAME(move<"go">(c).writes(maybe(c)).section().form, "(:action go :parameters (?c - cell) :writes ((maybe ?c)))");
    SAME(invariant<"bright">(lit()), "(:invariant bright (lit))");
    SAME(valid<"both">(lit(), p == x), "(:valid both (and (lit) (= ?p x)))");
    SAME(ends(stuck, loses(mover)), "(:end (stuck) (loses mover))");
    SAME(ends(lit(), wins(x)), "(:end (lit) (wins x))");
    SAME(ends(stuck, highest(p)(count(c)(mark(p, c)))),
         "(:end (stuck) (highest (?p - player) (count (?c - cell) (mark ?p ?c))))");
    SAME(match_ends(repeats >= 3, draw), "(:match (>= (repeats) 3) (draw))");
    SAME(goal(lit()), "(:goal (lit))");
}

template <auto phrase>
constexpr std::string_view text_of = phrase.text();

TEST_CASE("a phrase can be a template argument") {
    static_assert(text_of<mark(x, a2)> == "(mark x a2)");
    static_assert(text_of<x> == "x");
    static_assert(text_of<a2> == "a2");
}

TEST_CASE("a move keeps its precondition, delete and add sets") {
    constexpr auto flip = move<"flip">(c).when(mark(x, c), lit()).deletes(mark(x, c)).adds(mark(o, c));
    static_assert(flip.name == "flip");
    static_assert(boost::hana::at_c<1>(flip.preconditions).text() == "(lit)");
    static_assert(boost::hana::at_c<0>(flip.deleted).text() == "(mark x ?c)");
    static_assert(boost::hana::at_c<0>(flip.added).text() == "(mark o ?c)");
}

}  // namespace precept::tests::lowering

#undef SAME
