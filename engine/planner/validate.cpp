#include <precept/engine/planner/ground/costs.hpp>
#include <precept/engine/planner/validate.hpp>
#include <precept/engine/planner/validate/steps.hpp>
#include <precept/engine/planner/validate/world.hpp>
#include <precept/engine/support/files.hpp>

#include <fmt/core.h>

namespace precept {
namespace detail::planning {
namespace {

/// `a`, `a and b`, `a, b, c, d, e and 7 more`.
std::string listed(const std::vector<std::string>& parts) {
    constexpr std::size_t most_shown = 5;
    const std::size_t shown = std::min(parts.size(), most_shown);
    std::string text = parts[0];
    for (std::size_t i = 1; i < shown; ++i) (text += i + 1 == parts.size() ? " and " : ", ") += parts[i];
    return shown == parts.size() ? text : fmt::format("{} and {} more", text, parts.size() - shown);
}

std::string needs_text(const std::vector<std::string>& unmet) {
    return fmt::format("needs {}, which {} not hold", listed(unmet), unmet.size() == 1 ? "does" : "do");
}

class Validator {
public:
    Validator(const Rules& rules, Account& account, Validation& result)
        : rules_(rules), world_(rules), costs_(rules, account), result_(result) {}

    /// Returns whether the step applies.
    bool take(const Step& step) {
        std::optional<Flaw> first_flaw;
        for (const int action : step.actions) {
            const std::optional<Flaw> flaw = flaw_in(action, step.arguments);
            if (!flaw) {
                world_.apply(rules_.actions[action].effect, step.arguments);
                result_.cost += *costs_.of(action, step.arguments.data());
                ++result_.steps;
                return true;
            }
            if (!first_flaw) first_flaw = flaw;
        }
        Tuple tuple = {rules_.relations.size + step.actions[0]};
        tuple.insert(tuple.end(), step.arguments.begin(), step.arguments.end());
        Flaw& flaw = result_.flaw.emplace(*first_flaw);
        flaw.step = result_.steps + 1;
        flaw.line = step.line;
        flaw.action = tuple_text(rules_, tuple);
        flaw.message = printable(fmt::format("step {}, {}, {}", *flaw.step, flaw.action, flaw.message));
        return false;
    }

    void check_goal() {
        const std::vector<std::string> unmet = world_.unmet(rules_.clauses[0].condition);
        if (unmet.empty()) return;
        const std::string when =
            result_.steps == 0 ? "at the start" : fmt::format("after step {}, the last", result_.steps);
        result_.flaw = {.unmet = unmet, .message = printable(fmt::format("the goal {} {}", needs_text(unmet), when))};
    }

private:
    /// Its message goes on from the step's name.
    std::optional<Flaw> flaw_in(int index, const std::vector<Value>& arguments) {
        const Action& action = rules_.actions[index];
        for (int i = 0; i < action.parameters.count; ++i) {
            const Node& parameter = rules_.nodes[action.parameters.first + i];
            if (rules_.place(parameter.type, arguments[i]) >= 0) continue;
            const std::string_view type = rules_.text(rules_.types[parameter.type].name);
            return Flaw{.message = fmt::format("gives {} for {}, which must be of {}{}",
                                               rules_.text(rules_.objects[arguments[i]]), rules_.text(parameter.name),
                                               type.empty() ? "another type" : "type ", type)};
        }
        if (const std::vector<std::string> unmet = world_.unmet(action.precondition, arguments); !unmet.empty())
            return Flaw{.unmet = unmet, .message = needs_text(unmet)};
        if (!costs_.of(index, arguments.data()))
            return Flaw{.message = fmt::format("costs {}, which has no value", tuple_text(rules_, costs_.missing()))};
        return std::nullopt;
    }

    const Rules& rules_;
    World world_;
    Costs costs_;
    Validation& result_;
};

}  // namespace
}  // namespace detail::planning

Validation validate(const Task& task, std::string_view plan, const ValidateOptions& options, const Limits& limits) {
    const std::string& source = options.source;
    using namespace detail::planning;
    const detail::Rules& rules = detail::rules_of(task);
    detail::Budget budget(limits);
    Validation result;
    result.stop = detail::until_halted(budget, [&] {
        Account account(budget);
        account.charge(16 * plan.size());  // about what its steps take once they are read
        const std::vector<Step> steps =
            look_up_steps(rules, read_plan(detail::decode_text(plan, source), source), source);
        Validator validator(rules, account, result);
        for (const Step& step : steps) {
            if (budget.spent()) throw detail::Halted{};
            if (!validator.take(step)) return;
        }
        validator.check_goal();
    });
    return result;
}

}  // namespace precept
