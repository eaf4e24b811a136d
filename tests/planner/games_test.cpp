#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/solver/solve.hpp>

#include "tasks.hpp"

namespace {

precept::Position played(precept::Position position, const std::vector<std::string>& moves) {
    for (const std::string& name : moves) {
        const std::vector<precept::LegalMove> legal = position.legal_moves();
        const auto move = std::find_if(legal.begin(), legal.end(), [&](const auto& one) { return one.name() == name; });
        REQUIRE(move != legal.end());
        position = move->apply();
    }
    return position;
}

/// A counter that goes up by `step` or down by 6, and wins at `target`.
precept::Position counter(int step, int target) {
    return precept::Game::parse(fmt::format(R"((define (game counter) (:format 1) (:players solver)
        (:types amount - (range 0 2000)) (:functions (n) - amount)
        (:action up :precondition (<= (n) 1900) :effect (increase (n) {}))
        (:action down :precondition (>= (n) 6) :effect (decrease (n) 6))
        (:end (= (n) {}) (wins solver))))",
                                            step, target))
        .start();
}

/// One tower of blocks, which must be built again in another order. `more` adds rules.
precept::Position blocks(int count, const std::string& more = "") {
    std::string wanted;
    for (int n = 1; n < count; ++n) wanted += fmt::format("(on b{} b{})", n * 7 % count, (n - 1) * 7 % count);
    return precept::Game::parse(fmt::format(R"((define (game blocks) (:format 1)
        (:types block) (:constants b0 {} - block) (:predicates (on ?a ?b - block))
        (:derived (clear ?b - block) (not (exists (?a - block) (on ?a ?b))))
        (:init {})
        (:action stack :parameters (?a ?b - block) :notation (?a "-" ?b)
          :precondition (and (not (= ?a ?b)) (clear ?a) (clear ?b) (not (exists (?c - block) (on ?a ?c))))
          :effect (on ?a ?b))
        (:action unstack :parameters (?a ?b - block) :notation (?a)
          :precondition (and (on ?a ?b) (clear ?a)) :effect (not (on ?a ?b)))
        (:goal (and {})) {}))",
                                            repeated(count - 1, "b{0}"), repeated(count - 1, "(on b{0} b{1})"), wanted,
                                            more))
        .start();
}

bool is_won_by(const precept::Position& start, const std::vector<std::string>& moves) {
    return played(start, moves).outcome().status == precept::Status::won;
}

}  // namespace

TEST_CASE("peg solitaire is won") {
    const precept::Position start = precept::Game::open("pegs").start();
    const precept::PlanSearch search = precept::find_plan(start);
    REQUIRE(search.plan);
    CHECK(search.plan->cost == 31);
    CHECK(is_won_by(start, search.plan->steps));
}

TEST_CASE("the hardest 8-puzzle takes 31 moves") {
    const precept::Position start = precept::Game::open("puzzle8").start();
    const precept::PlanSearch search = precept::find_plan(start, {.optimal = true});
    REQUIRE(search.plan);
    CHECK(search.plan->steps.size() == 31);
    CHECK(is_won_by(start, search.plan->steps));
}

TEST_CASE("games that are far too large to list are planned, from any position") {
    const precept::Position puzzle = played(precept::Game::load("tests/planner/puzzle15.pddl").start(), {"2", "10"});
    CHECK(is_won_by(puzzle, precept::find_plan(puzzle).plan->steps));
    CHECK(is_won_by(blocks(20), precept::find_plan(blocks(20)).plan->steps));

    const precept::Position guarded = blocks(20, "(:invariant apart (not (on b0 b7)))");
    CHECK(is_won_by(guarded, precept::find_plan(guarded).plan->steps));
}

TEST_CASE("a game that cannot be written out is still searched") {
    const precept::Position start = precept::Game::parse("(define (game picky) (:extends pegs) (:best any 0))").start();
    const precept::PlanSearch search = precept::find_plan(start);
    CHECK(is_won_by(start, search.plan->steps));
    CHECK(search.slow_reason == "it has :best or :leaves");
}

TEST_CASE("a large game that cannot be won says what is in the way") {
    const precept::PlanSearch search = precept::find_plan(precept::Game::parse(R"((define (game vault) (:format 1)
        (:types dial - (range 1 30)) (:predicates (set ?d - dial) (key) (open))
        (:action flip :parameters (?d - dial) :notation (?d) :effect (set ?d))
        (:action unlock :precondition (and (set 1) (key)) :effect (open))
        (:goal (open))))")
                                                              .start());
    CHECK(search.stop == precept::Stop::complete);
    CHECK(search.reason ==
          "the goal needs (open), which can never hold; (unlock) would add (open), but needs (key); no action can add "
          "(key)");
}

TEST_CASE("the solver has the planner's wins and bounds") {
    const precept::Position pegs = precept::Game::open("pegs").start();
    const precept::Solution solution = precept::solve(pegs);
    CHECK(solution.verdict == precept::Verdict{0, 31});
    CHECK(solution.best.size() == 4);
    CHECK(is_won_by(pegs, solution.line));
    CHECK(precept::solve(blocks(20), {.result_only = true}).verdict == precept::Verdict{0});
}

TEST_CASE("a game may be won already, won only far away, or never") {
    CHECK(precept::find_plan(counter(2, 0)).plan.value().steps.empty());
    CHECK(precept::find_plan(counter(2, 1800)).plan->cost == 900);
    const precept::PlanSearch odd = precept::find_plan(counter(2, 7));
    CHECK(odd.stop == precept::Stop::complete);
    CHECK(!odd.plan);
}

TEST_CASE("planning a game keeps to the limits, and is for one player") {
    const precept::Position start = precept::Game::open("pegs").start();
    CHECK(precept::find_plan(start, {.optimal = true}, {.memory = 1 << 20}).stop == precept::Stop::memory);
    CHECK_SAYS(input_error_of([] { precept::find_plan(precept::Game::open("tictactoe").start()); }), "has 2 players");
}
