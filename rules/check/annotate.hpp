#pragma once

#include <precept/rules/check/builtins.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail::checking {

/// Whether a node's `value` is a relation.
constexpr bool names_relation(Op op) {
    return op == Op::fact || op == Op::derived || op == Op::function || (op >= Op::add_fact && op <= Op::decrease);
}

/// Whether a node depends on the state of play, or changes it, whatever its children are.
constexpr bool is_of_play(Op op) {
    return op == Op::mover || op == Op::opponent || op == Op::repeats || op == Op::quiet_plies || op == Op::can ||
           op == Op::stuck || (op >= Op::turn && op <= Op::progress) || op >= Op::fen_board;
}

/// Fills in Node::free and Node::timeless for the nodes from `first` on. Children follow their parents, so one pass
/// backwards will do.
constexpr void annotate(Rules& rules, int first) {
    Node* const nodes = rules.nodes.data;
    for (int i = rules.nodes.size - 1; i >= first; --i) {
        Node& node = nodes[i];
        if (node.op <= Op::variable) {
            node.timeless = true;
            node.free = node.op == Op::variable ? std::uint64_t{1} << node.value : 0;
            continue;
        }
        bool timeless = names_relation(node.op) ? rules.relations.data[node.value].timeless : !is_of_play(node.op);
        std::uint64_t free = 0;
        for (const Node* child = nodes + node.first; child != nodes + node.first + node.count; ++child) {
            timeless = timeless && child->timeless;
            free |= child->free;
        }
        if (binds(node.op))
            for (int n = 0; n < node.value; ++n) free &= ~nodes[node.first + n].free;
        node.timeless = timeless;
        node.free = free;
    }
}

}  // namespace precept::detail::checking
