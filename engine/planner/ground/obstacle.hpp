#pragma once

#include <precept/engine/planner/ground/writer.hpp>

#include <string>

namespace precept::detail::planning {

/// Says why a task has no plan, if that shows without searching; otherwise it returns nothing. The writer must have
/// written the task, which this uses up.
std::string find_obstacle(TaskWriter& writer, Account& account);

}  // namespace precept::detail::planning
