#pragma once

#include <precept/rules/model/rules.hpp>

namespace precept::detail::checking {

/// Fills in Node::free and Node::timeless from the node's children. With `deep` it does theirs first.
constexpr void annotate_node(Rules& rules, Node& node, bool deep) {
    const unsigned traits = operations[static_cast<int>(node.op)].traits;
    bool timeless = (traits & Operation::of_relation) != 0 ? rules.relations.data[node.value].timeless
                                                           : (traits & Operation::of_play) == 0;
    std::uint64_t free = node.op == Op::variable ? std::uint64_t{1} << node.value : 0;
    Node* const children = rules.nodes.data + node.first;
    for (Node* child = children; child != children + node.count; ++child) {
        if (deep) annotate_node(rules, *child, true);
        timeless = timeless && child->timeless;
        free |= child->free;
    }
    if ((traits & Operation::binder) != 0)
        for (int n = 0; n < node.value; ++n) free &= ~children[n].free;
    node.timeless = timeless;
    node.free = free;
}

/// Annotates the nodes from `first` on. Nearly all children follow their parents, so it goes backwards.
constexpr void annotate(Rules& rules, int first) {
    for (int i = rules.nodes.size - 1; i >= first; --i)
        annotate_node(rules, rules.nodes.data[i], rules.nodes.data[i].first < i);
}

}  // namespace precept::detail::checking
