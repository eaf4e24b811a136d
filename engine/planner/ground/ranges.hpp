#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// Works out each Quantity::range: bounds that hold at the start, and that no operator can take it past.
void find_ranges(GroundTask& task, Account& account);

/// What a sum may be in any reachable state.
Interval range_of(const GroundTask& task, const Linear& sum);

/// What it may be where an effect takes place. The inequalities that must hold there narrow it.
Interval range_of(const GroundTask& task, const Linear& sum, const Operator& op, const Effect& effect);

// Whether an inequality may hold, or may fail, if its margin is in a range.
bool may_hold(const Inequality& inequality, const Interval& margin);
bool may_fail(const Inequality& inequality, const Interval& margin);

/// Puts numbers in place of the quantities whose ranges show that they never change. Products with them become linear.
void replace_constant_quantities(GroundTask& task, Account& account);

}  // namespace precept::detail::planning
