#pragma once

#include <precept/engine/planner/search/search.hpp>

namespace precept::detail::planning {

/// Finds some plan, whatever it costs, by relaxed plans and landmarks.
std::unique_ptr<Search> greedy_search(const Brief& brief, Account& account);

/// The same, but it leaps ahead along its relaxed plans, and counts only goals as landmarks. Its plans are longer.
std::unique_ptr<Search> leaping_search(const Brief& brief, Account& account);

}  // namespace precept::detail::planning
