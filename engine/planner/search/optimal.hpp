#pragma once

#include <precept/engine/planner/search/search.hpp>
#include <precept/engine/planner/search/symmetry.hpp>

namespace precept::detail::planning {

/// Finds a cheapest plan, and raises its floor on the way. The task's costs must only grow. `classes` are the objects
/// that are interchangeable.
std::unique_ptr<Search> optimal_search(const Brief& brief, const Atoms& atoms, ObjectClasses classes, Account& account);

}  // namespace precept::detail::planning
