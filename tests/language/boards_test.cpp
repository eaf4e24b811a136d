#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/symmetry/symmetry.hpp>

#include <set>

#include "helpers.hpp"

namespace language_tests {
namespace {

const std::string stones = R"((:players a b) (:predicates (stone ?c - cell)) (:legend ("X" (stone ?c)) ("."))
    (:action put :parameters (?c - cell) :precondition (not (stone ?c)) :effect (stone ?c)))";

const std::string small_hexagon = ":cells hexagons :where (< (max (- (file ?c) (rank ?c)) (- (rank ?c) (file ?c))) 2)";

TEST_CASE("a hexagon has the six neighbours that it is drawn with") {
    const Position up = start_of("(:board 3 3 :cells hexagons)" + stones);
    CHECK(where(up, "(step b2 ?d ?c)") == "northwest,b3 northeast,c3 east,c2 southeast,b1 southwest,a1 west,a2");
    CHECK(holds(up, "(and (= (count (?c - cell) (beside b2 ?c)) 6) (between a1 b2 c3) (not (between a3 b2 c1)))"));
    CHECK_FALSE(holds(up, "(exists (?a ?b - cell) (cornerwise ?a ?b))"));
    const Position down = start_of("(:board 3 3 :cells hexagons :origin top)" + stones);
    CHECK(where(down, "(step b2 ?d ?c)") == "northeast,b3 east,c2 southeast,c1 southwest,b1 west,a2 northwest,a3");
    CHECK_SAYS(mistakes_in("(:board 3 3 :cells hexagons) (:goal (step a1 north a2))"), "hexagons have no 'north'");
}

TEST_CASE("a board that is only drawn as hexagons keeps its eight directions") {
    CHECK(holds(start_of("(:board 3 3 :draw hexagons)"), "(and (step a1 north a2) (cornerwise a2 b1))"));
}

TEST_CASE("a hexagon has twelve symmetries, from whichever end its ranks count") {
    const std::string upside_down =
        ":cells hexagons :origin top :where (and (> (+ (file ?c) (rank ?c)) 2) (< (+ (file ?c) (rank ?c)) 6))";
    for (const std::string& options : {small_hexagon, upside_down}) {
        const Position start = start_of(std::string("(:board 3 3 ").append(options).append(")").append(stones));
        std::set<std::string> images;
        for (const Symmetry symmetry : symmetries(start.game()))
            images.insert(transformed(after(start, "a2"), symmetry).drawing());
        CHECK(symmetries(start.game()).size() == 11);
        CHECK(images.size() == 6);
        // The ring has 13 bracelets of two colours, and the middle is taken or not.
        CHECK(count_states(start, {.symmetry = true}).positions == 26);
    }
    const Position west = after(start_of("(:board 3 3 " + small_hexagon + ")" + stones), "a2");
    CHECK(where(transformed(west, Symmetry::sixth_turn), "(stone ?c)") == "a1");
    CHECK(where(transformed(west, Symmetry::mirror_files), "(stone ?c)") == "c2");
    CHECK_THROWS_AS(transformed(west, Symmetry::quarter_turn), InputError);
}

TEST_CASE("a graph has the cells of its lines, which are beside each other only along them") {
    const Position start = start_of("(:board 3 3 :lines ((a1 c1 b3 a1) (b2)))" + stones);
    CHECK(move_names(start) == "a1 b2 b3 c1");
    CHECK(where(start, "(beside a1 ?c)") == "c1 b3");
    CHECK(where(start, "(beside b2 ?c)").empty());
    CHECK(symmetries(start.game()) == std::vector{Symmetry::mirror_files});
    CHECK(Game::parse(export_rules(start.game())) == start.game());
}

TEST_CASE("a graph's symmetries respect its lines") {
    const std::string walk = R"((:predicates (at ?c - cell)) (:action go :parameters (?a ?b - cell)
        :precondition (and (at ?a) (beside ?a ?b)) :effect (and (not (at ?a)) (at ?b))))";
    CHECK(symmetries(start_of("(:board 2 2 :lines ((a1 b1 b2 a2 a1)))" + walk).game()).size() == 7);
    CHECK(symmetries(start_of("(:board 2 2 :lines ((a2 a1 b1 b2)))" + walk).game()) ==
          std::vector{Symmetry::mirror_files});
}

TEST_CASE("labels name the cells in moves, rules, drawings and saved positions") {
    const Position start = start_of(R"((:board 3 2 :files "321" :ranks "xy") (:init (stone 1y)))" + stones);
    CHECK(move_names(start) == "1x 2x 2y 3x 3y");
    const Position later = after(start, "3X");
    CHECK(later.drawing() == "y . . X\nx X . .\n  3 2 1\n");
    CHECK(from_json(start.game(), to_json(Match(later))).position() == later);
    CHECK(start.check("4x").refusal().kind == Refusal::Kind::off_board);
    CHECK(start.check("3z").refusal().kind == Refusal::Kind::off_board);
}

