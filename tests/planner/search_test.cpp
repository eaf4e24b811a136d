#include <precept/engine/planner/ground/instantiate.hpp>
#include <precept/engine/planner/ground/mutexes.hpp>
#include <precept/engine/planner/ground/reach.hpp>
#include <precept/engine/planner/ground/simplify.hpp>
#include <precept/engine/planner/search/symmetry.hpp>

#include "tasks.hpp"

namespace {

using namespace precept::detail::planning;

/// A task as the searches get it.
struct Grounded {
    explicit Grounded(precept::Task lifted) : source(std::move(lifted)) {
        writer->write();
        simplify(task, account);
        mutexes = prune_by_mutexes(task, account);
    }

    precept::Task source;
    precept::detail::Budget budget{{}};
    Account account{budget};
    std::unique_ptr<TaskWriter> writer = task_writer(precept::detail::rules_of(source), account);
    GroundTask& task = writer->task;
    Mutexes mutexes;
};

const std::string corridor = R"((:predicates (at ?x) (next ?a ?b) (waved ?x))
    (:action go :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
    (:action wave :parameters (?x) :precondition (at ?x) :effect (waved ?x)))";

precept::Task corridor_task(int length) {
    return task_of(corridor, fmt::format("(:objects r0 {}) (:init (at r0) {}) (:goal (at r{}))",
                                         repeated(length, "r{0}"), repeated(length, "(next r{1} r{0})"), length));
}

const std::string porter = R"((:constants here there) (:predicates (at ?x ?p) (porter ?p) (held ?x) (free) (box ?x))
    (:action cross :parameters () :effect (and (when (porter here) (and (not (porter here)) (porter there)))
                                               (when (porter there) (and (not (porter there)) (porter here)))))
    (:action lift :parameters (?x ?p) :precondition (and (at ?x ?p) (porter ?p) (free))
      :effect (and (held ?x) (not (at ?x ?p)) (not (free))))
    (:action drop :parameters (?x ?p) :precondition (and (held ?x) (porter ?p))
      :effect (and (not (held ?x)) (at ?x ?p) (free))))";

/// Flipping two switches at a time can never leave just one on, which no relaxation can tell.
precept::Task parity_task(int switches) {
    return task_of(R"((:predicates (on ?x) (next ?a ?b))
        (:action flip :parameters (?a ?b) :precondition (next ?a ?b)
          :effect (and (when (on ?a) (not (on ?a))) (when (not (on ?a)) (on ?a))
                       (when (on ?b) (not (on ?b))) (when (not (on ?b)) (on ?b)))))",
                   fmt::format("(:objects s0 {}) (:init {}) (:goal (and (on s0) {}))", repeated(switches, "s{0}"),
                               repeated(switches, "(next s{1} s{0})"), repeated(switches, "(not (on s{0}))")));
}

}  // namespace

TEST_CASE("the library finds a cheapest plan and checks it") {
    using namespace precept;
    const Task task = Task::load("docs/examples/ferry.pddl", "docs/examples/crossing.pddl");
    const PlanSearch search = find_plan(task, {.optimal = true}, {.time = std::chrono::minutes(1)});
    REQUIRE(search.plan);  // without one, search.stop tells "there is none" from "out of time"
    CHECK(search.plan->cost == 13);
    CHECK(search.plan->steps.front() == "(board van quay)");
    CHECK(validate(task, search.plan->text()).valid());
    CHECK(task.name() == "crossing");
}

TEST_CASE("static and irrelevant facts stay out of states, and a mutex group takes few bits") {
    Grounded grounded(corridor_task(500));
    CHECK(grounded.task.facts.size() == 501);
    CHECK(grounded.task.operators.size() == 500);
    CHECK(grounded.mutexes.groups.size() == 1);
    CHECK(Packing(grounded.task, grounded.mutexes.groups).stored_words() == 1);
}

TEST_CASE("a long plan needs few estimates, even if it must come back the way it went") {
    const precept::PlanSearch straight = precept::find_plan(corridor_task(5000));
    CHECK(straight.plan->cost == 5000);
    CHECK(straight.expanded == 1);

    const precept::Task errand =
        task_of(corridor, fmt::format("(:objects r0 {}) (:init (at r0) {}) (:goal (and (waved r2000) (at r0)))",
                                      repeated(2000, "r{0}"), repeated(2000, "(next r{1} r{0}) (next r{0} r{1})")));
    const precept::PlanSearch there_and_back = precept::find_plan(errand);
    CHECK(there_and_back.plan->cost == 4001);
    CHECK(there_and_back.expanded < 5);
}

