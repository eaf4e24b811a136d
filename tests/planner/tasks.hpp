#pragma once

#include <precept/engine/planner/plan.hpp>
#include <precept/engine/planner/validate.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>

#include "messages.hpp"

inline precept::Task task_of(const std::string& domain, const std::string& problem) {
    return precept::Task::parse("(define (domain d) " + domain + ")",
                                "(define (problem p) (:domain d) " + problem + ")");
}

inline precept::Task ferry_task() {
    return precept::Task::load("docs/examples/ferry.pddl", "docs/examples/crossing.pddl");
}

inline constexpr std::int64_t no_plan = -1;

/// The cost of a Plan or a Validation.
inline double figure_of(const auto& priced) { return priced.real_cost.value_or(static_cast<double>(priced.cost)); }

/// The cost of a best plan. All three ways to search must agree on whether there is one, and their plans must validate.
inline double cheapest(const precept::Task& task) {
    const precept::PlanSearch any = precept::find_plan(task);
    const precept::PlanSearch best = precept::find_plan(task, {.optimal = true});
    const precept::PlanSearch improved = precept::find_plan(task, {.improve = true}, {.threads = 1});
    for (const precept::PlanSearch& search : {any, best, improved}) {
        REQUIRE(search.stop == precept::Stop::complete);
        REQUIRE(search.plan.has_value() == best.plan.has_value());
        if (!search.plan) continue;
        const precept::Validation validation = precept::validate(task, search.plan->text());
        REQUIRE_MESSAGE(validation.valid(), validation.flaw->message);
        REQUIRE(figure_of(validation) == figure_of(*search.plan));
    }
    if (!best.plan) return no_plan;
    REQUIRE((best.optimal && improved.optimal));
    REQUIRE(figure_of(*improved.plan) == figure_of(*best.plan));
    return figure_of(*best.plan);
}

inline double cheapest(const std::string& domain, const std::string& problem) {
    return cheapest(task_of(domain, problem));
}

/// `pattern` for each number from 1, which fills its `{0}`; `{1}` is the number before.
inline std::string repeated(int count, const std::string& pattern) {
    std::string text;
    for (int n = 1; n <= count; ++n) text += fmt::format(fmt::runtime(pattern), n, n - 1) + " ";
    return text;
}