TEST_CASE("a stack is drawn, read and saved from the bottom up") {
    const Position start = start_of(R"((:players a b) (:board 3 1) (:types level - (range 1 3))
        (:predicates (disc ?p - player ?h - level ?c - cell)) (:fen (board) (turn "a" "b"))
        (:legend (:stack ?h - level) ("a" (disc a ?h ?c)) ("b" (disc b ?h ?c)) ("."))
        (:init (diagram "aab . .b")))");
    const Game& game = start.game();
    CHECK(where(start, "(disc ?p ?h ?c)") == "a,1,a1 a,2,a1 b,2,c1 b,3,a1");
    CHECK(start.pieces()[0] == Piece{"aab", 1, false});
    CHECK(start.pieces()[1].blank);
    CHECK(to_fen(Match(start)) == "(aab)1(.b) a");
    CHECK(from_fen(game, "(aab)1(.b) a").position() == start);
    CHECK(from_json(game, R"({"turn": "a", "board": [["aab", ".", ".b"]]})").position() == start);
    CHECK_SAYS(input_error_of([&] { from_fen(game, "(aaaa)2 a"); }), "unknown glyph 'aaaa' on a1");
}

TEST_CASE("lines, sides, stores and hands are drawn") {
    const std::string base =
        "(:board 3 2) (:functions (spare ?p - player) - (range 0 3)) (:init (= (spare b) 2))" + stones;
    const auto drawn = [&](const std::string& rule) {
        return start_of(base + rule + "(:draw hidden (?p - player) (> (spare ?p) 0) (nothing))").drawing();
    };
    CHECK(drawn("(:draw d (?a ?b - cell) (cornerwise ?a ?b) (line ?a ?b))") ==
          "2 .   .   .\n"
          "    X   X\n"
          "1 .   .   .\n"
          "  a   b   c\n");
    CHECK(drawn("(:draw d (?d - direction) (exists (?c - cell) (step a1 ?d ?c)) (side a1 ?d))") ==
          "2 .   .   .\n"
          " ---+\n"
          "1 . | .   .\n"
          "  a   b   c\n");
    CHECK(drawn("(:draw d (?c - cell) (= (rank ?c) 2) (side ?c north b))") == "  b b b\n2 . . .\n1 . . .\n  a b c\n");
    CHECK(drawn("(:draw d () (and) (store c1 a))") == "2  .   .   .\n1  .   .  [.]\n   a   b   c\n");
    CHECK(drawn(R"((:draw d (?p - player) (and) (hand ?p (spare ?p) "X")))").ends_with("c\n\nb holds 2 X\n"));
    CHECK(drawn("(:draw d () (and) (line a1 (cell 9 9)))").find_first_of("-|/") == std::string::npos);
}

TEST_CASE("mistakes in a board or in what is drawn on it are named") {
    const std::string stack = "(:board 2 1) (:predicates (on ?h - (range 1 2) ?c - cell) (flat ?c - cell))";
    const std::pair<std::string, std::string> cases[] = {
        {"(:board 2 2 :lines ((a1 c1)))", "'c1' is not a cell of this 2x2 board"},
        {"(:board 2 2 :lines ((a1 a1)))", "expected another cell than the one before"},
        {"(:board 2 2 :lines (a1 b1))", "expected a line of cells"},
        {"(:board 2 2 :lines ())", "expected a list of lines"},
        {"(:board 2 2 :lines ((a1 (cell 5 5))))", "expected a fixed cell of the board"},
        {"(:board 2 2 :where (and) :lines ((a1 b1)))", "this board already has ':where'"},
        {R"((:board 3 2 :files "ab"))", "with 3 characters or more"},
        {R"((:board 3 2 :files "aba"))", "labels must differ"},
        {R"((:board 3 2 :ranks "a1"))", "all small letters or all digits"},
        {R"((:board 3 2 :files "123"))", "a cell would read as a number"},
        {"(:board 2 2) (:draw d () (and) (lien a1 b1))", "did you mean 'line'?"},
        {"(:board 2 2) (:draw d () (and) (side a1 b1))", "expected a term of type direction"},
        {"(:board 2 2) (:draw d () (and) (line a1 b1 solver solver))", "expected (line CELL CELL [PLAYER])"},
        {"(:draw d () (and) (hand solver 1))", "expected (hand PLAYER COUNT PART...)"},
        {"(:draw d (nothing))", "(:draw NAME (VARIABLES) CONDITION MARK)"},
        {stack + R"((:legend (:stack ?h - cell) (".")))", "expected (:stack ?level - (range LOW HIGH))"},
        {stack + R"((:legend (".") (:stack ?h - (range 1 2))))", "must be the legend's first line"},
        {stack + R"((:legend (:stack ?h - (range 1 2)) ("x" (flat ?c))))", "both the cell and the level"},
        {stack + R"((:legend (:stack ?h - (range 1 2)) ("xy" (on ?h ?c))))", "a glyph is one character"},
        {stack + R"((:legend (:stack ?h - (range 1 2)) ("x" (on ?h ?c)) (".")) (:init (diagram "xxx x")))",
         "at most 2"}};
    for (const auto& [sections, message] : cases) CHECK_SAYS(mistakes_in(sections), message);
}

}  // namespace
}  // namespace language_tests
