#pragma once

#include <precept/engine/planner/validate/plan_file.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail::planning {

/// A step of a plan with its names looked up.
struct PlanStep {
    int line = 0;
    std::optional<double> time;
    std::vector<int> actions;  // those with its name and number of arguments: nearly always one
    std::vector<Value> arguments;
};

/// Reads a plan. Throws InputError as read_plan does, and for a name that the task does not have or the wrong number
/// of arguments.
std::vector<PlanStep> read_steps(const Rules& rules, std::string_view text, const std::string& source);

}  // namespace precept::detail::planning
