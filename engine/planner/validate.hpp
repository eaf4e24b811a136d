#pragma once

#include <precept/engine/planner/task.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

/// Why a plan is wrong.
struct Flaw {
    std::optional<int> step = {};         ///< which one fails, from 1; none if all apply and the goal is unmet
    int line = 0;                         ///< of that step in the plan's text
    std::string action = {};              ///< that step, such as `(load crate depot)`
    std::vector<std::string> unmet = {};  ///< each fact or condition that is needed and does not hold
    std::string message = {};             ///< all that, for people
};

/// What `validate` found: the first flaw of a plan, or else its cost.
struct Validation {
    Stop stop = Stop::complete;
    std::optional<Flaw> flaw = {};
    int steps = 0;                         ///< how many were applied
    std::int64_t cost = 0;                 ///< the value of the metric after those, or else their number
    std::optional<double> real_cost = {};  ///< there if the cost is not a whole number that fits; `cost` then rounds it

    bool valid() const { return stop == Stop::complete && !flaw; }
};

struct ValidateOptions {
    std::string source = "plan";  ///< what errors call the text of the plan
};

/// Checks the text of a plan by reading the task's rules as they are written, without grounding. A plan that cannot
/// be read, or that names what the task does not have, throws InputError. Where actions share a name, a plan is valid
/// if some choice among them is, and has the cost of the cheapest. Steps with one time stamp must not interfere.
Validation validate(const Task& task, std::string_view plan, const ValidateOptions& options = {},
                    const Limits& limits = {});

}  // namespace precept
