#pragma once

#include <precept/engine/planner/search/symmetry.hpp>

namespace precept::detail::planning {

/// Finds a cheapest plan. Counts the states that it expands, also when it runs out of budget.
Route optimal_search(StateSpace& space, Canonicaliser& symmetry, Account& account, std::uint64_t& expanded);

}  // namespace precept::detail::planning
