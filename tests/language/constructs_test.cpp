#include <precept/engine/mirror/formats/positions.hpp>

#include "helpers.hpp"

namespace language_tests {
namespace {

TEST_CASE("sections may come in any order and in parts, and case does not matter") {
    const Position start = start_of(
        "(:ACTION Go :Precondition (Ready)) (:derived (ready) (and (A) (b)))"
        "(:init (a)) (:predicates (a)) (:init (B)) (:predicates (b))");
    CHECK(move_names(start) == "go");
    CHECK(start.game().players() == Names{"solver"});
}

TEST_CASE("a file's names shadow the built-in ones, and name spaces are apart") {
    const Position start = start_of(R"(
        (:players north south) (:board 2 2) (:types direction beside) (:constants mover - direction beside - beside)
        (:predicates (beside ?d - direction) (turn)) (:functions (beside) (count) - (range 0 9))
        (:init (beside mover) (turn) (= (beside) 3) (= (count) 4)) (:action beside))");
    CHECK(holds(start, "(and (beside mover) (turn) (= (beside) 3) (= count 4) (can (beside)))"));
    CHECK(where(start, "(step a1 north ?c)") == "a2");
    CHECK(holds(start, "(= (next north) south)"));
}

TEST_CASE("types have subtypes, several parents and unions") {
    const Position start = start_of(R"(
        (:types boat - floats boat car - vehicle duck - floats) (:constants b - boat c - car d - duck e)
        (:derived (floats ?x - floats) (and)) (:derived (vehicle ?x - vehicle) (and)) (:derived (thing ?x) (and))
        (:derived (lands ?x - (either car duck)) (and)))");
    CHECK(where(start, "(floats ?x)") == "b d");
    CHECK(where(start, "(vehicle ?x)") == "b c");
    CHECK(where(start, "(lands ?x)") == "c d");
    CHECK(where(start, "(thing ?x)") == "b c d e");
}

TEST_CASE("a range is shared by the names before it, unless constants show one to be of objects") {
    const Position start = start_of(
        "(:types kind a b - (range 1 2)) (:constants k - kind)"
        "(:derived (all ?k - kind ?a - a ?b - b) (< ?a ?b))");
    CHECK(where(start, "(all ?k ?a ?b)") == "k,1,2");
}

TEST_CASE("arithmetic is the same whether the checker folds it or not") {
    const Position start =
        start_of("(:settings (seven 7 (range 0 9))) (:functions (n) - (range -9 9)) (:init (= (n) 7))");
    for (const std::string seven : {"seven", "(n)"}) {
        CHECK(holds(start, "(= (+ " + seven + " 1 2) 10)"));
        CHECK(holds(start, "(= (* " + seven + " 2 -1) -14)"));
        CHECK(holds(start, "(= (/ (- " + seven + ") 2) -3)"));
        CHECK(holds(start, "(= (mod (- " + seven + ") 3) 2)"));
        CHECK(holds(start, "(= (mod " + seven + " -3) -2)"));
        CHECK_FALSE(holds(start, "(< (/ " + seven + " 0) 0)"));
        CHECK_FALSE(holds(start, "(>= (/ " + seven + " 0) 0)"));
    }
    CHECK(holds(start, "(= (sum (?i - (range 1 seven)) (= (mod ?i 2) 1) (* ?i ?i)) 84)"));
    CHECK(holds(start, "(= (count (?i ?j - (range 1 3)) (<= ?i ?j)) 6)"));
    CHECK(holds(start, "(forall (?i - (range 1 0)) (or))"));
}

TEST_CASE("functions of every width and sort keep their values apart") {
    const Position start = start_of(R"(
        (:board 3 3) (:predicates (flag))
        (:functions (bit) - (range 0 1) (wide ?i - (range 1 3)) - (range -1000000000 1000000000)
                    (byte ?c - cell) - (range 0 200) (spot) - cell (way) - direction (unset) - (range -2 2))
        (:init (flag) (= (bit) 1) (= (wide 1) -1000000000) (= (wide 3) 1000000000) (= (spot) b3) (= (way) west)
               (forall (?c - cell) (= (byte ?c) (+ 191 (index ?c))))))");
    CHECK(holds(start, "(and (flag) (= (bit) 1) (= (wide 1) -1000000000) (= (wide 3) 1000000000) (= (unset) -2))"));
    CHECK(where(start, "(and (step (spot) (way) ?c) (= (byte ?c) 192) (= (byte c1) 200))") == "a3");
}

TEST_CASE("the board's facts and terms") {
    const Position start = start_of("(:board 4 3 :where (not (= ?cell c2)))");
    CHECK(where(start, "(beside b2 ?c)") == "b1 a2 b3");
    CHECK(where(start, "(cornerwise b1 ?c)") == "a2");
    CHECK(where(start, "(ray a2 east ?c)") == "b2");
    CHECK(where(start, "(leap b2 2 0 ?c)") == "d2");
    CHECK(where(start, "(between a1 ?c d1)") == "b1 c1");
    CHECK(where(start, "(step b2 ?d c3)") == "northeast");
    CHECK(holds(start, "(and (= (index d2) 7) (= (file d2) 4) (= (rank d2) 2) (= (cell 4 2) d2))"));
    CHECK_FALSE(holds(start, "(exists (?c - cell) (= ?c (cell 3 2)))"));
    CHECK(holds(start_of("(:board 4 3 :origin top)"), "(= (index b1) 2)"));
}

TEST_CASE("boards of any size keep each cell of each plane apart") {
    for (const auto& [width, height] : {std::pair{8, 8}, {13, 5}, {11, 11}, {19, 19}, {26, 26}}) {
        const std::string corner = static_cast<char>('a' + width - 1) + std::to_string(height);
        const Position start =
            start_of("(:players x o) (:board " + std::to_string(width) + " " + std::to_string(height) +
                     ") (:predicates (at ?c - cell ?p - player)) (:init (at " + corner +
                     " x) (at a1 o))"
                     "(:action go :parameters (?a ?b - cell) :precondition (and (at ?a mover) (step ?a south ?b))"
                     " :effect (at ?b mover))");
        CHECK(where(start, "(at ?c ?p)") == "a1,o " + corner + ",x");
        CHECK(move_names(start) == corner + corner[0] + std::to_string(height - 1));
    }
}

TEST_CASE("a diagram may skip or fill its holes, and space out its glyphs") {
    const std::string rules = R"((:board 3 2 :where (not (= ?c a2))) (:functions (n ?c - cell) - (range 0 20))
                                 (:legend ("·" (= (n ?c) 0)) ((n ?c))))";
    const auto drawn = [&](const std::string& rows) { return start_of(rules + "(:init (diagram " + rows + "))"); };
    for (const char* rows : {R"("·7" "1·2")", R"(" ·7" "1·2")", R"("#·7" "1·2")", R"("  · 7" "1 · 2")"})
        CHECK(where(drawn(rows), "(and (= ?n (n ?c)) (> ?n 0))") == "1,a1 2,c1 7,c2");
    CHECK(where(drawn(R"("12 ·" "· · 20")"), "(> (n ?c) 0)") == "c1 b2");
}

TEST_CASE("timeless facts stay out of positions, and a later section reads an earlier one") {
    const Position start = start_of(R"(
        (:board 3 1) (:predicates (wall ?c - cell) (shaded ?c - cell) (man ?c - cell))
        (:legend ("#" (wall ?c)) ("@" (man ?c)) ("."))
        (:timeless (diagram "#.."))
        (:timeless (forall (?a ?b - cell) (when (and (wall ?a) (beside ?a ?b)) (shaded ?b))))
        (:init (diagram "#.@")))");
    CHECK(where(start, "(or (wall ?c) (shaded ?c))") == "a1 b1");
    CHECK(start.facts() == std::vector<Atom>{{"man", {"c1"}}});
}

TEST_CASE("derived predicates may have several rules, and recurse through each other") {
    const Position start = start_of(R"(
        (:types n - (range 0 6))
        (:derived (even ?n - n) (= ?n 0)) (:derived (even ?n) (odd (- ?n 1))) (:derived (odd ?n - n) (even (- ?n 1)))
        (:derived (unfounded) (unfounded)))");
    CHECK(where(start, "(and (even ?n) (not (odd ?n)))") == "0 2 4 6");
    CHECK_FALSE(holds(start, "(unfounded)"));
}

TEST_CASE("effects read the old position, and deletes come before adds") {
    const Position start = start_of(R"(
        (:predicates (on) (kept)) (:functions (a) (b) - (range 0 9)) (:init (= (a) 1) (= (b) 2))
        (:action go :effect (and (when (on) (not (on))) (when (not (on)) (on)) (kept) (not (kept))
                                 (assign (a) (b)) (increase (b) (a)) (increase (b) 2) (decrease (b) 1))))");
    CHECK(holds(after(start, "go"), "(and (on) (kept) (= (a) 2) (= (b) 4))"));
    CHECK_FALSE(holds(after(start, "go go"), "(on)"));
    CHECK_THROWS_AS(after(start, "go go go"), RulesError);
}

TEST_CASE("the turn goes round unless an effect gives it") {
    const Position start =
        start_of("(:players a b c) (:init (turn b)) (:action on) (:action again :effect (turn mover))");
    CHECK(start.turn() == 1);
    CHECK(after(start, "on again").turn() == 2);
    CHECK(after(start, "on on").turn() == 0);
}

TEST_CASE("an invariant judges a whole chain of steps, and `can` knows of it") {
    const Position start = start_of(R"(
        (:functions (n) - (range 0 9))
        (:action up :effect (and (increase (n) 1) (then (more))))
        (:step more :parameters (?by - (range 1 3)) :notation ("+" ?by) :effect (increase (n) ?by))
        (:action bad :effect (increase (n) 1))
        (:invariant even (= (mod (n) 2) 0)))");
    CHECK(move_names(start) == "up+1 up+3");
    CHECK(holds(start, "(and (can (up)) (not (can (bad))) (not (stuck)))"));
}

TEST_CASE("the first end rule that holds decides, and being stuck is otherwise a draw") {
    const auto result = [](const std::string& ends) { return start_of("(:players a b c) " + ends).outcome(); };
    CHECK(result("") == Outcome{Status::drawn});
    CHECK(result("(:end (or) (wins a)) (:end (stuck) (wins b)) (:end (and) (draw))") == Outcome{Status::won, 1});
    CHECK(result("(:end (and) (loses c))") == Outcome{Status::lost, 2});
    CHECK(result("(:end (and) (highest (?p - player) (count () (= ?p c))))") == Outcome{Status::won, 2});
    CHECK(result("(:end (and) (highest (?p - player) 1))") == Outcome{Status::drawn});
    CHECK(after(start_of("(:predicates (p)) (:action go :effect (p)) (:goal (p))"), "go").outcome() ==
          Outcome{Status::won, 0});
}

TEST_CASE("match rules read the history") {
    Match match(
        start_of("(:players a b) (:action wait) (:action push :effect (progress))"
                 "(:match (>= (quiet-plies) 2) (wins a)) (:match (>= (repeats) 4) (draw))"));
    CHECK_FALSE(match.replay("wait push wait"));
    CHECK_FALSE(match.outcome().finished());
    CHECK_FALSE(match.replay("wait"));
    CHECK(match.outcome() == Outcome{Status::won, 0});
}

TEST_CASE("notation prints and reads") {
    const Position start = start_of(R"(
        (:board 2 2) (:types kind) (:constants q - kind)
        (:action a :parameters (?k - kind ?c - cell) :precondition (= (rank ?c) 2)
          :notation ((upper ?k) (maybe "-" ":") (when (= ?c b2) (letter (file ?c)) "!") (rank ?c))
          :reads ("to" ?c) :reads ((maybe ("at" "#")) (index ?c)))
        (:action b :parameters (?from - cell ?k - kind ?to - cell) :precondition (step ?from northeast ?to)))");
    CHECK(move_names(start) == "Q-2 Q-b!2 a1b2");
    for (const char* text : {"Q:b!2", "Qb!2", "tob2", "2", "at#2"}) {
        INFO(text);
        REQUIRE(static_cast<bool>(start.check(text)));
        CHECK(start.check(text)->name() == "Q-b!2");
    }
}

TEST_CASE("a one-line position has the fields that the rules list") {
    const Game game = Game::parse(game_text(R"(
        (:players x o) (:board 2 2) (:predicates (mark ?c - cell) (last ?c - cell) (lit))
        (:legend ("X" (mark ?c)) (".")) (:action wait)
        (:fen (turn "x" "o") (board) (flags ("L" (lit))) (cell (last ?c) :if (mark ?c))))"));
    CHECK(holds(from_fen(game, "o X1/2 L a2").position(), "(and (= mover o) (mark a2) (lit) (last a2))"));
    CHECK(to_fen(from_fen(game, "x X1/2 - b1")) == "x X1/2 - -");
}

}  // namespace
}  // namespace language_tests
