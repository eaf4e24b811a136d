#include <precept/engine/io/files/files.hpp>
#include <precept/engine/planner/validate/steps.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/model/suggest.hpp>

#include <fmt/format.h>

#include <map>

namespace precept::detail::planning {
namespace {

using NumbersByName = std::map<std::string_view, std::vector<int>>;

const std::vector<int>& look_up(const NumbersByName& names, const PlanWord& word, std::string_view kind,
                                const std::string& source) {
    if (const auto found = names.find(word.text); found != names.end()) return found->second;
    Suggestion suggestion{word.text};
    for (const auto& [name, numbers] : names) suggestion.consider(name);
    const std::string hint = suggestion.best.empty() ? "" : fmt::format("; did you mean {}?", quote(suggestion.best));
    refuse_plan(source, word, fmt::format("the task has no {} {}{}", kind, quote(word.text), hint));
}

std::string signatures_of(const Rules& rules, const std::vector<int>& actions) {
    std::vector<std::string> signatures;
    for (const int index : actions) {
        const Action& action = rules.actions[index];
        std::string text = "(" + std::string(rules.text(action.name));
        for (const Node& parameter : parameters(rules, action)) (text += ' ') += rules.text(parameter.name);
        text = printable(text += ')');
        if (std::find(signatures.begin(), signatures.end(), text) == signatures.end()) signatures.push_back(text);
    }
    return listed(signatures, "or");
}

}  // namespace

std::vector<PlanStep> read_steps(const Rules& rules, std::string_view text, const std::string& source) {
    NumbersByName actions;
    NumbersByName objects;
    for (int action = 0; action < rules.actions.size; ++action)
        actions[rules.text(rules.actions[action].name)].push_back(action);
    for (int n = 0; n < rules.types[Rules::object_type].size; ++n) {
        const Value object = rules.member(Rules::object_type, n);
        objects[rules.text(rules.objects[object])].push_back(object);
    }

    const auto is_name = [&](std::string_view word) { return actions.contains(word) || objects.contains(word); };
    std::vector<PlanStep> steps;
    for (const auto& [words, time] : read_plan(text, source, is_name)) {
        const std::vector<int>& named = look_up(actions, words[0], "action", source);
        const int given = static_cast<int>(words.size()) - 1;
        PlanStep& step = steps.emplace_back(PlanStep{words[0].line, time, named, {}});
        std::erase_if(step.actions, [&](int action) { return rules.actions[action].parameters.count != given; });
        if (step.actions.empty())
            refuse_plan(source, words[0],
                        fmt::format("expected {}, but this step has {} argument{}", signatures_of(rules, named), given,
                                    given == 1 ? "" : "s"));
        for (int i = 1; i <= given; ++i) step.arguments.push_back(look_up(objects, words[i], "object", source)[0]);
    }
    return steps;
}

}  // namespace precept::detail::planning
