#include "helpers.hpp"

#include <precept/search.hpp>

namespace language_tests {
namespace {

TEST_CASE("if chooses a term of any sort, and only the chosen one needs a value") {
    const Position start = start_of("(:players x o) (:board 2 2) (:predicates (on ?c - cell)) (:init (on a1))");
    CHECK(holds(start, "(= (if (on a1) 1 (/ 1 0)) 1)"));
    CHECK_FALSE(holds(start, "(>= (if (on b1) 1 (/ 1 0)) 0)"));
    CHECK(holds(start, "(= (if (on b1) x opponent) o)"));
    CHECK(where(start, "(step a1 (if (on a1) north east) ?c)") == "a2");
    CHECK(where(start, "(on (if (= (rank ?c) 2) a1 b2))") == "a2 b2");
    CHECK_SAYS(mistakes_in("(:board 2 2) (:goal (= (if (and) 1 a1) 1))"), "like the one before it");
    CHECK_SAYS(mistakes_in("(:derived (odd) (= (if (odd) 0 1) 1))"), "depends on itself");
}

TEST_CASE("an if keeps the symmetries that its parts have") {
    const auto symmetries_with = [](const std::string& condition) {
        return symmetries(
                   Game::parse(game_text("(:board 3 3) (:predicates (on ?c - cell)) (:functions (n) - (range 0 2))"
                                         "(:action put :parameters (?c - cell) :effect (and (on ?c) (assign (n) (if " +
                                         condition + " 1 2))))")))
            .size();
    };
    CHECK(symmetries_with("(on b2)") == 7);
    CHECK(symmetries_with("(on b1)") == 1);
}

TEST_CASE("min and max take two or more numbers, and pass on the lack of a value") {
    const Position start = start_of("(:functions (n) - (range -9 9)) (:init (= (n) -2))");
    CHECK(holds(start, "(and (= (min 3 (n) 0) -2) (= (max (n) -5) -2) (= (max 1 7 3) 7))"));
    CHECK_FALSE(holds(start, "(< (min (n) (/ 1 0)) 9)"));
}

TEST_CASE("let names a term in a condition, a term or an effect") {
    const Position start = start_of(R"((:board 3 1) (:predicates (on ?c - cell)) (:functions (n) - (range 0 9))
        (:init (let (?last (cell 3 1)) (and (on a1) (on ?last))))
        (:action go :effect (let (?k (count (?c - cell) (on ?c)) ?twice (* 2 ?k)) (assign (n) ?twice))))");
    CHECK(holds(after(start, "go"), "(= (n) 4)"));
    CHECK(holds(start, "(= (let (?x 2 ?x (+ ?x 1)) (* ?x ?x)) 9)"));
    // The count has a variable of its own, which must not overwrite ?d.
    CHECK(holds(start,
                "(let (?k (count (?c - cell) (on ?c))) (exists (?d - cell) (and (= (file ?d) ?k) (not (on ?d)))))"));
    CHECK(where(start, "(let (?f (file ?c)) (> ?f 1))") == "b1 c1");
    CHECK_SAYS(mistakes_in("(:goal (and (let (?x 1) (= ?x 1)) (= ?x 1)))"), "unbound variable '?x'");
    CHECK_SAYS(mistakes_in("(:goal (let (?x) (and)))"), "a variable and a term in turn");
    CHECK_SAYS(mistakes_in("(:functions (n) - (range 0 1)) (:goal (let (?x (n)" + repeated(" ?x (+ ?x ?x)", 40) +
                           ") (= ?x 1)))"),
               "too large once it is written out");
}

TEST_CASE("a derived function is a named term") {
    const Position start = start_of(R"((:players x o) (:board 3 1) (:predicates (on ?c - cell)) (:init (on a1) (on c1))
        (:derived (crowd ?c - cell) - number (count (?n - cell) (and (beside ?c ?n) (on ?n))))
        (:derived (mirrored ?c - cell) - cell (cell (- 4 (file ?c)) 1))
        (:derived (twice ?n - (range 0 2)) - number (* 2 ?n))
        (:derived (waiting) - player opponent)
        (:action put :parameters (?c - cell) :precondition (= (crowd ?c) 2) :effect (on ?c)))");
    CHECK(move_names(start) == "b1");
    CHECK(start.game().backend() != Backend::plain);
    CHECK(start.check("a1").refusal().condition == "(= (crowd a1) 2)");
    CHECK(holds(start, "(and (= (mirrored a1) c1) (= (twice (crowd b1)) 4) (= waiting o))"));
    CHECK(where(start, "(>= (twice (file ?c)) 0)") == "a1 b1");  // 3 is outside the parameter's type
    CHECK_FALSE(holds(start, "(>= (crowd (cell 9 9)) 0)"));

    CHECK_SAYS(mistakes_in("(:derived (f) - number (g)) (:derived (g) - number (+ (f) 1))"), "by way of itself");
    CHECK_SAYS(mistakes_in("(:derived (f) - number ?n) (:action a :parameters (?n - player) :precondition (= (f) 1))"),
               "unbound variable '?n'");
    CHECK_SAYS(mistakes_in("(:derived (f) - number 1) (:action a :effect (assign (f) 2))"), "no effect can change it");
    CHECK_SAYS(mistakes_in("(:board 2 2) (:derived (f) - cell 1)"), "expected a term of type cell");
    CHECK_SAYS(mistakes_in("(:derived (f) - player mover) (:derived (p) (= (f) (f)))"),
               "a derived predicate cannot use 'mover'");
    CHECK_SAYS(mistakes_in("(:derived (total) - number 1) (:goal (= (totl) 1))"), "did you mean 'total'");
}

TEST_CASE("an :after reads the position that the effects before it leave") {
    const Position start = start_of(R"((:types n - (range 1 2)) (:functions (a) (b) - (range 0 99))
        (:action go :parameters (?unread ?n - n) :notation (?n)
          :effect (assign (a) ?n) :after (assign (b) (* 10 (a))) :after (and (increase (a) (+ (b) ?n)) (then (end))))
        (:step end :notation ("!")))");
    CHECK(move_names(start) == "1! 2!");
    CHECK(start.game().fallbacks() == 0);
    CHECK(holds(after(start, "2!"), "(and (= (a) 24) (= (b) 20))"));
    CHECK(start.check("2!")->actions().size() == 2);
    CHECK_SAYS(mistakes_in("(:step s) (:action a :effect (then (s)) :after (and))"), "only by the last ':after'");
}

TEST_CASE("the number of players may follow a setting, and what is said of the others is left out") {
    const std::string rules =
        game_text(R"((:settings (players 2 (range 1 4))) (:players a b c :count players) (:board 3 1)
        (:predicates (at ?p - player ?c - cell)) (:functions (coins ?p - player) - (range 0 9))
        (:legend ("A" (at a ?c)) ("B" (at b ?c)) ("C" (at c ?c)) (".")) (:fen (board) (turn "a" "b" "c"))
        (:init (at a a1) (at b b1) (at c c1) (= (coins c) 5)) (:action wait :precondition (not (= mover c))))");
    const Game two = Game::parse(rules);
    CHECK(two.players() == Names{"a", "b"});
    CHECK(to_fen(Match(two)) == "AB1 a");
    CHECK(perft(two.start(), 5).leaves == 1);
    const Game three = two.with({{"players", 3}});
    CHECK(to_fen(Match(three)) == "ABC a");
    CHECK(perft(three.start(), 5).leaves == 0);
    CHECK_SAYS(input_error_of([&] { two.with({{"players", 4}}); }), "must be from 1 to 3, not 4");
}

}  // namespace
}  // namespace language_tests
