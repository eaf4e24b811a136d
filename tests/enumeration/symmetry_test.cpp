#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/trees/graph.hpp>

#include <unordered_set>

#include "enumeration/samples.hpp"

using namespace precept;

namespace {

std::string symmetries_of(const Position& start) {
    std::string names;
    for (const Symmetry symmetry : symmetries(start.game()))
        names += (names.empty() ? "" : " ") + std::string(name_of(symmetry));
    return names;
}

const std::string all_seven =
    "quarter-turn half-turn three-quarter-turn mirror-files mirror-ranks mirror-diagonal mirror-antidiagonal";

std::unordered_set<Position> children_of(const Position& position) {
    std::unordered_set<Position> children;
    for (const LegalMove& move : position.legal_moves()) children.insert(move.apply());
    return children;
}

/// Checks that each symmetry found really is one, and that the count is the number of classes among the positions.
void check_symmetries(const Position& start, std::optional<int> depth) {
    const States states = count_states(start, {.depth = depth, .symmetry = true});
    if (states.symmetries.empty()) return;
    std::unordered_set<Position> met;
    std::uint64_t classes = 0;
    for (const Graph::Node& node : graph_of(start, {depth}).nodes) {
        if (!met.insert(node.position).second) continue;
        ++classes;
        for (const Symmetry symmetry : states.symmetries) {
            const Position image = transformed(node.position, symmetry);
            met.insert(image);
            std::unordered_set<Position> expected;
            for (const Position& child : children_of(node.position)) expected.insert(transformed(child, symmetry));
            REQUIRE(image.outcome() == node.position.outcome());
            REQUIRE(children_of(image) == expected);
        }
    }
    CHECK(states.positions == classes);
}

/// Players mark the cells of a 3x3 board.
Position marking_game(const std::string& precondition, const std::string& more) {
    return start_of_rules(
        "(define (game marking) (:players x o) (:board 3 3) (:predicates (mark ?c - cell))"
        "(:action put :parameters (?c - cell) :precondition (and (not (mark ?c)) " +
        precondition + ") :effect (mark ?c))" + more + ")");
}

}  // namespace

TEST_CASE("the symmetries of the bundled games are found") {
    for (const char* game : {"tictactoe", "frog", "mnk", "pegs", "morris"})
        CHECK(symmetries_of(start_of(game)) == all_seven);
    CHECK(symmetries_of(start_of("reversi", {{"size", 4}})) == all_seven);
    CHECK(symmetries_of(start_of("connect4")) == "mirror-files");
    CHECK(symmetries_of(start_of("breakthrough")) == "mirror-files");
    CHECK(symmetries_of(start_of("mnk", {{"width", 4}})) == "half-turn mirror-files mirror-ranks");
    CHECK(symmetries_of(start_of("hex", {{"size", 5}})) == "half-turn");
    for (const char* game : {"puzzle8", "draughts", "nim"}) CHECK(symmetries_of(start_of(game)).empty());
}

TEST_CASE("states with symmetry gives the known counts") {
    CHECK(count_states(start_of("tictactoe"), {.symmetry = true}).plies ==
          Counts{1, 3, 12, 38, 108, 174, 204, 153, 57, 15});
    CHECK(count_states(start_of("pegs"), {.depth = 8, .symmetry = true}).plies ==
          Counts{1, 1, 2, 8, 39, 171, 719, 2757, 9751});
}

TEST_CASE("a flaw in any part of the rules takes a symmetry away, however rarely play meets it") {
    CHECK(symmetries_of(marking_game("", "")) == all_seven);
    CHECK(symmetries_of(marking_game("(not (= ?c a1))", "")) == "mirror-diagonal");
    CHECK(symmetries_of(marking_game("", "(:invariant kept (not (and (mark a1) (mark c1))))")) == "mirror-files");
    CHECK(symmetries_of(marking_game("", "(:end (forall (?c - cell) (or (mark ?c) (= ?c a2))) (wins x))")) ==
          "mirror-ranks");
    CHECK(symmetries_of(marking_game("", "(:end (mark a2) (wins x)) (:end (mark c2) (wins o))")) == "mirror-ranks");
    CHECK(symmetries_of(marking_game("", "(:end (mark a2) (draw)) (:end (mark c2) (draw))")) ==
          "half-turn mirror-files mirror-ranks");
    CHECK(symmetries_of(marking_game("", "(:end (> (sum (?c - cell) (mark ?c) (index ?c)) 40) (draw))")).empty());
}

TEST_CASE("a chain is the same from either end only if its links go both ways") {
    const auto joining = [](const std::string& link) {
        return marking_game("",
                            "(:derived (linked ?c - cell) (and (mark ?c) (or (= (rank ?c) 1)"
                            "  (exists (?b - cell) (and " +
                                link +
                                " (linked ?b))))))"
                                "(:end (exists (?c - cell) (and (= (rank ?c) 3) (linked ?c))) (wins opponent))");
    };
    CHECK(symmetries_of(joining("(beside ?c ?b)")) == "half-turn mirror-files mirror-ranks");
    check_symmetries(joining("(beside ?c ?b)"), {});
    check_symmetries(joining("(and (beside ?c ?b) (not (and (= ?c a2) (= ?b b2))) (not (and (= ?c c2) (= ?b b2))))"),
                     {});
}

TEST_CASE("numbers that are cells or directions turn with the board") {
    const Position robot = start_of_rules(R"((define (game robot) (:players p) (:board 4 4)
      (:predicates (crossed ?c - cell ?d - direction)) (:functions (at) - cell (facing) - direction)
      (:init (assign (at) b1) (assign (facing) north))
      (:action go :parameters (?to - cell ?d - direction) :notation (?to)
        :precondition (and (step (at) ?d ?to) (not (= ?d (facing))))
        :effect (and (crossed (at) ?d) (assign (at) ?to) (assign (facing) ?d)))))");
    CHECK(symmetries_of(robot) == all_seven);
    check_symmetries(robot, 3);
}

TEST_CASE("a count with symmetry is the number of classes, whatever the start") {
    check_symmetries(position_after("tictactoe", "a2 a1"), {});
    check_symmetries(start_of("frog", {{"width", 4}, {"height", 4}}), {});
    check_symmetries(start_of("hex", {{"size", 3}}), 4);
    check_symmetries(position_after("pegs", "d2d4 f3d3"), 2);
    check_symmetries(position_after("connect4", "2"), 3);
    check_symmetries(stacking_game(), {});
    for_random_games(40, [](const Position& start) { check_symmetries(start, 2); });
}

TEST_CASE("a position is turned anticlockwise, and only on a board that allows it") {
    CHECK(transformed(position_after("tictactoe", "a1 b1"), Symmetry::quarter_turn) ==
          position_after("tictactoe", "c1 c2"));
    CHECK_INPUT_ERROR(transformed(start_of("connect4"), Symmetry::quarter_turn), "quarter-turn");
}
