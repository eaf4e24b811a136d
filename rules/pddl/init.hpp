#pragma once

#include <precept/rules/check/effects.hpp>

#include <algorithm>

/// A planning task's `:init` describes a state, so unlike an effect it must not contradict itself.
namespace precept::detail::checking {

/// Orders entries by the fact or number that they are about: negative, zero or positive.
constexpr int compare_subjects(const Context& c, const Node& one, const Node& other) {
    if (one.value != other.value) return one.value - other.value;
    for (int i = 0; i < c.rules.relations.data[one.value].arguments.count; ++i)
        if (const int difference = c.child(one, i).value - c.child(other, i).value; difference != 0) return difference;
    return 0;
}

constexpr Text subject_text(const Context& c, const Node& entry) {
    const Relation& relation = c.rules.relations.data[entry.value];
    Text text;
    text << '(' << c.rules.text(relation.name);
    for (int i = 0; i < relation.arguments.count; ++i) text << ' ' << c.text(c.child(entry, i).form);
    return text << ')';
}

/// Where an entry's number is written.
constexpr int value_form(const Context& c, const Node& entry) { return c.child(entry, entry.count - 1).form; }

constexpr bool is_same_number(Context& c, int one, int other) {
    const auto digits = [&](int form) { return c.text(form).substr(0, c.text(form).find_last_not_of('0') + 1); };
    const Symbol::Kind kind = c.symbol(one).kind;
    if (kind != c.symbol(other).kind) return false;
    if (kind == Symbol::Kind::number) return c.symbol(one).number == c.symbol(other).number;
    return kind == Symbol::Kind::fraction ? digits(one) == digits(other) : c.text(one) == c.text(other);
}

constexpr void refuse_contradictions(Context& c, const Node& init) {
    Table<int> order;
    for (int i = 0; i < init.count; ++i) order.push(i);
    std::sort(order.begin(), order.end(), [&](int one, int other) {
        const int difference = compare_subjects(c, c.child(init, one), c.child(init, other));
        return difference != 0 ? difference < 0 : one < other;
    });
    for (int i = 1; i < order.size; ++i) {
        const Node& earlier = c.child(init, order.data[i - 1]);
        const Node& later = c.child(init, order.data[i]);
        if (compare_subjects(c, earlier, later) != 0) continue;
        if (earlier.op != later.op)
            c.fail(later.form, {":init contradicts itself: ", view(subject_text(c, later)), " is both true and false"});
        else if (later.op == Op::assign && !is_same_number(c, value_form(c, earlier), value_form(c, later)))
            c.fail(later.form, {":init contradicts itself: ", view(subject_text(c, later)), " is given two values, ",
                                c.text(value_form(c, earlier)), " and ", c.text(value_form(c, later))});
    }
}

/// Checks the entries against each other. Then drops the negated facts, since whatever is not listed is false.
constexpr void settle_task_init(Context& c) {
    if (c.failed()) return;
    Node& init = c.rules.nodes.data[c.rules.init];
    refuse_contradictions(c, init);

    int kept = 0;
    for (int i = 0; i < init.count; ++i) {
        const Node entry = c.child(init, i);
        c.set(init.first + i, {});
        if (entry.op != Op::delete_fact) c.set(init.first + kept++, entry);
    }
    init.count = kept;
}

}  // namespace precept::detail::checking
