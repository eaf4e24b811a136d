#pragma once

#include <precept/rules/check/conditions.hpp>

/// How moves are written.
namespace precept::detail::checking {

constexpr Node part(Context& c, int form);

constexpr Node text_part(Context& c, int form, std::string_view text) {
    return {.op = Op::text, .name = c.keep(text), .form = form};
}

/// The parts from `item` to the end of its list, as the children of an `op`.
constexpr Node part_list(Context& c, Op op, int form, int item) {
    const Node node = c.open(op, form, c.length(item));
    for (int i = 0; i < node.count; ++i, item = c.next(item)) c.set(node.first + i, part(c, item));
    return node;
}

constexpr Node part(Context& c, int form) {
    if (c.is_string(form)) return text_part(c, form, c.text(form));
    if (!c.is_list(form)) return term(c, form, -1);
    const Symbol& head = c.head(form);
    // A list that no name heads is a sequence, as one alternative of a `maybe` may be.
    if (head.size == 0 || head.kind == Symbol::Kind::variable) return part_list(c, Op::parts, form, c.first(form));
    const bool is_conditional = head.builtin != nullptr && head.builtin->op == Op::when;
    if (head.function >= 0 || c.definition_of(c.first(form)) >= 0 ||
        !(is_conditional || head.is_builtin(Operation::Kind::part)))
        return term(c, form, -1);
    const Operation& builtin = is_conditional ? operation(Op::conditional) : *head.builtin;
    if (builtin.arguments != nullptr) return by_signature(c, form, builtin);
    if (c.second(form) < 0) return c.fail(form, {"expected ", builtin.usage});
    if (builtin.op == Op::maybe) return part_list(c, Op::maybe, form, c.second(form));
    const Node node = c.open(Op::conditional, form, 2);
    c.set(node.first, condition(c, c.second(form)));
    // In a sentence, the parts may name the witnesses of an `exists`.
    const int outer = c.depth;
    if (c.in_sentence && c.child(node, 0).op == Op::exists && c.is_word(c.first(c.second(form)), "exists"))
        push_variables(c, Op::parts, form, c.second(c.second(form)), 0);
    c.set(node.first + 1, part_list(c, Op::parts, form, c.next(c.second(form))));
    c.depth = outer;
    return node;
}

/// Places the parts from `item` to the end of its list, as words for a player.
constexpr int sentence(Context& c, int form, int item) {
    const bool outer = c.in_sentence;
    c.in_sentence = true;
    const int words = c.root([&] { return part_list(c, Op::parts, form, item); });
    c.in_sentence = outer;
    return words;
}

/// What follows `:notation` or `:reads`.
constexpr Node notation(Context& c, int form) {
    if (!c.is_list(form)) return c.expected(form, "a list of parts, such as (?from \"-\" ?to)");
    return part_list(c, Op::parts, form, c.first(form));
}

/// A move is its cells run together, or else the action's name. A chance outcome has all its arguments, with dashes
/// between them.
constexpr Node default_notation(Context& c, const Action& action) {
    Table<Node> parts;
    for (int i = 0; i < action.parameters.count; ++i) {
        const Node parameter = c.rules.nodes.data[action.parameters.first + i];
        if (action.is_chance && i > 0) parts.push(text_part(c, action.form, "-"));
        if (action.is_chance || parameter.type == Rules::cell_type) parts.push(parameter);
    }
    if (parts.empty()) parts.push({.op = Op::text, .name = action.name, .form = action.form});
    const Node node = c.open(Op::parts, action.form, parts.size);
    for (int i = 0; i < parts.size; ++i) c.set(node.first + i, parts.data[i]);
    return node;
}

}  // namespace precept::detail::checking
