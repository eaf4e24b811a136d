#pragma once

#include <precept/engine/planner/store/account.hpp>
#include <precept/engine/planner/validate.hpp>
#include <precept/engine/planner/validate/steps.hpp>

namespace precept::detail::planning {

/// Takes a plan's steps from the start of the task. Where actions share a name, a step may mean any of them: the plan
/// is valid if some choice is, and costs what the cheapest does. If none is, the flaw is that of the choice that gets
/// furthest. When this throws Halted, `result` says how far it had come.
void follow_plan(const Rules& rules, std::vector<PlanStep> steps, Account& account, Validation& result);

}  // namespace precept::detail::planning
