#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// The least that an operator's updates may add to the cost of a plan; no value if there is no least.
Rational least_surcharge(const GroundTask& task, const Operator& op);

/// Readies a simplified task's costs for searching, which wants whole numbers. It chooses GroundTask::cost_scale, makes
/// each Operator::cost the least that the operator can cost, and leaves only what may come on top in its updates.
void settle_prices(GroundTask& task);

}  // namespace precept::detail::planning
