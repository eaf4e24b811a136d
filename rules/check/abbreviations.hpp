// `let` and derived functions. Terms have no side effects, so both are written out where they are used: a variable or a
// call becomes the term that it stands for, and the back ends see neither.
#pragma once

#include <precept/rules/check/lowering.hpp>
#include <precept/rules/check/scope.hpp>

namespace precept::detail::checking {

/// How many nodes a term has, counting shared ones each time. It stops counting soon after max_written_out.
constexpr int written_out_size(const Rules& rules, const Node& node, int so_far = 0) {
    ++so_far;
    for (int i = 0; i < node.count && so_far <= max_written_out; ++i)
        so_far = written_out_size(rules, rules.nodes.data[node.first + i], so_far);
    return so_far;
}

/// `node`, unless writing out has made it too large. Names for names can double its size at each step.
constexpr Node within_size(Context& c, int form, const Node& node) {
    const int size = written_out_size(c.rules, node);
    if (size > max_written_out)
        return c.fail(form,
                      {"this term is too large once it is written out: the limit is ", max_written_out, " words"});
    return c.afford(form, size) ? node : Node{};
}

/// Checks a term that will be copied to other places. The slots of its own quantifiers are kept free from here on, so
/// that evaluating a copy cannot overwrite a variable in scope there.
constexpr Node movable_term(Context& c, int form, int wanted) {
    const int outer_slots = c.slots;
    c.slots = c.depth;
    const Node node = within_size(c, form, term(c, form, wanted));
    while (c.depth < c.slots) c.scope[c.depth++] = {-1};
    if (outer_slots > c.slots) c.slots = outer_slots;
    return node;
}

/// Brings into scope a variable that stands for a term.
constexpr void push_name(Context& c, int form, int symbol, const Node& meaning) {
    if (c.depth == max_variables) {
        c.fail(form, {"too many variables at once: the limit is ", max_variables});
        return;
    }
    c.scope[c.depth++] = {symbol, meaning.type, c.rules.nodes.push(meaning)};
}

/// `(let (?x TERM ?y TERM...) BODY)`. `check_body(form)` checks the body as a term, a condition or an effect.
template <class CheckBody>
constexpr Node let(Context& c, int form, CheckBody check_body) {
    if (!c.takes(form, 2, operation(Op::let).usage)) return {};
    const int names = c.second(form);
    if (!c.is_list(names) || c.length(c.first(names)) % 2 != 0)
        return c.expected(names, "a variable and a term in turn, such as (?far (+ ?n 2))");
    const int outer = c.depth;
    for (int name = c.first(names); name >= 0; name = c.next(c.next(name)))
        if (is_variable(c, name)) push_name(c, name, c.symbol_of.data[name], movable_term(c, c.next(name), -1));
    const Node body = check_body(c.next(names));
    c.depth = outer;
    return body;
}

/// The condition that a term's value is of a type.
constexpr Node membership(Context& c, const Node& value, int type) {
    const Builder build = {c, value.form};
    const Type of = c.rules.types.data[type];
    if (of.sort == Sort::number)
        return build.make(Op::conjunction, {build.make(Op::less_equal, {build.number(of.low), value}),
                                            build.make(Op::less_equal, {value, build.number(of.high)})});
    // Only a term that has no value differs from itself.
    if (value.type == type || type == Rules::object_type) return build.make(Op::equal, {value, value});
    if (!c.afford(value.form, of.size)) return {};
    const Node any = c.open(Op::disjunction, value.form, of.size);
    for (int n = 0; n < of.size; ++n)
        c.set(any.first + n, build.make(Op::equal, {value, constant(value.form, c.rules.member(type, n), type)}));
    return any;
}

constexpr bool is_always_of(const Rules& rules, const Node& value, int type) {
    if (value.op == Op::constant) return rules.place(type, value.value) >= 0;
    return value.type == type && has_trait(rules.as_written(value).op, Operation::bare);
}

/// A derived function's body, with its parameters standing for the children of `call`.
constexpr Node written_out(Context& c, Definition& definition, const Node& call) {
    const int outer_visible = c.visible;
    c.visible = c.depth;
    for (int i = 0; i < call.count; ++i)
        push_name(c, call.form, definition.parameters.data[i].symbol, Node(c.child(call, i)));
    definition.is_open = true;
    ++c.open_calls;
    Node meaning = term(c, definition.body, definition.type);
    --c.open_calls;
    definition.is_open = false;
    c.visible = outer_visible;

    // As for a stored function, an argument outside its type gives no value.
    const Builder build = {c, call.form};
    for (int i = 0; i < call.count && !c.failed(); ++i) {
        const Node argument = c.child(call, i);
        const int type = definition.parameters.data[i].type;
        if (is_always_of(c.rules, argument, type)) continue;
        const Node none = constant(call.form, no_value, meaning.type);
        meaning = build.make(Op::choice, {membership(c, argument, type), meaning, none}, meaning.type);
    }
    return meaning;
}

/// `(FUNCTION ARGUMENT...)` for a derived function, or its bare name if it has no parameters.
constexpr Node call(Context& c, int form, int index) {
    Definition& definition = c.definitions.data[index];
    Symbol& name = c.head(definition.head);
    const int count = definition.parameters.size;
    if (const int given = c.length(c.second(form)); given != count)
        return c.fail(form,
                      {"'", name.text(), "' takes ", count, count == 1 ? " argument" : " arguments", ", not ", given});
    if (definition.is_open)
        return c.fail(form, {"'", name.text(), "' is defined by way of itself, which only a derived predicate may be"});
    if (c.open_calls == max_open_calls)
        return c.fail(form, {"derived functions are nested too deeply here: the limit is ", max_open_calls});

    const int outer = c.depth;
    Node written = c.open(Op::call, form, count);
    written.name = c.name_of(name);
    for (int i = 0, item = c.second(form); i < count; ++i, item = c.next(item))
        c.set(written.first + i, movable_term(c, item, definition.parameters.data[i].type));
    // After a mistake, writing out could only repeat it.
    Node meaning = c.failed() ? Node{.form = form} : within_size(c, form, written_out(c, definition, written));
    c.depth = outer;
    written.type = meaning.type;
    if (meaning.op != Op::constant) meaning.written = c.rules.nodes.push(written);
    return meaning;
}

}  // namespace precept::detail::checking
