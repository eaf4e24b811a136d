#pragma once

#include <precept/engine/planner/search/space.hpp>

namespace precept::detail::planning {

/// Finds some plan quickly, whatever it costs. Counts the states that it expands, also when it runs out of budget.
Route greedy_search(StateSpace& space, Account& account, std::uint64_t& expanded);

}  // namespace precept::detail::planning
