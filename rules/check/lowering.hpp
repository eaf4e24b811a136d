// Rewrites each derived operation in terms of the core, so that no back end need know of it, and folds constants.
#pragma once

#include <precept/rules/check/context.hpp>
#include <precept/rules/plain/arithmetic.hpp>

#include <initializer_list>

namespace precept::detail::checking {

constexpr Node constant(int form, Value value, int type) {
    return {.op = Op::constant, .value = value, .type = type, .form = form};
}

/// A calculation, or its value if its children are all constants and it has one.
constexpr Node folded(Context& c, const Node& node) {
    bool constants = true;
    for (int i = 0; i < node.count; ++i) {
        if (c.child(node, i).type < 0) return {};
        constants = constants && c.child(node, i).op == Op::constant && c.child(node, i).value != no_value;
    }
    // A cell's index is not known until the holes have been cut.
    if (!constants || node.op == Op::index || c.dialect.has_fractions) return node;
    long long value = c.child(node, 0).value;
    for (int i = 1; i == 1 || i < node.count; ++i) {
        const Value operand = i < node.count ? c.child(node, i).value : 0;
        value = plain::calculate_unbounded(c.rules, node.op, value, operand);
        if (value == no_value && (operand == 0 || node.op == Op::cell)) return node;
        if (value < -max_number || value > max_number)
            return c.fail(node.form, {"this number is too large: the limit is ", max_number});
    }
    c.rules.nodes.size = node.first;
    return constant(node.form, static_cast<Value>(value), node.type);
}

/// Makes nodes that nobody wrote. Messages about them point at `form`.
struct Builder {
    Context& c;
    int form;

    constexpr Node number(Value value) const { return constant(form, value, Rules::number_type); }

    constexpr Node make(Op op, std::initializer_list<Node> children, int type = -1) const {
        const Node node = c.open(op, form, static_cast<int>(children.size()), 0, type);
        for (int i = 0; i < node.count; ++i) c.set(node.first + i, children.begin()[i]);
        return has_trait(op, Operation::calculated) ? folded(c, node) : node;
    }
};

/// Builds the nodes that stand for one derived operation.
struct Lowering : Builder {
    const Node& written;

    constexpr Node meaning() const {
        switch (DerivedOp(written.op)) {
            case DerivedOp::opponent:
                return make(Op::next, {make(Op::mover, {}, Rules::player_type)}, Rules::player_type);
            case DerivedOp::negative:
                return minus(argument(0));
            case DerivedOp::implication:
                return make(Op::disjunction, {make(Op::negation, {argument(0)}), argument(1)});
            case DerivedOp::greater:
                return make(Op::less, {argument(1), argument(0)});
            case DerivedOp::greater_equal:
                return make(Op::less_equal, {argument(1), argument(0)});
            case DerivedOp::decrease: {
                const Node increase = copy_as(Op::increase);
                c.set(increase.first + increase.count - 1, minus(argument(written.count - 1)));
                return increase;
            }
            case DerivedOp::scale_up:
                return scaling(Op::multiply);
            case DerivedOp::scale_down:
                return scaling(Op::divide);
            case DerivedOp::diagram:
                return {.op = Op::effects, .first = written.first, .count = written.count, .form = written.form};
        }
        misplaced(written.op);
    }

private:
    constexpr Node argument(int n) const { return c.child(written, n); }

    /// Another operation with the same value and arguments.
    constexpr Node copy_as(Op op) const {
        const Node node = c.open(op, written.form, written.count, written.value);
        for (int i = 0; i < node.count; ++i) c.set(node.first + i, argument(i));
        return node;
    }

    constexpr Node scaling(Op by) const {
        Node old = copy_as(Op::function);
        old.count -= 1;
        old.type = c.rules.relations.data[written.value].value_type;
        const Node assignment = copy_as(Op::assign);
        c.set(assignment.first + old.count, make(by, {old, argument(old.count)}, Rules::number_type));
        return assignment;
    }

    constexpr Node minus(const Node& term) const { return make(Op::subtract, {number(0), term}, Rules::number_type); }
};

/// A checked node as the back ends will see it.
constexpr Node lowered(Context& c, const Node& node) {
    const Operation& row = operation(node.op);
    if (!row.is(Operation::lowered)) return row.is(Operation::calculated) ? folded(c, node) : node;
    const int written = c.rules.nodes.push(node);
    Node meaning = Lowering{{c, node.form}, node}.meaning();
    if (meaning.op != Op::constant) meaning.written = written;
    return meaning;
}

}  // namespace precept::detail::checking
