#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/validate/flaws.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/model/children.hpp>

#include <fmt/format.h>

namespace precept::detail::planning {
namespace {

/// `a`, `a and b`, `a, b, c, d, e and 7 more`.
std::string first_few(const std::vector<std::string>& parts) {
    constexpr std::size_t most_shown = 5;
    const std::size_t shown = std::min(parts.size(), most_shown);
    std::string text = parts[0];
    for (std::size_t i = 1; i < shown; ++i) (text += i + 1 == parts.size() ? " and " : ", ") += parts[i];
    return shown == parts.size() ? text : fmt::format("{} and {} more", text, parts.size() - shown);
}

std::string step_text(const Rules& rules, const PlanStep& step) {
    Tuple tuple = {rules.relations.size + step.actions[0]};
    tuple.insert(tuple.end(), step.arguments.begin(), step.arguments.end());
    return tuple_text(rules, tuple);
}

std::string_view verb_for(Timetable::Use use) {
    constexpr std::string_view verbs[] = {"depends on", "adds", "deletes", "changes", "assigns"};
    return verbs[static_cast<int>(use)];
}

}  // namespace

std::optional<std::string> wrong_type_cause(const Rules& rules, const Action& action,
                                            const std::vector<Value>& arguments) {
    for (int i = 0; i < action.parameters.count; ++i) {
        const Node& parameter = parameters(rules, action)[i];
        if (rules.place(parameter.type, arguments[i]) >= 0) continue;
        const std::string_view type = rules.text(rules.types[parameter.type].name);
        return fmt::format("gives {} for {}, which must be of {}{}", rules.text(rules.objects[arguments[i]]),
                           rules.text(parameter.name), type.empty() ? "another type" : "type ", type);
    }
    return std::nullopt;
}

std::string unmet_cause(const std::vector<std::string>& unmet) {
    return fmt::format("needs {}, which {} not hold", first_few(unmet), unmet.size() == 1 ? "does" : "do");
}

std::string undecided_cause(const std::string& comparison) {
    return fmt::format("depends on {}, which is neither true nor false", comparison);
}

std::string clash_cause(const Rules& rules, const std::vector<PlanStep>& steps, const Timetable::Clash& clash) {
    const PlanStep& other = steps[clash.other_step];
    return fmt::format("{} {}, which step {}, {}, {} at the same time, {}", verb_for(clash.use),
                       fact_text(rules, clash.fact), clash.other_step + 1, step_text(rules, other),
                       verb_for(clash.other_use), *other.time);
}

std::string readings_note(const std::vector<std::string>& readings) {
    return readings.empty() ? "" : ": " + first_few(readings);
}

Flaw step_flaw(const Rules& rules, const PlanStep& step, int index, const std::string& cause,
               std::vector<std::string> unmet) {
    const std::string action = step_text(rules, step);
    const char* others = step.actions.size() > 1 ? "; no other action of that name applies either" : "";
    return {index + 1, step.line, action, std::move(unmet),
            printable(fmt::format("step {}, {}, {}{}", index + 1, action, cause, others))};
}

Flaw goal_flaw(int steps, const std::string& cause, std::vector<std::string> unmet, const std::string& note) {
    const std::string when = steps == 0 ? "at the start" : fmt::format("after step {}, the last", steps);
    std::string message = printable(fmt::format("the goal {} {}{}", cause, when, note));
    return {.unmet = std::move(unmet), .message = std::move(message)};
}

}  // namespace precept::detail::planning
