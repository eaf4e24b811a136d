#pragma once

#include <precept/rules/check/terms.hpp>

namespace precept::detail::checking {

/// `(ACTION ARGUMENT...)` as the one argument of `can` or `then`. The arguments bind its first parameters.
constexpr Node action_call(Context& c, int form, const Operation& builtin) {
    if (!in_play(c, form, builtin.word) || !c.takes(form, 1, builtin.usage)) return {};
    const int call = c.second(form);
    if (c.head(call).size == 0) return c.fail(call, {"expected ", builtin.usage});
    const int index = c.head(call).action;
    if (index < 0)
        return c.unknown(c.first(call), builtin.op == Op::then ? "step" : "action",
                         [](const Symbol& known) { return known.action >= 0; });
    const Action& action = c.rules.actions.data[index];
    if (builtin.op == Op::then && !action.is_step)
        return c.fail(call, {"'", c.head(call).text(), "' is an :action, and 'then' starts only a :step"});
    int item = c.second(call);
    const int given = c.length(item);
    if (given > action.parameters.count)
        return c.fail(call,
                      {"too many arguments: '", c.head(call).text(), "' takes at most ", action.parameters.count});
    const Node node = c.open(builtin.op, form, given, index);
    for (int i = 0; i < given; ++i, item = c.next(item))
        c.set(node.first + i, term(c, item, c.rules.nodes.data[action.parameters.first + i].type));
    return node;
}

/// Whether a term is arithmetic, or a function whose values are numbers, by its first word.
constexpr bool is_calculated(Context& c, int form) {
    const Symbol& word = c.is_list(form) ? c.head(form) : c.symbol(form);
    if (word.function < 0) return word.builtin != nullptr && word.builtin->result == 'n';
    return (c.is_list(form) || word.object < 0) &&
           c.rules.relations.data[word.function].value_type == Rules::number_type;
}

constexpr Node equality(Context& c, int form, const Operation& builtin) {
    if (!c.takes(form, 2, builtin.usage)) return {};
    const Node node = c.open(Op::equal, form, 2);
    const int left_form = c.second(form);
    const bool is_number = is_object_or_number(c.symbol(left_form)) && is_calculated(c, c.next(left_form));
    const Node left = term(c, left_form, is_number ? Rules::number_type : -1);
    // A constant's own type may be narrower than one that the other side shares with it.
    const bool fixed = left.op == Op::constant && left.type >= 0 && c.rules.types.data[left.type].sort == Sort::object;
    const bool open = fixed && c.symbol(c.next(left_form)).kind != Symbol::Kind::variable;
    const Node right = term(c, c.next(left_form), open ? Rules::object_type : left.type);
    // A query's free variable on the left takes its type from the right.
    c.set(node.first, left.op == Op::variable && left.type < 0 ? variable(c, left_form, right.type) : left);
    c.set(node.first + 1, right);
    return node;
}

constexpr int sentence(Context& c, int form, int item);

/// `(says CONDITION PART...)`, which is the condition with a sentence attached. A negation hands the sentence on to
/// what it negates, since explanations look through negations.
constexpr Node saying(Context& c, int form) {
    if (c.length(c.second(form)) < 2) return c.fail(form, {"expected ", operation(Op::says).usage});
    Node node = condition(c, c.second(form));
    const int words = sentence(c, form, c.next(c.second(form)));
    Node* target = &node;
    bool wanted = true;
    for (; target->op == Op::negation; wanted = !wanted) target = c.rules.nodes.data + target->first;
    target->sentence = words;
    target->sentence_wanted = wanted;
    return node;
}

/// Reports a list that is headed by no predicate, and by no built-in of this kind.
constexpr Node unknown_predicate(Context& c, int form, std::string_view what, Operation::Kind kind) {
    const Symbol& head = c.head(form);
    if (head.size == 0 || head.function >= 0 || c.definition_of(c.first(form)) >= 0 ||
        head.kind == Symbol::Kind::variable)
        return c.expected(form, what);
    if (head.builtin != nullptr) return c.expected(form, what);
    return c.unknown(c.first(form), "predicate",
                     [&](const Symbol& known) { return known.predicate >= 0 || known.is_builtin(kind); });
}

constexpr Node condition(Context& c, int form) {
    if (c.forms[form].kind != Form::Kind::list) return c.expected(form, "a condition in brackets");
    if (c.forms[form].first < 0) return c.open(Op::conjunction, form, 0);
    const Symbol& head = c.head(form);
    if (head.predicate >= 0) {
        const bool derived = c.rules.relations.data[head.predicate].kind == Relation::Kind::derived;
        return application(c, derived ? Op::derived : Op::fact, form, head.predicate);
    }
    if (head.builtin != nullptr && head.builtin->op == Op::let)
        return let(c, form, [&](int body) { return condition(c, body); });
    if (!head.is_builtin(Operation::Kind::condition))
        return unknown_predicate(c, form, "a condition", Operation::Kind::condition);
    const Operation& builtin = *head.builtin;
    if (builtin.op == Op::says) return saying(c, form);
    if (builtin.op == Op::equal) return equality(c, form, builtin);
    if (builtin.op == Op::can) return action_call(c, form, builtin);
    if (builtin.op == Op::stuck && c.place != Place::end)
        return c.fail(
            form, {"'stuck' may be used only in an :end rule or after :leaves; elsewhere, write (not (can (ACTION)))"});
    return by_signature(c, form, builtin);
}

}  // namespace precept::detail::checking
