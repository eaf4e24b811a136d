#pragma once

#include <precept/rules/check/types.hpp>

/// Variables. One's slot is its depth in the scope.
namespace precept::detail::checking {

constexpr Node variable_node(Context& c, int slot, int form) {
    const Variable& variable = c.scope[slot];
    const Range name = c.name_of(c.symbols.all.data[variable.symbol]);
    return {.op = Op::variable, .value = slot, .type = variable.type, .name = name, .form = form};
}

/// Whether `form` is a variable. If not, says so.
constexpr bool is_variable(Context& c, int form) {
    const Symbol& word = c.symbol(form);
    if (word.kind == Symbol::Kind::variable && word.size > 1) return true;
    if (word.size > 1 && word.letters[0] == '-')
        c.fail(form, {"expected a space after '-': write '- ", word.text().substr(1), "'"});
    else
        c.expected(form, "a variable such as ?x");
    return false;
}

/// Brings a variable into scope, and returns its node.
constexpr Node push_variable(Context& c, int form, int type) {
    if (c.depth == max_variables) return c.fail(form, {"too many variables at once: the limit is ", max_variables});
    if (type >= 0 && c.rules.types.data[type].size > max_variable_values)
        c.fail(form, {"'", c.text(form), "' has too many values: the limit is ", max_variable_values});
    c.scope[c.depth++] = {c.symbol_of.data[form], type};
    if (c.depth > c.slots) c.slots = c.depth;
    if (c.slots > c.rules.slots) c.rules.slots = c.slots;
    return variable_node(c, c.depth - 1, form);
}

/// Starts a frame that has a cell in slot 0, under the name of the first free variable to be met.
constexpr void begin_cell_frame(Context& c, Place place) {
    c.begin_frame(place);
    c.scope[0] = {0, Rules::cell_type};
    c.depth = c.slots = 1;
    if (c.rules.slots == 0) c.rules.slots = 1;
}

/// Brings the variables of a typed list into scope, as the first children of a new node with `more` after them.
constexpr Node push_variables(Context& c, Op op, int form, const Table<Typed>& list, const Table<int>& types,
                              int more) {
    const Node node = c.open(op, form, list.size + more, list.size);
    const int outer = c.depth;
    for (int i = 0; i < list.size; ++i) {
        const int item = list.data[i].item;
        if (!is_variable(c, item)) continue;
        for (int slot = outer; slot < c.depth; ++slot)
            if (c.scope[slot].symbol == c.symbol_of.data[item]) c.fail(item, {"'", c.text(item), "' is listed twice"});
        c.set(node.first + i, push_variable(c, item, types.data[i]));
    }
    return node;
}

/// The same for a list as written. The caller restores Context::depth.
constexpr Node push_variables(Context& c, Op op, int form, int variables, int more) {
    if (!c.is_list(variables)) c.expected(variables, "a list of variables, such as (?c - cell)");
    const Table<Typed> list = typed_list(c, c.first(variables));
    return push_variables(c, op, form, list, types_of(c, list), more);
}

/// A use of a variable. A query's free variable takes the first type that is wanted of it.
constexpr Node variable(Context& c, int form, int wanted) {
    const int symbol = c.symbol_of.data[form];
    int slot = c.depth - 1;
    while (slot >= c.visible && c.scope[slot].symbol != symbol) --slot;
    if (slot < 0 && c.depth > 0 && c.scope[0].symbol == 0) c.scope[slot = 0].symbol = symbol;
    if (slot >= c.visible) {
        if (c.scope[slot].meaning >= 0) return c.rules.nodes.data[c.scope[slot].meaning];
        if (c.scope[slot].type < 0 && slot < c.query.variables.count && wanted != Rules::number_type)
            c.scope[slot].type = wanted;
        return variable_node(c, slot, form);
    }
    Suggestion suggestion = {c.text(form)};
    for (int i = c.visible; i < c.depth && suggestion.misspelt.size() > 2; ++i)
        if (c.scope[i].symbol > 0) suggestion.consider(c.symbols.all.data[c.scope[i].symbol].text());
    if (!suggestion.best.empty())
        return c.fail(form, {"unbound variable '", c.text(form), "'; did you mean '", suggestion.best, "'?"});
    return c.fail(form, {"unbound variable '", c.text(form), "': no parameter or quantifier introduces it"});
}

}  // namespace precept::detail::checking
