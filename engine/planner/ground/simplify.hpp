#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// Merges an operator's unconditional effects, and drops what its precondition or its other effects make idle.
void tidy_effects(Operator& op);

/// Removes what can never happen, what never changes, and what cannot help towards the goal, and renumbers the facts.
/// The cost of a cheapest plan stays as it was. Returns the goal's depth, as proposition_depths gives it.
int simplify(GroundTask& task, Account& account);

}  // namespace precept::detail::planning
