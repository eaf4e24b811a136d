#pragma once

#include <precept/engine/mirror/known/belief.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <algorithm>
#include <optional>

namespace precept::detail {

using Beliefs = Table<Belief>;

constexpr std::optional<Value> believed(const Beliefs& beliefs, const Belief& subject) {
    for (const Belief& belief : beliefs)
        if (belief.has_subject_of(subject)) return belief.value;
    return std::nullopt;
}

/// Proves what holds in every position that bears out some beliefs. It is sound and not complete: it does not argue
/// by cases, and it does not count.
class Reasoner {
public:
    /// Set when some move is known to be possible.
    bool has_move = false;

    /// `beliefs` must outlive this.
    constexpr Reasoner(const Rules& rules, const Beliefs& beliefs, Value mover)
        : rules_(rules), beliefs_(beliefs), words_(rules.position_words), evaluator_(rules, words_.data, mover) {
        for (const Belief& belief : beliefs) {
            if (belief.relation < 0) continue;
            const Relation& relation = rules.relations[belief.relation];
            if (relation.kind == Relation::Kind::function && !relation.timeless)
                plain::write_number(rules, relation, rules.address(relation, belief.arguments), words_, belief.value);
        }
    }

    /// Right about whatever reads only settled terms.
    constexpr plain::Evaluator& evaluator() { return evaluator_; }

    /// Whether a condition is sure to come out as `wanted`.
    constexpr bool proves(const Node& node, bool wanted, Value* frame) {
        if (node.timeless) return evaluator_.holds(node, frame) == wanted;
        switch (ConditionOp(node.op)) {
            case ConditionOp::fact:
            case ConditionOp::derived: {
                const std::optional<Belief> fact = subject(node, frame);
                return fact && (is_outside_types(*fact) ? !wanted : proves(*fact, wanted));
            }
            case ConditionOp::negation:
                return proves(child(node, 0), !wanted, frame);
            case ConditionOp::conjunction:
            case ConditionOp::disjunction:
                return proves_list(node, wanted, frame);
            case ConditionOp::exists:
            case ConditionOp::forall: {
                const bool needs_all = (node.op == Op::forall) == wanted;
                const auto decides = [&] { return proves(child(node, node.value), wanted, frame) != needs_all; };
                return evaluator_.each_binding({node.first, node.value}, -1, frame, decides) != needs_all;
            }
            case ConditionOp::stuck:
                return has_move && !wanted;
            case ConditionOp::can:
                return false;
            case ConditionOp::equal:
            case ConditionOp::less:
            case ConditionOp::less_equal:
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                return are_settled(node, node.count, frame) && evaluator_.holds(node, frame) == wanted;
        }
        misplaced(node.op);
    }

    /// The same for a fact whose arguments are of their types.
    constexpr bool proves(const Belief& fact, bool wanted) {
        if (const std::optional<Value> truth = believed(beliefs_, fact)) return (*truth != 0) == wanted;
        const Relation& relation = rules_.relations[fact.relation];
        if (relation.kind == Relation::Kind::derived) {
            plain::Frame inner;
            for (int i = 0; i < relation.arguments.count; ++i) inner[i] = fact.arguments[i];
            return (relation.cycle < 0 || relation.timeless) && proves(rules_.nodes[relation.body], wanted, inner);
        }
        const std::int64_t address = rules_.address(relation, fact.arguments);
        return relation.timeless && ((rules_.timeless[address / 64] >> address % 64 & 1) != 0) == wanted;
    }

    /// Whether the beliefs fix a term's value.
    constexpr bool is_settled(const Node& term, Value* frame) {
        if (term.timeless) return true;
        if (has_trait(term.op, Operation::bare | Operation::calculated)) return are_settled(term, term.count, frame);
        if (term.op != Op::function) return false;
        const std::optional<Belief> function = subject(term, frame);
        return function && (rules_.relations[term.value].timeless || believed(beliefs_, *function));
    }

    /// The fact or function that a node names, if its arguments are settled.
    constexpr std::optional<Belief> subject(const Node& node, Value* frame) {
        const int count = rules_.relations[node.value].arguments.count;
        if (count > Belief::max_arguments || !are_settled(node, count, frame)) return std::nullopt;
        Belief named = {node.value};
        for (int i = 0; i < count; ++i) named.arguments[i] = evaluator_.value(child(node, i), frame);
        return named;
    }

    constexpr const Node& child(const Node& node, int n) const { return rules_.nodes[node.first + n]; }

private:
    constexpr bool proves_list(const Node& node, bool wanted, Value* frame) {
        const bool needs_all = (node.op == Op::conjunction) == wanted;
        for (int i = 0; i < node.count; ++i) {
            if (proves(child(node, i), wanted, frame) != needs_all) return !needs_all;
        }
        return needs_all;
    }

    constexpr bool are_settled(const Node& node, int children, Value* frame) {
        for (int i = 0; i < children; ++i)
            if (!is_settled(child(node, i), frame)) return false;
        return true;
    }

    constexpr bool is_outside_types(const Belief& fact) const {
        const Range arguments = rules_.relations[fact.relation].arguments;
        for (int i = 0; i < arguments.count; ++i)
            if (rules_.place(rules_.arguments[arguments.first + i].type, fact.arguments[i]) < 0) return true;
        return false;
    }

    const Rules& rules_;
    const Beliefs& beliefs_;
    Table<Word> words_;  // the believed values of functions, and nothing else
    plain::Evaluator evaluator_;
};

}  // namespace precept::detail
