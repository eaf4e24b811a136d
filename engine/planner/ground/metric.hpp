#pragma once

#include <precept/rules/model/rules.hpp>

#include <vector>

namespace precept::detail::planning {

/// For each relation of a task, whether it is a tally, as `total-cost` usually is: a function that actions only add to,
/// and that nothing reads but a linear metric. What it holds then makes no difference to the rest of a plan.
std::vector<bool> tallies(const Rules& rules);

}  // namespace precept::detail::planning
