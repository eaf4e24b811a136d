#pragma once

#include <precept/rules/plain/names.hpp>
#include <precept/rules/plain/window.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// The values of the variables in scope, by slot.
using Frame = Value[max_variables];

/// A set of slots, a bit each.
using Slots = std::uint64_t;

/// Narrowing gives up on facts that lie in more planes than this.
inline constexpr int max_planes = 64;

/// The variable whose values are sought, among others that have none yet.
struct Unknown {
    Value* frame;
    Slots open;  // the slots without a value, this variable's among them
    int slot;
};

/// Finds which values of a variable are worth trying, 64 at a time: bit `i` stands for `base + i`.
///
/// This only saves time. It may keep a value that fails, because each is tested afterwards, but never drops one that
/// succeeds.
template <class Evaluator>
struct Narrowing {
    Evaluator& evaluator;
    Value base;            // as in a Window
    bool lenient = false;  // skip any conjunct that would leave nothing, which finds near misses
    int depth = 0;

    /// Those of `values` for which a condition might come out as `wanted`.
    constexpr Word keep(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        if ((node.free & unknown.open) == 0) return evaluator.holds(node, unknown.frame) == wanted ? values : 0;
        if ((node.free >> unknown.slot & 1) == 0) return values;
        const Node* children = evaluator.nodes + node.first;
        switch (ConditionOp(node.op)) {
            case ConditionOp::fact:
                return by_fact(values, node, wanted, unknown);
            case ConditionOp::derived:
                return by_definition(values, node, wanted, unknown);
            case ConditionOp::negation:
                return keep(values, *children, !wanted, unknown);
            case ConditionOp::conjunction:
            case ConditionOp::disjunction:
                return (node.op == Op::conjunction) == wanted ? by_all(values, node, wanted, unknown)
                                                              : by_any(values, node, wanted, unknown);
            case ConditionOp::exists:
            case ConditionOp::forall: {
                if ((node.op == Op::exists) != wanted) return values;
                const Slots open = unknown.open | slots_of(evaluator.rules, {node.first, node.value});
                return keep(values, children[node.value], wanted, {unknown.frame, open, unknown.slot});
            }
            case ConditionOp::equal:
                return wanted ? values & by_equality(children, unknown) : values;
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                return wanted ? values & by_geometry(node, unknown) : values;
            case ConditionOp::less:
            case ConditionOp::less_equal:
            case ConditionOp::can:
            case ConditionOp::stuck:
                return values;
        }
        misplaced(node.op);
    }

private:
    /// Narrowing gives up on definitions nested deeper than this.
    static constexpr int max_definitions = 6;

    constexpr Word by_all(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        for (int i = 0; i < node.count && values != 0; ++i) {
            const Node& part = evaluator.nodes[node.first + i];
            if (lenient && (part.free >> unknown.slot & 1) == 0) continue;
            const Word kept = keep(values, part, wanted, unknown);
            if (kept != 0 || !lenient) values = kept;
        }
        return values;
    }

    constexpr Word by_any(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        Word kept = 0;
        for (int i = 0; i < node.count && kept != values; ++i) {
            kept |= keep(values, evaluator.nodes[node.first + i], wanted, unknown);
        }
        return kept;
    }

    constexpr Word by_equality(const Node* sides, const Unknown& unknown) {
        for (int i = 0; i < 2; ++i) {
            if (sides[i].op == Op::variable && sides[i].value == unknown.slot &&
                (sides[1 - i].free & unknown.open) == 0)
                return Window{evaluator.rules, base}.bit(evaluator.value(sides[1 - i], unknown.frame));
        }
        return Window::everything;
    }

    constexpr Word by_fact(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        const Rules& rules = evaluator.rules;
        const Relation& relation = rules.relations.data[node.value];
        const Node* term = evaluator.nodes + node.first;
        const Argument* arguments = rules.arguments.data + relation.arguments.first;
        std::int64_t address = relation.address;
        int sought = -1;
        int varied = -1;  // one other argument may be open too
        for (int i = 0; i < node.count; ++i, ++term) {
            if ((term->free & unknown.open) == 0) {
                const int place = rules.place(arguments[i].type, evaluator.value(*term, unknown.frame));
                if (place < 0) return wanted ? 0 : values;
                address += place * arguments[i].stride;
            } else if (sought < 0 && term->op == Op::variable && term->value == unknown.slot) {
                sought = i;
            } else if (varied < 0 && wanted) {
                varied = i;
            } else {
                return values;
            }
        }
        if (sought < 0 || (varied >= 0 && sought != relation.plane_argument)) return values;
        if (varied >= 0) return values & any_plane(relation, address + base, arguments[varied]);
        const Word holding = sought == relation.plane_argument ? evaluator.word_at(relation, address + base)
                                                               : gather(values, relation, address, arguments[sought]);
        return values & (wanted ? holding : ~holding);
    }

    /// The cells that are in some plane along one argument.
    constexpr Word any_plane(const Relation& relation, std::int64_t address, const Argument& along) const {
        const Type& type = evaluator.rules.types.data[along.type];
        if (type.size > max_planes || type.sort == Sort::cell) return Window::everything;
        Word any = 0;
        for (int place = 0; place < type.size; ++place)
            any |= evaluator.word_at(relation, address + place * along.stride);
        return any;
    }

    /// Those of `values` that make a fact hold as one of its arguments.
    constexpr Word gather(Word values, const Relation& relation, std::int64_t address, const Argument& along) const {
        Word holding = 0;
        for (; values != 0; values &= values - 1) {
            const int place = evaluator.rules.place(along.type, base + __builtin_ctzll(values));
            const std::int64_t at = address + place * along.stride;
            if (place >= 0 && (evaluator.word_at(relation, at) >> at % 64 & 1) != 0) holding |= values & -values;
        }
        return holding;
    }

    constexpr Word by_definition(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        const Relation& relation = evaluator.rules.relations.data[node.value];
        if (relation.cycle >= 0 || depth == max_definitions) return values;
        Frame frame;
        Unknown inner = {frame, 0, -1};
        for (int i = 0; i < node.count; ++i) {
            const Node& term = evaluator.nodes[node.first + i];
            const int type = evaluator.rules.arguments.data[relation.arguments.first + i].type;
            if ((term.free & unknown.open) == 0) {
                frame[i] = evaluator.value(term, unknown.frame);
                if (evaluator.rules.place(type, frame[i]) < 0) return wanted ? 0 : values;
                continue;
            }
            // An argument that can leave its type makes the fact false whatever the definition says.
            if (!wanted && (term.op != Op::variable || term.type != type)) return values;
            inner.open |= Slots{1} << i;
            if (term.op == Op::variable && term.value == unknown.slot) inner.slot = i;
        }
        if (inner.slot < 0) return values;
        ++depth;
        values = keep(values, evaluator.nodes[relation.body], wanted, inner);
        --depth;
        return values;
    }

    constexpr Word by_geometry(const Node& node, const Unknown& unknown) {
        Value known[4];  // no_value where open
        int sought = -1;
        for (int i = 0; i < node.count; ++i) {
            const Node& term = evaluator.nodes[node.first + i];
            if (term.op == Op::variable && term.value == unknown.slot) sought = i;
            const bool is_open = (term.free & unknown.open) != 0;
            known[i] = is_open ? no_value : term.op == Op::constant ? term.value : evaluator.value(term, unknown.frame);
            if (!is_open && known[i] == no_value) return 0;
        }
        return Window{evaluator.rules, base}.completing(node.op, known, node.count, sought);
    }
};

}  // namespace precept::detail::plain
