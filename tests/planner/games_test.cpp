#include <precept/engine/mirror/values/position.hpp>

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

}  // namespace

TEST_CASE("peg solitaire is won") {
    const precept::Position start = precept::Game::open("pegs").start();
    const precept::PlanSearch search = precept::find_plan(start);
    REQUIRE(search.plan);
    CHECK(search.plan->cost == 31);
    CHECK(played(start, search.plan->steps).outcome().status == precept::Status::won);
}

TEST_CASE("the hardest 8-puzzle takes 31 moves") {
    const precept::Position start = precept::Game::open("puzzle8").start();
    const precept::PlanSearch search = precept::find_plan(start, {.optimal = true});
    REQUIRE(search.plan);
    CHECK(search.plan->steps.size() == 31);
    CHECK(played(start, search.plan->steps).outcome().status == precept::Status::won);
}

TEST_CASE("a game may be won already, won only far away, or never") {
    CHECK(precept::find_plan(counter(2, 0)).plan->steps.empty());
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
