#include <precept/engine/planner/ground/metric.hpp>
#include <precept/rules/model/children.hpp>

#include <algorithm>

namespace precept::detail::planning {
namespace {

bool is_linear(const Rules& rules, const Node& term) {
    const std::span<const Node> parts = children(rules, term);
    const auto varying = std::ranges::count(parts, false, &Node::timeless);
    if ((term.op == Op::multiply && varying > 1) || (term.op == Op::divide && !parts[1].timeless)) return false;
    return std::ranges::all_of(parts, [&](const Node& part) { return is_linear(rules, part); });
}

void strike_out_uses(const Rules& rules, const Node& node, std::vector<bool>& is_tally) {
    if (node.op == Op::function || node.op == Op::assign) is_tally[node.value] = false;
    for (const Node& part : children(rules, node)) strike_out_uses(rules, part, is_tally);
}

}  // namespace

std::vector<bool> tallies(const Rules& rules) {
    std::vector<bool> is_tally(rules.relations.size, true);
    const auto strike_out = [&](int node) { strike_out_uses(rules, rules.nodes[node], is_tally); };
    for (const Action& action : rules.actions) {
        strike_out(action.precondition);
        strike_out(action.effect);
    }
    for (const Relation& relation : rules.relations)
        if (relation.body >= 0) strike_out(relation.body);
    strike_out(rules.clauses[0].condition);
    if (rules.metric >= 0 && !is_linear(rules, rules.nodes[rules.metric])) strike_out(rules.metric);
    return is_tally;
}

}  // namespace precept::detail::planning
