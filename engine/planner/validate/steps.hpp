#pragma once

#include <precept/engine/planner/validate/plan_file.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail::planning {

/// A step of a plan with its names looked up.
struct Step {
    int line = 0;
    std::vector<int> actions;  // those with its name and number of arguments: nearly always one
    std::vector<Value> arguments;
};

/// Throws InputError for a name that the task does not have, or the wrong number of arguments.
std::vector<Step> look_up_steps(const Rules& rules, const std::vector<WrittenStep>& written, const std::string& source);

}  // namespace precept::detail::planning