TEST_CASE("a task too large for the mutex analysis is still solved") {
    const precept::Task task =
        task_of("(:predicates (on ?x)) (:action all :effect (forall (?x) (on ?x)))",
                fmt::format("(:objects {}) (:init) (:goal (forall (?x) (on ?x)))", repeated(17'000, "o{0}")));
    CHECK(Grounded(task).mutexes.groups.size() == 17'000);
    CHECK(cheapest(task) == 1);
}

TEST_CASE("disjunctions are not multiplied out") {
    const Grounded grounded(task_of(R"((:predicates (red ?x) (blue ?x) (done))
        (:action redden :parameters (?x) :effect (red ?x)) (:action blue :parameters (?x) :effect (blue ?x))
        (:action finish :precondition (forall (?x) (or (red ?x) (blue ?x))) :effect (done)))",
                                    fmt::format("(:objects {}) (:init) (:goal (done))", repeated(40, "o{0}"))));
    CHECK(grounded.task.operators.size() == 81);
    CHECK(grounded.task.axioms.size() == 80);
    CHECK(cheapest(grounded.source) == 41);
}

TEST_CASE("grounding joins facts instead of trying all tuples") {
    CHECK(cheapest(R"((:predicates (at ?x) (next ?a ?b))
        (:action leap :parameters (?f ?d ?b ?e ?c ?a)
          :precondition (and (next ?e ?f) (next ?a ?b) (next ?c ?d) (next ?b ?c) (next ?d ?e) (at ?a))
          :effect (and (not (at ?a)) (at ?f))))",
                   fmt::format("(:objects r0 {}) (:init (at r0) {}) (:goal (at r1000))", repeated(1000, "r{0}"),
                               repeated(1000, "(next r{1} r{0})"))) == 200);
}

TEST_CASE("an operator that can only lead to a dead end is removed") {
    const Grounded grounded(task_of(R"((:predicates (coin) (sweets) (home) (fed))
        (:action buy-sweets :precondition (coin) :effect (and (not (coin)) (sweets)))
        (:action snack :precondition (sweets) :effect (fed))
        (:action buy-ticket :precondition (coin) :effect (and (not (coin)) (home)))
        (:action dine :precondition (home) :effect (fed)))",
                                    "(:init (coin)) (:goal (and (home) (fed)))"));
    CHECK(grounded.task.operators.size() == 2);
}

TEST_CASE("goals that exclude each other are seen without searching") {
    const auto search = precept::find_plan(
        task_of(corridor, "(:objects a b) (:init (at a) (next a b) (next b a)) (:goal (and (at a) (at b)))"));
    CHECK(search.stop == precept::Stop::complete);
    CHECK(!search.plan);
    CHECK(search.expanded == 0);
    CHECK(search.reason == "the goal needs both (at a) and (at b), which exclude each other");
}

TEST_CASE("interchangeable objects are searched once") {
    const precept::Task task = task_of(
        porter, fmt::format("(:objects {}) (:init (porter here) (free) {}) (:goal (and {}))", repeated(30, "b{0}"),
                            repeated(30, "(at b{0} here)"), repeated(30, "(at b{0} there)")));
    const precept::PlanSearch search = precept::find_plan(task, {.optimal = true});
    CHECK(search.plan->cost == 4 * 30 - 1);
    CHECK(search.expanded < 1000);  // of 2^30 and more
    CHECK(precept::validate(task, search.plan->text()).valid());
}

TEST_CASE("objects that the start, the goal or the domain tells apart are not interchangeable") {
    Grounded grounded(task_of(porter, "(:objects a b c d e) (:init (box a) (at e here)) (:goal (not (held b)))"));
    const auto& rules = precept::detail::rules_of(grounded.source);
    const auto classes = interchangeable_objects(rules, grounded.account);
    REQUIRE(classes.size() == 1);
    REQUIRE(classes[0].size() == 2);
    CHECK(rules.text(rules.objects[classes[0][0]]) == "c");
    CHECK(rules.text(rules.objects[classes[0][1]]) == "d");
}

TEST_CASE("exhausting the states proves that there is no plan") {
    CHECK(cheapest(parity_task(8)) == no_plan);
    CHECK(precept::find_plan(parity_task(8)).expanded == 256);
}

TEST_CASE("a limit is not taken for a proof") {
    const precept::Task task = parity_task(60);
    const std::atomic<bool> cancelled = true;
    for (const bool optimal : {false, true}) {
        const auto stop_under = [&](const precept::Limits& limits) {
            const precept::PlanSearch search = precept::find_plan(task, {.optimal = optimal}, limits);
            CHECK(!search.plan);
            return search.stop;
        };
        CHECK(stop_under({.time = std::chrono::milliseconds(20)}) == precept::Stop::time);
        CHECK(stop_under({.memory = 1 << 20}) == precept::Stop::memory);
        CHECK(stop_under({.cancel = &cancelled}) == precept::Stop::cancelled);
    }
}

TEST_CASE("grounding keeps to the limits") {
    const auto task_with = [](const std::string& action) {
        return task_of("(:predicates (p ?x)) (:action wide " + action + ")",
                       fmt::format("(:objects {}) (:init) (:goal (p o1))", repeated(100, "o{0}")));
    };
    const precept::Task many_actions = task_with(":parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a)");
    const precept::Task long_condition =
        task_with(":parameters (?x) :precondition (forall (?a ?b ?c ?d ?e ?f) (or (p ?a) (p ?f))) :effect (p ?x)");
    for (const precept::Task& task : {many_actions, long_condition}) {
        CHECK(precept::find_plan(task, {}, {.time = std::chrono::milliseconds(20)}).stop == precept::Stop::time);
        CHECK(precept::find_plan(task, {}, {.memory = 1 << 20}).stop == precept::Stop::memory);
    }

    precept::detail::Budget budget({});
    Account account(budget);
    Atoms atoms(precept::detail::rules_of(many_actions), account);
    CHECK_SAYS(input_error_of([&] { reach(precept::detail::rules_of(many_actions), atoms, account, 1000); }),
               "more than 1000 ground actions, which is the limit; 1001 of them come from wide");
}
