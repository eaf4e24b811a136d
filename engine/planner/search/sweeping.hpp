#pragma once

#include <precept/engine/planner/search/search.hpp>

namespace precept::detail::planning {

/// Finds some plan with no relaxation at all, which lets it look at far more states. It goes by how far the numbers
/// are from the goal, how many goals are unmet, and how novel a state is.
std::unique_ptr<Search> sweeping_search(const Brief& brief, Account& account);

}  // namespace precept::detail::planning
