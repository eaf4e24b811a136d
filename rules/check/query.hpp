#pragma once

#include <precept/rules/check/annotate.hpp>
#include <precept/rules/check/conditions.hpp>

/// A condition that is asked of checked rules. Its variables may be free, and take their types from their uses.
namespace precept::detail::checking {

/// Lists the first use of each variable's name in `form`.
constexpr void list_variables(Context& c, int form, Table<Typed>& variables) {
    for (int item = c.first(form); item >= 0; item = c.next(item)) list_variables(c, item, variables);
    if (c.symbol(form).kind != Symbol::Kind::variable || variables.size > max_variables) return;
    for (const Typed& known : variables)
        if (c.symbol_of.data[known.item] == c.symbol_of.data[form]) return;
    variables.push({form, -1});
}

/// Checks the condition with `variables` free, and updates their types. Typed::type is a type here, not its form.
constexpr void check_with_free(Context& c, int form, Table<Typed>& variables) {
    c.begin_frame(Place::end);
    const Node listed = c.open(Op::parts, form, variables.size);
    for (int i = 0; i < variables.size; ++i)
        c.set(listed.first + i, push_variable(c, variables.data[i].item, variables.data[i].type));
    c.query.variables = {listed.first, listed.count};
    c.query.condition = c.root([&] { return condition(c, form); });
    annotate(c.rules, listed.first);
    for (int i = 0; i < variables.size && i < max_variables; ++i) variables.data[i].type = c.scope[i].type;
}

constexpr void define_query(Context& c, int form) {
    Table<Typed> names;
    list_variables(c, form, names);
    // Two trial runs find the types: the second passes them on through `=`.
    check_with_free(c, form, names);
    check_with_free(c, form, names);
    const std::uint64_t used = c.rules.nodes.data[c.query.condition].free;
    const bool sound = !c.failed();
    c.diagnostics.size = c.mistakes = 0;
    Table<Typed> free;
    for (int i = 0; i < names.size; ++i)
        if (!sound || (i < max_variables && (used >> i & 1) != 0)) free.push(names.data[i]);
    check_with_free(c, form, free);
    for (const Typed& variable : free)
        if (variable.type < 0 && sound)
            c.fail(variable.item, {"nothing here gives '", c.text(variable.item),
                                   "' a type; use it in a fact, or bind it with exists"});
}

}  // namespace precept::detail::checking
