#pragma once

#include <precept/engine/planner/validate.hpp>
#include <precept/engine/planner/validate/steps.hpp>
#include <precept/engine/planner/validate/timetable.hpp>

// Puts what is wrong with a plan into words. A cause goes on from the name of its step.
namespace precept::detail::planning {

/// None if each argument is of its parameter's type.
std::optional<std::string> wrong_type_cause(const Rules& rules, const Action& action,
                                            const std::vector<Value>& arguments);
std::string unmet_cause(const std::vector<std::string>& unmet);
std::string undecided_cause(const std::string& comparison);
std::string clash_cause(const Rules& rules, const std::vector<PlanStep>& steps, const Timetable::Clash& clash);

/// Goes on from a cause, with the values that a comparison failed on.
std::string readings_note(const std::vector<std::string>& readings);

/// `index` counts from 0.
Flaw step_flaw(const Rules& rules, const PlanStep& step, int index, const std::string& cause,
               std::vector<std::string> unmet = {});
Flaw goal_flaw(int steps, const std::string& cause, std::vector<std::string> unmet, const std::string& note);

}  // namespace precept::detail::planning
