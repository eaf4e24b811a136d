#pragma once

#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/ground/ground_task.hpp>

namespace precept::detail::planning {

/// Grounds a planning task. `atoms` starts empty, and ends up with the names of its facts and operators.
GroundTask ground(const Rules& rules, Atoms& atoms, Account& account);

}  // namespace precept::detail::planning
