#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>

#include "helpers.hpp"

namespace language_tests {
namespace {

Game stones_game(const std::string& sections) {
    return Game::parse(game_text(R"((:extends lines movement groups connection)
        (:players x o) (:board 5 5) (:predicates (stone ?p - player ?c - cell))
        (:legend ("X" (stone x ?c)) ("O" (stone o ?c)) ("."))
        (:init (diagram "...O."
                        "X..O."
                        "...OO"
                        "OO..."
                        "XXX.X")))" +
                                 sections));
}

/// The cells that a move can go to if its precondition is `condition`, which must also stay on the fast path.
std::string cells_where(const std::string& condition, const std::string& sections = "") {
    const Game game = stones_game(sections + "(:action mark :parameters (?c - cell) :precondition " + condition +
                                  " :effect (when (empty ?c) (stone mover ?c)))");
    for (const Finding& finding : lint(game, {.effort = 200}).findings) FAIL_CHECK(condition, ": ", finding.message);
    return move_names(game.start());
}

TEST_CASE("the library of lines") {
    CHECK(cells_where("(run x ?c east 2)") == "a1 b1");
    CHECK(cells_where("(and (= ?c a1) (line x 3) (not (line x 4)))") == "a1");
    CHECK(cells_where("(and (= ?c a1) (exact-line x 3) (exact-line o 2))") == "a1");
    CHECK(cells_where("(and (= ?c a1) (line x 2) (not (exact-line x 2)))") == "a1");
}

TEST_CASE("the library of movement") {
    CHECK(cells_where("(exists (?d - direction) (and (orthogonal ?d) (slides a4 ?d ?c)))") == "a2 a3 a5 b4 c4 d4");
    CHECK(cells_where("(exists (?d - direction) (and (diagonal ?d) (slides a4 ?d ?c)))") == "b3 b5 c2 d1");
    CHECK(cells_where("(exists (?d - direction ?b - cell) (hops a1 ?d ?b ?c))") == "a3 c1 c3");
    CHECK(cells_where("(exists (?d - direction ?b - cell) (vaults a4 ?d ?b ?c))") == "a1 e4");
    CHECK(cells_where("(leaps c3 1 2 ?c)") == "a2 a4 b1 b5 d1 d5 e2 e4");
}

TEST_CASE("the library of groups") {
    CHECK(cells_where("(grouped o d5 ?c)") == "d3 d4 d5 e3");
    CHECK(cells_where("(liberty x a1 ?c)") == "c2 d1");
    const std::string filled = "(:init (stone o c2))";
    CHECK(cells_where("(breathes x ?c)", filled + "(:init (stone o d1))") == "a4 e1");
    CHECK(cells_where("(breathes-without x ?c d1)", filled) == "a4 e1");
    CHECK(cells_where("(area o ?c)") == "a2 b2 d3 d4 d5 e3 e4 e5");
}

TEST_CASE("the library of connection, with the game's own adjacency") {
    const std::string sides = R"((:derived (near-side ?p - player ?c - cell) (= (file ?c) 1))
                                 (:derived (far-side ?p - player ?c - cell) (= (file ?c) 5)) (:init (stone o c3)))";
    CHECK(cells_where("(and (linked o ?c) (not (connected o)))", sides) == "a2 b2");
    CHECK(cells_where("(and (linked o ?c) (connected o))",
                      sides + "(:derived (adjacent ?a ?b - cell) (or (cornerwise ?a ?b) (leap ?a 1 0 ?b) "
                              "(leap ?a -1 0 ?b)))") == "a2 b2 c3 d3 d4 e3");
}

TEST_CASE("a game gets only what it uses of a library, and its own names come first") {
    CHECK(export_rules(stones_game("")).find(":derived") == std::string::npos);
    CHECK(Game::parse(game_text("(:extends lines groups) (:action wait)")) ==
          Game::parse(game_text("(:format 1) (:action wait)")));
    CHECK(holds(stones_game("(:predicates (line)) (:init (line))").start(), "(line)"));
    CHECK_SAYS(input_error_of([] { start_of("(:extends lines) (:board 3 3) (:goal (line mover 3))"); }),
               "lines.pddl:5:11: unknown predicate 'stone'");
    CHECK_SAYS(input_error_of([] { Game::load("library/lines.pddl"); }), "this is a library");
}

}  // namespace
}  // namespace language_tests
