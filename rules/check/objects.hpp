#pragma once

#include <precept/rules/check/types.hpp>

/// The sections that declare types and objects.
namespace precept::detail::checking {

/// Adds the types that all rules have. Standard PDDL knows only `object` by name.
constexpr void add_builtin_types(Context& c) {
    const auto add = [&](std::string_view name, Sort sort, Value low, Value high, int size) {
        Symbol& word = c.symbols.all.data[c.symbols.intern(name)];
        const int type = add_type(c, 0, {c.name_of(word), sort, low, high, size});
        if (c.dialect.has_game_words || type == Rules::object_type) word.type = type;
    };
    add("number", Sort::number, -max_number, max_number, 0);
    add("player", Sort::object, 0, -1, 0);
    add("cell", Sort::cell, 0, -1, 0);
    add("direction", Sort::direction, 0, direction_count - 1, direction_count);
    add("object", Sort::object, 0, -1, 0);
}

/// Makes `form` the name of a type, unless it is already that of a declared one.
constexpr int declare_type(Context& c, int form) {
    if (!c.is_name(form, "the name of a type")) return -1;
    Symbol& word = c.symbol(form);
    if (word.type < Rules::object_type) word.type = add_type(c, form, {.name = c.name_of(word)});
    return word.type;
}

/// Calls `visit` with each name in `TYPE` or `(either TYPE...)`.
template <class Visit>
constexpr void each_alternative(Context& c, int form, Visit visit) {
    if (!is_either(c, form)) return visit(form);
    for (int item = c.second(form); item >= 0; item = c.next(item)) visit(item);
}

constexpr void declare_range(Context& c, const Typed& entry, bool shares_range) {
    const int index = c.symbol(entry.item).type;
    if (index == Rules::object_type || c.rules.types.data[index].sort == Sort::number) {
        c.fail(entry.item, {"the type '", c.text(entry.item), "' is already declared"});
        return;
    }
    Type type = range(c, entry.type);
    type.name = c.rules.types.data[index].name;
    c.rules.types.data[index] = type;
    c.origins.data[index].shares_range = shares_range;
    c.origins.data[index].range = entry.type;
}

constexpr void declare_parent(Context& c, int child, int form) {
    const int parent = c.symbol(form).type >= 0 ? c.symbol(form).type : declare_type(c, form);
    if (parent < 0) return;
    const Type* types = c.rules.types.data;
    if (parent < Rules::object_type || types[parent].sort != Sort::object || types[child].sort != Sort::object)
        c.fail(form, {"only declared types of objects can be subtypes of each other"});
    else
        c.origins.data[child].parents.push(parent);
}

/// `entries` are those of all `:types` sections.
constexpr void declare_types(Context& c, const Table<Typed>& entries) {
    for (const Typed& entry : entries)
        if (declare_type(c, entry.item) < 0) return;
    for (int i = 0; i < entries.size; ++i) {
        const Typed& entry = entries.data[i];
        if (is_range(c, entry.type))
            declare_range(c, entry, i + 1 < entries.size && entries.data[i + 1].type == entry.type);
    }
    for (const Typed& entry : entries)
        if (entry.type >= 0 && !is_range(c, entry.type))
            each_alternative(c, entry.type, [&](int form) { declare_parent(c, c.symbol(entry.item).type, form); });
}

constexpr Value add_object(Context& c, Range name, int type) {
    c.object_types.push(type);
    return c.rules.objects.push(name);
}

constexpr bool is_new_term(Context& c, int form, std::string_view what) {
    if (!c.is_name(form, what)) return false;
    if (c.symbol(form).object < 0 && c.symbol(form).setting < 0 && !c.is_absent_player(form)) return true;
    c.fail(form, {"'", c.text(form), "' is already declared"});
    return false;
}

/// `(:players NAME... [:count NUMBER])`. Gives how many are named, and sets `count` to how many of those play.
constexpr int count_players(Context& c, int section, int& count) {
    int named = 0;
    int item = c.second(section);
    for (; item >= 0 && !c.is_word(item, ":count"); item = c.next(item)) ++named;
    count = named;
    if (item < 0) return named;
    if (c.length(item) != 2) {
        c.fail(item, {"expected one number after ':count', at the end of the section"});
    } else if (const Value chosen = fixed_number(c, c.next(item)); chosen >= 1 && chosen <= named) {
        count = chosen;
    } else if (chosen != no_value) {
        c.fail(c.next(item), {"the number of players must be from 1 to ", named, ", not ", chosen});
    }
    return named;
}

constexpr void declare_players(Context& c, int section) {
    int count = 0;
    const int named = count_players(c, section, count);
    for (int i = 0, item = c.second(section); i < named && i <= max_players; ++i, item = c.next(item)) {
        if (!is_new_term(c, item, "the name of a player")) continue;
        if (i >= count) {
            c.absent_players.push(c.symbol_of.data[item]);
            continue;
        }
        c.symbol(item).object = add_object(c, c.name_of(c.symbol(item)), Rules::player_type);
        c.memberships.push({c.symbol(item).object, Rules::player_type});
    }
    c.rules.players = c.rules.objects.size;
    if (named == 0) c.fail(section, {"expected at least one player"});
    if (named > max_players) c.fail(section, {"too many players: the limit is ", max_players});
}

/// The one player of rules that name none. No variable over objects ranges over it.
constexpr void add_implicit_player(Context& c) {
    Table<Value> members;
    members.push(add_object(c, c.keep("solver"), Rules::player_type));
    fill_type(c, Rules::player_type, members);
}

/// The type that objects are declared of, or -1 after a mistake.
constexpr int constants_type(Context& c, int form) {
    const int index = form < 0 ? Rules::object_type : named_type(c, form);
    if (index < 0) return -1;
    Type& type = c.rules.types.data[index];
    // In `kind offset - (range -2 2)`, `kind` turns out to be a type of objects.
    if (type.sort == Sort::number && c.origins.data[index].shares_range) type = {.name = type.name};
    if (type.sort == Sort::object && index != Rules::player_type) return index;
    c.fail(form, {"the members of '", c.text(form), "' are fixed, so no constant can be declared of it"});
    return -1;
}

/// `:constants` or `:objects`.
constexpr void declare_objects(Context& c, int section) {
    int written = -2;
    Table<int> types;
    for (const Typed& entry : typed_list(c, c.second(section))) {
        if (entry.type != written) {
            written = entry.type;
            types.size = 0;
            each_alternative(c, written, [&](int form) { types.push(constants_type(c, form)); });
            if (types.empty()) types.push(Rules::object_type);
        }
        if (!is_new_term(c, entry.item, "the name of an object")) continue;
        if (c.rules.objects.size > max_objects || c.memberships.size > max_memberships) {
            c.fail(entry.item, {"too many objects: the limit is ", max_objects});
            return;
        }
        Symbol& word = c.symbol(entry.item);
        word.object = add_object(c, c.name_of(word), types.data[0]);
        for (const int type : types)
            if (type >= 0) c.memberships.push({word.object, type});
    }
}

/// Puts each object in its types and all their ancestors. The hierarchy may have cycles.
constexpr void close_types(Context& c) {
    Table<Table<Value>> members(c.rules.types.size);
    Table<int> pending;
    int work = 0;
    for (const Membership& declared : c.memberships) {
        pending.push(Rules::object_type);
        pending.push(declared.type);
        while (pending.size > 0 && ++work <= max_memberships) {
            const int type = pending.data[--pending.size];
            Table<Value>& of_type = members.data[type];
            if (of_type.size > 0 && of_type.back() == declared.object) continue;
            of_type.push(declared.object);
            pending.append(c.origins.data[type].parents.data, c.origins.data[type].parents.size);
        }
    }
    if (work > max_memberships)
        c.fail(0, {"too many objects in too many types: the limit is ", max_memberships, " memberships"});
    for (int type = 0; type < members.size; ++type)
        if (members.data[type].size > 0) fill_type(c, type, members.data[type]);
}

}  // namespace precept::detail::checking
