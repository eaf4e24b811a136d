// Bindings with one name are one move, or a rules error, for every job of a machine.

#include <doctest/doctest.h>

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/engine/search/walks/playouts.hpp>

#include "messages.hpp"

namespace names_tests {
namespace {

using namespace precept;

Game game_of(const std::string& sections) {
    Game game = Game::parse("(define (game g) (:players p q)\n" + sections + ")", {}, "g.pddl");
    REQUIRE(detail::compiled_of(game).slow_reason().value_or("") == "");
    return game;
}

void check_one_ply(const Game& game, std::size_t moves) {
    CHECK(game.start().legal_moves().size() == moves);
    CHECK(perft(game.start(), 1).leaves == moves);
}

const std::string cards = R"((:types s - (range 1 3)) (:functions (card ?s - s) (total) - (range 0 99))
    (:init (assign (card 1) 2) (assign (card 2) 2) (assign (card 3) 1))
    (:end (= (total) 1) (wins p)) (:end (= (total) 2) (wins q)))";

TEST_CASE("a lone piece's cell in one name may be the destination in another") {
    const Game game = game_of(R"((:board 3 1) (:predicates (king ?c - cell)) (:init (king b1))
        (:action go :parameters (?f ?t - cell) :notation (?t)
          :precondition (and (king ?f) (or (= ?f ?t) (beside ?f ?t))) :effect (and (not (king ?f)) (king ?t)))
        (:action stay :parameters (?f - cell) :precondition (king ?f)))");
    CHECK(perft(game.start(), 4).leaves == 41);
}

TEST_CASE("names that read the position are compared by what they print") {
    for (const std::string notation : {"(card ?s)", "(letter (card ?s))", "(when (= (card ?s) 2) \"two\") \"!\"",
                                       "(letter (* 14 (card ?s) ?s))", "(card ?s) \"+\" (total)"}) {
        CAPTURE(notation);
        const Game game = game_of((cards + "(:action play :parameters (?s - s) :notation (")
                                      .append(notation)
                                      .append(") :effect (increase (total) (card ?s)))"));
        if (notation.find("14") != std::string::npos) {
            CHECK_THROWS_AS(perft(game.start(), 1), RulesError);  // all three are past z, and print as ?
            continue;
        }
        check_one_ply(game, 2);
        CHECK(playouts(game.start(), 4000).wins[0] / 4000.0 == doctest::Approx(0.5).epsilon(0.03));
    }
}

TEST_CASE("a printed value may be another action's fixed name") {
    check_one_ply(game_of(cards + R"((:action first :notation ((card 1)) :effect (assign (total) 2))
                                     (:action other :notation ("2") :effect (assign (total) 2)))"),
                  1);
}

TEST_CASE("numbers that run together may spell one name") {
    check_one_ply(game_of(R"((:functions (a) (b) - (range 0 20)) (:init (= (a) 1) (= (b) 11))
        (:action one :notation ((a) (b))) (:action other :notation ((b) (a))))"),
                  1);
}

TEST_CASE("a notation with many conditions is still compared") {
    std::string notation;
    for (int n = 0; n < 12; ++n)
        notation += "(when (= (card ?s) " + std::to_string(n) + ") (letter " + std::to_string(n + 1) + "))";
    check_one_ply(game_of(cards + "(:action play :parameters (?s - s) :notation (" + notation +
                          ") :effect (increase (total) (card ?s)))"),
                  2);
}

TEST_CASE("an action and its steps may spell the name of another move") {
    const std::string both = R"((:predicates (done) (odd)) (:action whole :notation ("abc") :effect (done))
        (:action begin :notation ("a") :effect (then (middle))) (:step middle :notation ("b") :effect (then (end))))";
    check_one_ply(game_of(both + "(:step end :notation (\"c\") :effect (done))"), 1);
    check_one_ply(game_of(both + "(:step end :notation (\"d\") :effect (done))"), 2);
    const Game clashing = game_of(both + "(:step end :notation (\"c\") :effect (odd))");
    CHECK_THROWS_AS(perft(clashing.start(), 1), RulesError);
    CHECK_THROWS_AS(playouts(clashing.start(), 10), RulesError);
}

TEST_CASE("two chains of steps may part their digits differently") {
    // 1 then 11 is 11 then 1.
    check_one_ply(game_of(R"((:types n - (range 1 11))
        (:action first :parameters (?n - n) :notation (?n) :precondition (or (= ?n 1) (= ?n 11)) :effect (then (second)))
        (:step second :parameters (?n - n) :notation (?n) :precondition (or (= ?n 1) (= ?n 11))))"),
                  3);
}

TEST_CASE("a function of cells starts on the first cell, not on a hole") {
    const Game game = game_of(R"((:board 3 1 :where (> (file ?c) 1)) (:functions (last) - cell)
        (:action go :parameters (?t - cell) :precondition (beside (last) ?t) :effect (assign (last) ?t)))");
    CHECK(game.start().values().at(0).value == "b1");
    CHECK(game.start().legal_moves().at(0).name() == "c1");
    CHECK(perft(game.start(), 3).leaves == 1);
    CHECK(solve(game.start()).verdict == Verdict{});
}

TEST_CASE("a rules error names its line, its action and its move") {
    const Game game = game_of(R"((:functions (n) - (range 0 1))
        (:action begin :notation ("a") :effect (then (up)))
        (:step up :notation ("b") :effect (increase (n) 2)))");
    const std::string expected =
        "g.pddl:4: the step 'up' fails in the move 'ab': an effect takes n out of its range, to 2";
    CHECK(input_error_of([&] { game.start().legal_moves(); }) == expected);
    CHECK(input_error_of([&] { static_cast<void>(game.start().check("ab")); }) == expected);
    CHECK(input_error_of([&] { perft(game.start(), 2); }) == expected);

    const Game nameless = game_of(R"((:types point) (:constants u v - point) (:predicates (on ?v - point))
        (:action go :parameters (?v - point) :effect (on ?v)))");
    CHECK(input_error_of([&] { nameless.start().legal_moves(); }) ==
          "g.pddl:3: two moves are named 'go' but lead to different positions: (go u) and (go v); give the action 'go' "
          "a :notation that tells them apart");
}

TEST_CASE("a rules error does not stop the legal move before it") {
    const Game game = game_of(R"((:functions (n) - (range 0 1)) (:invariant sound (>= (n) 0))
        (:action up :effect (increase (n) 1)) (:action never :precondition (< (n) 0)))");
    const Position before = game.start().check("up")->apply();
    CHECK_FALSE(before.outcome().finished());
    CHECK(before.check("never").refusal().kind == Refusal::Kind::precondition);
    std::vector<Outcome> outcomes;
    detail::compiled_of(game).machine()->judge(detail::words_of(before), outcomes);
    CHECK(outcomes == std::vector<Outcome>(1));
    CHECK_THROWS_AS(before.legal_moves(), RulesError);
}

}  // namespace
}  // namespace names_tests
