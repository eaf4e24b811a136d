#pragma once

#include <precept/engine/planner/search/search.hpp>

namespace precept::detail::planning {

/// Finds short cuts in the best plan: it gathers the states near it, and takes the cheapest way through those. The
/// neighbourhood doubles whenever it has none. The task's costs must only grow.
std::unique_ptr<Search> neighbourhood_search(const Brief& brief, Account& account);

}  // namespace precept::detail::planning
