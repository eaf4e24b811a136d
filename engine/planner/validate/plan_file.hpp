#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept::detail::planning {

/// A name in a plan, in lower case.
struct PlanWord {
    std::string text;
    int line = 0;
    int column = 0;
};

struct WrittenStep {
    std::vector<PlanWord> words;  // an action's name and its arguments
    std::optional<double> time;
};

/// Whether the task has an action or an object of this name.
using IsName = std::function<bool(std::string_view)>;

/// Reads a plan's steps, in the order in which they happen. Besides `(move a b)` it takes `move(a, b)` and a line of
/// bare words, after a number or a time such as `3:`, `3.` or `step 0.001:`, and before a duration or a cost such as
/// `[1.0]` or `(1)`. A time is that of the steps on its line. The whole may be one bracketed list. Throws InputError
/// for anything else.
std::vector<WrittenStep> read_plan(std::string_view text, const std::string& source, const IsName& is_name);

[[noreturn]] void refuse_plan(const std::string& source, const PlanWord& at, std::string_view cause);

}  // namespace precept::detail::planning
