#pragma once

#include <precept/rules/check/conditions.hpp>
#include <precept/rules/check/diagram.hpp>

namespace precept::detail::checking {

constexpr Node effect(Context& c, int form);

/// Whether an effect here may change a relation. The timeless relations are those that `:timeless` sets, which is
/// checked first.
constexpr bool may_change(Context& c, int form, int index) {
    Relation& relation = c.rules.relations.data[index];
    if (relation.kind == Relation::Kind::derived) {
        c.fail(form, {"'", c.rules.text(relation.name), "' is derived, so no effect can change it"});
        return false;
    }
    if (c.place == Place::timeless) {
        relation.timeless = true;
    } else if (relation.timeless) {
        c.fail(form, {"'", c.rules.text(relation.name), "' is set in :timeless, so nothing else can change it"});
        return false;
    }
    return true;
}

constexpr Node fact_effect(Context& c, Op op, int form) {
    const Symbol& head = c.head(form);
    if (head.predicate < 0)
        return unknown_predicate(c, form, op == Op::add_fact ? "an effect" : "a fact", Operation::Kind::effect);
    if (!may_change(c, form, head.predicate)) return {};
    const Node fact = application(c, op, form, head.predicate);
    return names_absent_player(c, fact) ? c.open(Op::effects, form, 0) : fact;
}

/// The function in `(NAME ARGUMENT...)` or a bare `NAME`, or -1 after a mistake.
constexpr int function_named(Context& c, int form) {
    const int name = c.is_list(form) ? c.first(form) : form;
    const Symbol& word = c.symbol(name);
    if (word.function >= 0) return word.function;
    if (word.kind != Symbol::Kind::name || word.predicate >= 0)
        c.expected(form, "a function");
    else
        c.unknown(name, "function", [](const Symbol& known) { return known.function >= 0; });
    return -1;
}

/// An effect on a function, or `=` in the initial state.
constexpr Node numeric_effect(Context& c, int form, const Operation& builtin) {
    const Op op = builtin.op == Op::equal ? Op::assign : builtin.op;
    if (builtin.op == Op::equal && c.place > Place::init)
        return c.fail(form, {"'=' is not an effect; write (assign (FUNCTION ARGUMENT...) TERM)"});
    if (!c.takes(form, 2, builtin.usage)) return {};
    const int target = c.second(form);
    const int source = c.next(target);
    if (c.definition_of(c.is_list(target) ? c.first(target) : target) >= 0)
        return c.fail(target, {"this function is derived, so no effect can change it"});
    const int function = function_named(c, target);
    if (function < 0 || !may_change(c, target, function)) return {};
    const int type = c.rules.relations.data[function].value_type;
    if (op != Op::assign && type >= 0 && c.rules.types.data[type].sort != Sort::number)
        return c.fail(target, {"'", builtin.word, "' needs a function whose values are numbers"});
    Node node = application(c, op, target, function, 1);
    if (node.op != op) return node;
    node.form = form;
    c.set(node.first + node.count - 1, term(c, source, op == Op::assign ? type : Rules::number_type));
    return names_absent_player(c, node) ? c.open(Op::effects, form, 0) : lowered(c, node);
}

/// The effects from `item` to the end of its list.
constexpr Node effect_list(Context& c, int form, int item) {
    const Node node = c.open(Op::effects, form, c.length(item));
    for (int i = 0; i < node.count; ++i, item = c.forms[item].next) c.set(node.first + i, effect(c, item));
    return node;
}

/// `when` or `forall`.
constexpr Node guarded_effect(Context& c, int form, const Operation& builtin) {
    if (!c.takes(form, 2, builtin.usage)) return {};
    const int outer = c.depth;
    const int guard = c.second(form);
    const Node node =
        builtin.op == Op::when ? c.open(Op::when, form, 2) : push_variables(c, Op::for_each, form, guard, 1);
    if (builtin.op == Op::when) c.set(node.first, condition(c, guard));
    Node body = effect(c, c.next(guard));
    // Back ends look for a `when` or a deletion straight under a `forall`, to narrow its bindings.
    while (body.op == Op::effects && body.count == 1 && body.written < 0) body = c.child(body, 0);
    c.set(node.first + node.count - 1, body);
    c.depth = outer;
    return node;
}

constexpr Node effect(Context& c, int form) {
    if (c.forms[form].kind != Form::Kind::list) return c.expected(form, "an effect in brackets");
    if (c.forms[form].first < 0) return c.open(Op::effects, form, 0);
    const Symbol& head = c.head(form);
    if (head.predicate >= 0 || head.builtin == nullptr) return fact_effect(c, Op::add_fact, form);
    const Operation& builtin = *head.builtin;
    const Op op = builtin.op;
    if (op == Op::conjunction) return effect_list(c, form, c.second(form));
    if (op == Op::negation)
        return c.takes(form, 1, "(not FACT)") ? fact_effect(c, Op::delete_fact, c.second(form)) : Node{};
    if (op == Op::let) return let(c, form, [&](int body) { return effect(c, body); });
    if (op == Op::when || op == Op::forall) return guarded_effect(c, form, builtin);
    if (op == Op::equal || builtin.is(Operation::of_relation)) return numeric_effect(c, form, builtin);
    if (builtin.kind != Operation::Kind::effect)
        return unknown_predicate(c, form, "an effect", Operation::Kind::effect);
    if (op == Op::diagram) return diagram(c, form);
    if (builtin.op == Op::then) return action_call(c, form, builtin);
    const bool first_turn = builtin.op == Op::turn && c.place == Place::init;
    return first_turn || in_play(c, form, builtin.word) ? by_signature(c, form, builtin) : Node{};
}

/// The effects of all `sections` together.
constexpr Node joined_effects(Context& c, const Table<int>& sections) {
    int count = 0;
    for (const int section : sections) count += c.length(c.second(section));
    Node node = c.open(Op::effects, sections.empty() ? -1 : sections.data[0], count);
    node.count = 0;
    for (const int section : sections)
        for (int item = c.second(section); item >= 0; item = c.forms[item].next)
            c.set(node.first + node.count++, effect(c, item));
    return node;
}

}  // namespace precept::detail::checking
