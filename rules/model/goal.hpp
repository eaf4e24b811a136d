// Conditions in negation normal form. Every back end reads them through this, and so meets no `not`: only lists that
// need all of their parts or any one, quantifiers that need every binding or some witness, and atoms.
#pragma once

#include <precept/rules/model/node.hpp>

namespace precept::detail {

/// A condition that is no negation, and how it is to come out.
struct Goal {
    const Node* node = nullptr;
    bool wanted = true;

    constexpr Goal() = default;

    /// `nodes` is Rules::nodes.
    constexpr Goal(const Node* nodes, const Node& condition, bool truth = true) : node(&condition), wanted(truth) {
        for (; node->op == Op::negation; wanted = !wanted) node = nodes + node->first;
    }

    constexpr Goal opposite() const {
        Goal other = *this;
        other.wanted = !wanted;
        return other;
    }

    constexpr bool is_list() const { return node->op == Op::conjunction || node->op == Op::disjunction; }
    constexpr bool needs_all() const { return node->op == (wanted ? Op::conjunction : Op::disjunction); }
    constexpr bool needs_any() const { return node->op == (wanted ? Op::disjunction : Op::conjunction); }
    constexpr bool needs_every_binding() const { return node->op == (wanted ? Op::forall : Op::exists); }
    constexpr bool needs_witness() const { return node->op == (wanted ? Op::exists : Op::forall); }

    /// What a list asks of its `n`th part.
    constexpr Goal part(const Node* nodes, int n) const { return {nodes, nodes[node->first + n], wanted}; }

    /// What a quantifier asks of a binding.
    constexpr Goal body(const Node* nodes) const { return part(nodes, node->value); }

    /// A quantifier's variables, in Rules::nodes.
    constexpr Range variables() const { return {node->first, node->value}; }
};

}  // namespace precept::detail
