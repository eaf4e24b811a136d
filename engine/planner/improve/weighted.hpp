#pragma once

#include <precept/engine/planner/search/search.hpp>

namespace precept::detail::planning {

/// Finds ever cheaper plans by weighted A*, which starts again with a lower weight after each. It copes with any
/// metric, and if it runs out of states then no plan is cheaper than the last.
std::unique_ptr<Search> weighted_search(const Brief& brief, Account& account);

}  // namespace precept::detail::planning
