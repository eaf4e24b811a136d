#pragma once

#include <precept/rules/model/algorithms.hpp>
#include <precept/rules/model/move.hpp>
#include <precept/rules/plain/limits.hpp>
#include <precept/rules/plain/names.hpp>
#include <precept/rules/plain/narrowing.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// One fact added or deleted, or one number changed.
struct Change {
    Op op = Op::add_fact;  // add_fact, delete_fact, assign or increase
    int relation = 0;
    std::int64_t address = 0;
    Value value = 0;
};

/// All that an effect does, as read from the old position.
struct Changes {
    Table<Change> list;
    Value turn = no_value;  // whom it gives the turn to, if anyone
    bool progress = false;
    Binding then = {};  // the step that it starts, if any, and its first arguments
    Text fault = {};    // the first rules error in it, if there is one

    template <class... Parts>
    constexpr void fail(const Parts&... parts) {
        if (fault.empty()) (fault << ... << parts);
    }
};

constexpr Word number_mask(const Relation& function) {
    return function.width >= 64 ? ~Word{0} : (Word{1} << function.width) - 1;
}

template <class Memory>
constexpr Value read_number(const Rules& rules, const Relation& function, std::int64_t address, Memory&& memory) {
    const auto stored = static_cast<long long>(memory[address / 64] >> address % 64 & number_mask(function));
    return static_cast<Value>(stored + rules.types.data[function.value_type].low);
}

/// `value` must be a member of the function's type.
template <class Memory>
constexpr void write_number(const Rules& rules, const Relation& function, std::int64_t address, Memory&& memory,
                            Value value) {
    const auto stored = static_cast<Word>(static_cast<long long>(value) - rules.types.data[function.value_type].low);
    const Word others = memory[address / 64] & ~(number_mask(function) << address % 64);
    memory[address / 64] = others | stored << address % 64;
}

template <class Evaluator>
constexpr void collect_change(Evaluator& evaluator, const Node& node, Value* frame, Changes& changes) {
    const Rules& rules = evaluator.rules;
    const Relation& relation = rules.relations.data[node.value];
    const std::int64_t address = evaluator.address_of(node, frame);
    if (address < 0) {
        if (node.op == Op::delete_fact) return;
        Frame arguments;
        for (int i = 0; i < relation.arguments.count; ++i) arguments[i] = evaluator.value(node.first + i, frame);
        return changes.fail("an effect sets ", view(fact_name(rules, node.value, arguments)),
                            ", which has an argument outside its type");
    }
    const Value value =
        relation.kind == Relation::Kind::function ? evaluator.value(node.first + node.count - 1, frame) : 0;
    if (value == no_value)
        return changes.fail("an effect changes ", rules.text(relation.name), " by a term that has no value");
    if (changes.list.size == max_changes) rules_error("an effect makes more than ", max_changes, " changes");
    changes.list.push({node.op, node.value, address, value});
}

template <class Evaluator>
constexpr void collect_then(Evaluator& evaluator, const Node& node, Value* frame, Changes& changes) {
    Binding step;
    step.push(node.value);
    for (int i = 0; i < node.count; ++i) step.push(evaluator.value(node.first + i, frame));
    if (!changes.then.empty() && changes.then != step)
        changes.fail("one effect starts two steps, the second being ",
                     evaluator.rules.text(evaluator.rules.actions[node.value].name));
    changes.then = step;
}

