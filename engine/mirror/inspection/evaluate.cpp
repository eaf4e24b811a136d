#include <precept/engine/mirror/inspection/evaluate.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <algorithm>
#include <set>

namespace precept {
namespace detail {
namespace {

constexpr std::size_t max_bound_values = 1'000'000;

/// In ascending order.
std::vector<std::vector<Value>> satisfying_values(const Checked& checked, const Word* position) {
    const int count = checked.query.variables.count;
    std::vector<std::vector<Value>> found;
    plain::Evaluator evaluator(checked.rules, position, plain::turn_of(position));
    plain::Frame frame;
    evaluator.each_binding(checked.query.variables, checked.query.condition, frame, [&] {
        found.emplace_back(frame, frame + count);
        if (found.size() * count > max_bound_values)
            throw InputError("the condition holds in too many ways to list; bind some variables with exists");
        return false;
    });
    std::sort(found.begin(), found.end());
    return found;
}

}  // namespace
}  // namespace detail

Evaluation evaluate(const Position& position, std::string_view condition) {
    using namespace detail;
    const Checked checked = check_condition(position.game(), condition);
    const Rules& rules = checked.rules;
    const std::span<const Node> variables = nodes_in(rules, checked.query.variables);
    Evaluation evaluation;
    for (const Node& variable : variables) evaluation.variables.emplace_back(rules.text(variable.name));
    std::set<std::string> cells;
    for (const std::vector<Value>& values : satisfying_values(checked, words_of(position).data())) {
        std::vector<std::string>& names = evaluation.bindings.emplace_back();
        for (const Node& variable : variables) {
            names.emplace_back(view(plain::value_name(rules, variable.type, values[variable.value])));
            if (variable.type == Rules::cell_type) cells.insert(names.back());
        }
    }
    for (const Layout::Cell& cell : position.game().layout().cells)
        if (cells.contains(cell.name)) evaluation.cells.push_back(cell.name);
    return evaluation;
}

}  // namespace precept
