#pragma once

#include <precept/rules/check/context.hpp>

/// Types and their members.
namespace precept::detail::checking {

constexpr Node term(Context& c, int form, int wanted);

/// An item of a list such as `a b - type c`, and the form of its type, or -1.
struct Typed {
    int item = -1;
    int type = -1;
};

constexpr Table<Typed> typed_list(Context& c, int form) {
    Table<Typed> list;
    int untyped = 0;
    for (; form >= 0; form = c.forms[form].next) {
        if (c.symbol(form).kind != Symbol::Kind::dash) {
            list.push({form, -1});
            continue;
        }
        if (c.next(form) < 0) {
            c.fail(form, {"expected a type after '-'"});
            break;
        }
        if (untyped == list.size) c.slip(form, {"expected a name before '-'"});
        form = c.next(form);
        while (untyped < list.size) list.data[untyped++].type = form;
    }
    return list;
}

/// The value of a number that only settings may decide, or no_value after a mistake.
constexpr Value fixed_number(Context& c, int form) {
    const Place place = c.place;
    c.place = Place::constant;
    const int nodes = c.rules.nodes.size;
    const Node node = term(c, form, Rules::number_type);
    c.rules.nodes.size = nodes;
    c.place = place;
    if (node.type < 0) return no_value;
    if (node.op == Op::constant) return node.value;
    c.fail(form, {"expected a number that is fixed by the settings, with no variable and no division by zero"});
    return no_value;
}

/// `(range LOW HIGH)`, as a type. It is empty if HIGH is below LOW.
constexpr Type range(Context& c, int form) {
    Type type = {.sort = Sort::number, .low = 0, .high = 0, .size = 1};
    if (!c.takes(form, 2, "(range LOW HIGH)")) return type;
    const Value low = fixed_number(c, c.second(form));
    const Value high = fixed_number(c, c.next(c.second(form)));
    if (low == no_value || high == no_value) return type;
    if (low < -max_bound || low > max_bound || high < -max_bound || high > max_bound) {
        c.fail(form, {"a range must lie between ", -max_bound, " and ", max_bound});
        return type;
    }
    type.low = low;
    type.high = high < low ? low - 1 : high;
    type.size = type.high - low + 1;
    return type;
}

constexpr bool is_range(Context& c, int form) { return form >= 0 && c.is_word(c.first(form), "range"); }
constexpr bool is_either(Context& c, int form) { return form >= 0 && c.is_word(c.first(form), "either"); }

constexpr int add_type(Context& c, int form, const Type& type) {
    if (c.rules.types.size > Rules::object_type + max_types) {
        c.fail(form, {"too many types: the limit is ", max_types});
        return -1;
    }
    c.origins.push({.parents = {}, .range = is_range(c, form) ? form : -1});
    return c.rules.types.push(type);
}

/// Gives a type of objects its `members`, which are ascending.
constexpr void fill_type(Context& c, int index, const Table<Value>& members) {
    Type& type = c.rules.types.data[index];
    Table<int>& integers = c.rules.integers;
    type.size = members.size;
    if (members.empty()) return;
    type.low = members.data[0];
    type.high = members.data[members.size - 1];
    const int span = type.high - type.low + 1;
    if (span == members.size) return;
    if (integers.size + span + members.size > max_memberships) {
        c.fail(0, {"too many objects in too many types: the limit is ", max_memberships, " memberships"});
        return;
    }
    type.members = integers.size;
    integers.append(members.data, members.size);
    type.places = integers.size;
    for (int i = 0; i < span; ++i) integers.push(-1);
    for (int i = 0; i < members.size; ++i) integers.data[type.places + members.data[i] - type.low] = i;
}

constexpr int named_type(Context& c, int form) {
    const Symbol& word = c.symbol(form);
    if (word.size == 0) {
        c.expected(form, "a type");
    } else if (word.type < 0) {
        c.unknown(form, "type", [](const Symbol& known) { return known.type >= 0; });
    } else if (word.type == Rules::number_type) {
        c.fail(form, {"'number' has no bounds; write (range LOW HIGH)"});
    } else if ((word.type == Rules::cell_type || word.type == Rules::direction_type) && c.rules.board.width == 0) {
        c.fail(form, {"the type '", word.text(), "' needs a (:board WIDTH HEIGHT)"});
    } else {
        return word.type;
    }
    return -1;
}

/// `(either TYPE...)`, once all objects are known.
constexpr int union_type(Context& c, int form) {
    if (!c.afford(form, c.rules.objects.size)) return -1;
    Table<char> included(c.rules.objects.size);
    for (int item = c.second(form); item >= 0; item = c.next(item)) {
        const int type = named_type(c, item);
        if (type < 0 || !c.afford(item, c.rules.objects.size)) return -1;
        if (c.rules.types.data[type].sort != Sort::object) return c.expected(item, "a type of objects").type;
        for (int n = 0; n < c.rules.types.data[type].size; ++n) included.data[c.rules.member(type, n)] = 1;
    }
    Table<Value> members;
    for (Value object = 0; object < included.size; ++object)
        if (included.data[object]) members.push(object);
    const int type = add_type(c, form, {});
    if (type >= 0) fill_type(c, type, members);
    return type;
}

/// The type that `form` writes, `object` if it is -1, or -1 after a mistake.
constexpr int type_of(Context& c, int form) {
    if (form < 0) return Rules::object_type;
    if (!c.is_list(form)) return named_type(c, form);
    if (is_either(c, form)) return union_type(c, form);
    if (!is_range(c, form)) return c.expected(form, "a type").type;
    const Type type = range(c, form);
    if (!c.afford(form, c.rules.types.size)) return -1;
    for (int i = Rules::object_type + 1; i < c.rules.types.size; ++i) {
        const Type& known = c.rules.types.data[i];
        if (known.sort == Sort::number && known.name.count == 0 && known.low == type.low && known.high == type.high)
            return i;
    }
    return add_type(c, form, type);
}

/// The type of each item of a typed list.
constexpr Table<int> types_of(Context& c, const Table<Typed>& list) {
    Table<int> types(list.size);
    for (int i = 0; i < list.size; ++i) {
        const bool same = i > 0 && list.data[i].type == list.data[i - 1].type;
        types.data[i] = same ? types.data[i - 1] : type_of(c, list.data[i].type);
    }
    return types;
}

constexpr Text type_name(const Rules& rules, int index) {
    Text name;
    if (index < 0) return name << '?';
    const Type& type = rules.types.data[index];
    if (type.name.count > 0) return name << rules.text(type.name);
    if (type.sort == Sort::number) return name << "(range " << type.low << ' ' << type.high << ')';
    return name << "(either ...)";
}

/// Whether a term can have a value of type `wanted`. Any number will do for any other.
constexpr bool can_be(Context& c, const Node& node, int wanted) {
    const Rules& rules = c.rules;
    const Type& type = rules.types.data[node.type];
    if (type.sort != rules.types.data[wanted].sort) return false;
    if (type.sort != Sort::object || wanted == Rules::object_type || type.size == 0 || c.dialect.is_lenient)
        return true;
    if (node.op == Op::constant && node.value != no_value) return rules.place(wanted, node.value) >= 0;
    for (int n = 0; n < type.size; ++n)
        if (rules.place(wanted, rules.member(node.type, n)) >= 0 || !c.afford(node.form, 1)) return true;
    return false;
}

}  // namespace precept::detail::checking
