#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// Drops the facts, numbers, axioms and effects that can matter neither to the goal nor to the cost, and renumbers
/// what is left. An operator that is of no use is left without effects.
void keep_relevant(GroundTask& task, Account& account);

}  // namespace precept::detail::planning
