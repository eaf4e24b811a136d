#include <precept/engine/planner/ground/comparing.hpp>
#include <precept/rules/model/children.hpp>

#include <algorithm>

namespace precept::detail::planning {

Comparing::Comparing(const Rules& rules) : rules_(rules) {
    // Definitions may use each other in any order.
    for (std::size_t known = SIZE_MAX; known != nodes_.size();) {
        known = nodes_.size();
        for (const Relation& relation : rules.relations)
            if (relation.body >= 0) mark(rules.nodes[relation.body]);
    }
    for (const Action& action : rules.actions)
        for (const int root : {action.precondition, action.effect}) mark(rules.nodes[root]);
    mark(rules.nodes[rules.clauses[0].condition]);
}

bool Comparing::mark(const Node& node) {
    const std::span<const Node> parts = children(rules_, node);
    bool compares = is_comparison(node.op) && parts[0].type == Rules::number_type;
    if (node.op == Op::derived) compares = is_in(rules_.nodes[rules_.relations[node.value].body]);
    for (const Node& part : parts) compares = mark(part) || compares;
    if (compares) nodes_.insert(&node);
    return compares;
}

std::vector<Goal> Comparing::gates(const Node& quantifier) const {
    std::vector<Goal> gates;
    const Node* node = &children(rules_, quantifier).back();
    const auto is_read_in_order = [](const Node& whole) {
        return whole.op == Op::conjunction || whole.op == Op::disjunction || whole.op == Op::negation ||
               whole.op == Op::when;
    };
    while (is_read_in_order(*node)) {
        const std::span<const Node> parts = children(rules_, *node);
        auto part = parts.begin();
        for (; !is_in(*part); ++part) gates.emplace_back(rules_.nodes.data, *part, node->op != Op::disjunction);
        // A comparison in a later part does not wait for the gates of this one.
        if (std::any_of(part + 1, parts.end(), [&](const Node& later) { return is_in(later); })) break;
        node = &*part;
    }
    return gates;
}

}  // namespace precept::detail::planning
