#pragma once

#include <precept/rules/check/relations.hpp>

/// Derived functions: `(:derived (NAME VARIABLES) - TYPE TERM)`.
namespace precept::detail::checking {

constexpr bool defines_function(Context& c, int section) {
    return c.second(section) >= 0 && c.symbol(c.next(c.second(section))).kind == Symbol::Kind::dash;
}

constexpr void declare_definition(Context& c, int section) {
    const int head = c.second(section);
    if (!c.takes(section, 4, "(:derived (NAME VARIABLES) - TYPE TERM)") || !is_signature(c, head)) return;
    if (c.head(head).function >= 0 || c.definition_of(c.first(head)) >= 0) {
        c.fail(c.first(head), {"'", c.head(head).text(), "' is already declared"});
        return;
    }
    const int type = c.next(c.next(head));
    Definition definition = {head, c.next(type)};
    definition.type = c.symbol(type).type == Rules::number_type ? Rules::number_type : type_of(c, type);
    if (definition.type > Rules::number_type && c.rules.types.data[definition.type].sort == Sort::number)
        c.fail(type, {"a derived function is not stored, so it needs no range: write '- number'"});
    const Table<Typed> list = typed_list(c, c.second(head));
    const Table<int> types = types_of(c, list);
    for (int i = 0; i < list.size; ++i)
        definition.parameters.push({c.symbol_of.data[list.data[i].item], types.data[i]});
    c.definition_numbers.resize(c.symbols.all.size);
    c.definition_numbers[c.symbol_of.data[c.first(head)]] =
        c.definitions.push(static_cast<Definition&&>(definition)) + 1;
}

/// Checks a body on its own, so that its mistakes are found once, and even if nothing uses it.
constexpr void check_definition(Context& c, Definition& definition) {
    const int nodes = c.rules.nodes.size;
    const Table<Typed> list = typed_list(c, c.second(definition.head));
    Table<int> types;
    for (const Variable& parameter : definition.parameters) types.push(parameter.type);
    c.begin_frame(Place::play);
    push_variables(c, Op::parts, definition.head, list, types, 0);
    definition.is_open = true;
    term(c, definition.body, definition.type);
    definition.is_open = false;
    c.rules.nodes.size = nodes;
}

}  // namespace precept::detail::checking