template <class Evaluator>
constexpr void collect(Evaluator& evaluator, const Node& node, Value* frame, Changes& changes) {
    const Node* children = evaluator.nodes + node.first;
    switch (EffectOp(node.op)) {
        case EffectOp::effects:
            for (int i = 0; i < node.count; ++i) collect(evaluator, children[i], frame, changes);
            return;
        case EffectOp::when:
            if (evaluator.holds(*children, frame)) collect(evaluator, children[1], frame, changes);
            return;
        case EffectOp::for_each: {
            // Only bindings that do something are visited: a `when` must hold, and so must a fact that is deleted.
            const Node* body = children + node.value;
            Node deleted = *body;
            deleted.op = Op::fact;
            const bool is_guarded = body->op == Op::when;
            const Node* guard = is_guarded                    ? evaluator.nodes + body->first
                                : body->op == Op::delete_fact ? &deleted
                                                              : nullptr;
            evaluator.search({node.first, node.value}, guard, true, frame, [&] {
                collect(evaluator, is_guarded ? guard[1] : *body, frame, changes);
                return false;
            });
            return;
        }
        case EffectOp::turn: {
            const Value player = evaluator.value(*children, frame);
            if (player < 0 || player >= evaluator.rules.players) changes.fail("an effect gives the turn to no player");
            if (changes.turn != no_value && changes.turn != player)
                changes.fail("an effect gives the turn to two players");
            changes.turn = player;
            return;
        }
        case EffectOp::then:
            return collect_then(evaluator, node, frame, changes);
        case EffectOp::progress:
            changes.progress = true;
            return;
        case EffectOp::add_fact:
        case EffectOp::delete_fact:
        case EffectOp::assign:
        case EffectOp::increase:
            return collect_change(evaluator, node, frame, changes);
    }
    misplaced(node.op);
}

/// What an effect would do in the evaluator's position, or what is wrong with it. An action without one has -1.
template <class Evaluator>
constexpr Changes changes_or_fault(Evaluator& evaluator, int effect, Value* frame) {
    Changes changes;
    changes.list.reserve(8);
    if (effect >= 0) collect(evaluator, evaluator.nodes[effect], frame, changes);
    return changes;
}

/// The same, but a fault is thrown.
template <class Evaluator>
constexpr Changes changes_of(Evaluator& evaluator, int effect, Value* frame) {
    Changes changes = changes_or_fault(evaluator, effect, frame);
    if (changes.fault.size > 0) rules_error(view(changes.fault));
    return changes;
}

/// Makes the changes to numbers. Increases of one number add up; an assignment admits no other value.
template <class Memory>
constexpr void apply_numbers(const Rules& rules, Table<Change>& changes, Memory& memory, Text& fault) {
    sort_table(changes, [](const Change& a, const Change& b) { return a.address < b.address; });
    for (int i = 0; i < changes.size;) {
        const Change& first = changes[i];
        const Relation& function = rules.relations[first.relation];
        long long value = first.op == Op::assign ? first.value : read_number(rules, function, first.address, memory);
        for (; i < changes.size && changes[i].address == first.address; ++i) {
            const Change& change = changes[i];
            if ((change.op == Op::assign) != (first.op == Op::assign) ||
                (change.op == Op::assign && change.value != value)) {
                fault << "an effect gives " << rules.text(function.name) << " two values at once";
                return;
            }
            if (change.op == Op::increase) value += change.value;
        }
        const auto result = static_cast<Value>(value);
        if (result != value || rules.place(function.value_type, result) < 0) {
            fault << "an effect takes " << rules.text(function.name) << " out of its range";
            if (result == value) write_value(fault << ", to ", rules, function.value_type, result);
            return;
        }
        write_number(rules, function, first.address, memory, result);
    }
}

/// Makes the changes to facts and numbers, deletes before adds. The turn is left alone. A rules error is written to
/// `fault`, which must be empty, and leaves the memory half changed.
template <class Memory>
constexpr void apply(const Rules& rules, const Changes& changes, Memory&& memory, Text& fault) {
    Table<Change> numbers;
    const Change* const end = changes.list.data + changes.list.size;
    for (const Change* change = changes.list.data; change != end; ++change)
        if (change->op == Op::delete_fact) memory[change->address / 64] &= ~(Word{1} << change->address % 64);
    for (const Change* change = changes.list.data; change != end; ++change) {
        if (change->op == Op::add_fact) memory[change->address / 64] |= Word{1} << change->address % 64;
        if (change->op == Op::assign || change->op == Op::increase) numbers.push(*change);
    }
    if (numbers.size > 0) apply_numbers(rules, numbers, memory, fault);
}

/// The same, but a rules error is thrown.
template <class Memory>
constexpr void apply(const Rules& rules, const Changes& changes, Memory&& memory) {
    Text fault;
    plain::apply(rules, changes, memory, fault);
    if (fault.size > 0) rules_error(view(fault));
}

}  // namespace precept::detail::plain
