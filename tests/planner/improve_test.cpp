#include "tasks.hpp"

namespace {

/// A round trip through towns on a line, listed out of order, where any town can be driven to from any other.
precept::Task tour(int towns) {
    std::string roads;
    for (int from = 0; from < towns; ++from)
        for (int to = 0; to < towns; ++to)
            roads += fmt::format("(= (way t{} t{}) {})", from, to, std::abs(from * 5 % towns - to * 5 % towns));
    return task_of(R"((:predicates (at ?t) (seen ?t)) (:functions (way ?a ?b))
        (:action drive :parameters (?a ?b) :precondition (at ?a)
          :effect (and (not (at ?a)) (at ?b) (seen ?b) (increase (total-cost) (way ?a ?b)))))",
                   fmt::format("(:objects t0 {}) (:init (at t0) {}) (:goal (and (at t0) (forall (?t) (seen ?t))))"
                               "(:metric minimize (total-cost))",
                               repeated(towns - 1, "t{0}"), roads));
}

/// Counters that must end in rising order. The first search is slow on it, so that others join in.
precept::Task rising_counters(int count) {
    return task_of(
        R"((:functions (value ?c))
        (:action up :parameters (?c) :precondition (< (value ?c) 40) :effect (increase (value ?c) 1))
        (:action down :parameters (?c) :precondition (> (value ?c) 0) :effect (decrease (value ?c) 1)))",
        fmt::format("(:objects c0 {}) (:init (= (value c0) 0) {}) (:goal (and {}))", repeated(count, "c{0}"),
                    repeated(count, "(= (value c{0}) 0)"), repeated(count, "(< (value c{1}) (value c{0}))")));
}

std::string reason_for(const std::string& domain, const std::string& problem) {
    const precept::PlanSearch search = precept::find_plan(task_of(domain, problem));
    REQUIRE(search.stop == precept::Stop::complete);
    REQUIRE_FALSE(search.plan);
    return search.reason;
}

}  // namespace

TEST_CASE("improving gives ever cheaper plans, each of them whole, until one is proved best") {
    const precept::Task task = tour(11);
    std::vector<std::int64_t> costs;
    const auto hear = [&](const precept::Plan& plan) {
        CHECK(precept::validate(task, plan.text()).valid());
        CHECK((costs.empty() || plan.cost < costs.back()));
        costs.push_back(plan.cost);
    };
    const precept::PlanSearch search = precept::find_plan(task, {.improve = true, .on_plan = hear}, {.threads = 3});
    CHECK(search.optimal);
    CHECK(search.plan->cost == 20);
    REQUIRE(costs.size() > 1);
    CHECK(costs.back() == 20);
}

TEST_CASE("the plan is the same on any number of threads") {
    const precept::Task task = rising_counters(11);
    const precept::PlanSearch alone = precept::find_plan(task, {}, {.threads = 1});
    CHECK(precept::validate(task, alone.plan->text()).valid());
    for (const int threads : {2, 3, 8})
        CHECK(precept::find_plan(task, {}, {.threads = threads}).plan->steps == alone.plan->steps);
}

TEST_CASE("a goal that cannot be reached is traced to the precondition that blocks it") {
    const std::string rooms = R"((:predicates (at ?r) (door ?a ?b) (locked ?r))
        (:action go :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b) (not (locked ?b)))
          :effect (and (not (at ?a)) (at ?b))))";
    const std::string house = fmt::format("(:objects r0 {}) (:init (at r0) (locked r3) {})", repeated(9, "r{0}"),
                                          repeated(9, "(door r{1} r{0}) (door r{0} r{1})"));
    CHECK(reason_for(rooms, house + "(:goal (and (at r1) (at r4)))")
              .starts_with(
                  "the goal needs (at r4), which can never hold; (go r3 r4) would add (at r4), but needs (at r3); "
                  "(go r2 r3) would add (at r3), but needs (not (locked r3)); no action can delete (locked r3)"));
    const std::string far = reason_for(rooms, house + "(:goal (at r9))");
    CHECK_SAYS(far, "and so on, until");
    CHECK_SAYS(far, "no action can delete (locked r3)");
}

TEST_CASE("a number that cannot get far enough is named with its range") {
    CHECK(reason_for(R"((:predicates (done)) (:functions (level))
                        (:action fill :precondition (<= (level) 9) :effect (increase (level) 1))
                        (:action spill :precondition (> (level) 12) :effect (done)))",
                     "(:init (= (level) 0)) (:goal (done))") ==
          "the goal needs (done), which can never hold; (spill) would add (done), but needs (> (level) 12); "
          "(level) is always at least 0 and at most 10");
}
