#pragma once

#include <precept/engine/planner/store/account.hpp>
#include <precept/engine/planner/store/rational.hpp>
#include <precept/engine/planner/validate.hpp>
#include <precept/engine/planner/validate/steps.hpp>

#include <algorithm>
#include <cmath>

namespace precept::detail::planning {

/// Fills in the two costs of a Plan or a Validation. Within the planner, a metric that is to be maximised is negated.
void report_cost(const Rules& rules, const Rational& negated_if_maximised, auto& into) {
    constexpr double largest = 9e18;
    const Rational cost = rules.maximises ? -negated_if_maximised : negated_if_maximised;
    into.cost = cost.whole().value_or(std::llround(std::clamp(cost.real(), -largest, largest)));
    into.real_cost = cost.whole() ? std::nullopt : std::optional(cost.real());
}

/// Takes a plan's steps from the start of the task. Where actions share a name, a step may mean any of them: the plan
/// is valid if some choice is, and costs what the cheapest does. If none is, the flaw is that of the choice that gets
/// furthest. When this throws Halted, `result` says how far it had come.
void follow_plan(const Rules& rules, std::vector<PlanStep> steps, Account& account, Validation& result);

}  // namespace precept::detail::planning
