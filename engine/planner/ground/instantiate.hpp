#pragma once

#include <precept/engine/planner/ground/writer.hpp>

#include <memory>

namespace precept::detail::planning {

/// Writes out a task in standard PDDL.
std::unique_ptr<TaskWriter> task_writer(const Rules& rules, Account& account);

}  // namespace precept::detail::planning
