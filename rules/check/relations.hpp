#pragma once

#include <precept/rules/check/conditions.hpp>

/// Predicates, functions and derived predicates.
namespace precept::detail::checking {

/// Whether `form` is `(NAME ...)`, with a name that a relation may have.
constexpr bool is_signature(Context& c, int form) {
    if (!c.is_list(form) || c.first(form) < 0) {
        c.expected(form, "(NAME ?variable - TYPE ...)");
        return false;
    }
    const Symbol& name = c.head(form);
    if (name.is_reserved()) {
        c.fail(c.first(form), {"'", name.text(), "' is reserved"});
        return false;
    }
    if (c.length(c.second(form)) > 3 * max_variables || typed_list(c, c.second(form)).size > max_variables) {
        c.fail(form, {"too many arguments: the limit is ", max_variables});
        return false;
    }
    return c.is_name(c.first(form), "a name");
}

constexpr int add_relation(Context& c, int form, Relation::Kind kind, const Table<int>& types) {
    const Range arguments = {c.rules.arguments.size, types.size};
    for (const int type : types) c.rules.arguments.push({type});
    return c.rules.relations.push(
        {.name = c.name_of(c.head(form)), .kind = kind, .arguments = arguments, .form = form});
}

/// Returns the relation, or -1. Real PDDL does not keep to the types in its signatures, so there they only count.
constexpr int declare_relation(Context& c, int form, Relation::Kind kind) {
    if (!is_signature(c, form)) return -1;
    Table<Typed> list = typed_list(c, c.second(form));
    for (const Typed& entry : list) is_variable(c, entry.item);
    if (c.dialect.is_lenient)
        for (Typed& entry : list) entry.type = -1;
    const Table<int> types = types_of(c, list);
    int& known = kind == Relation::Kind::function ? c.head(form).function : c.head(form).predicate;
    if (known < 0) return known = add_relation(c, form, kind, types);
    if (c.rules.relations.data[known].arguments.count == list.size)
        c.slip(c.first(form), {"'", c.head(form).text(), "' is already declared"});
    else
        c.fail(c.first(form), {"'", c.head(form).text(), "' is already declared, with other arguments"});
    return -1;
}

constexpr void declare_predicates(Context& c, int section) {
    for (int item = c.second(section); item >= 0; item = c.next(item))
        declare_relation(c, item, Relation::Kind::predicate);
}

constexpr int value_type(Context& c, const Typed& entry) {
    if (c.dialect.has_fractions) {
        if (entry.type >= 0 && !c.is_word(entry.type, "number"))
            c.fail(entry.type,
                   {"a function whose values are objects needs object fluents, which Precept does not support"});
        return Rules::number_type;
    }
    if (entry.type < 0)
        return c.fail(entry.item, {"expected the type of its values after this, as in - (range 0 9)"}).type;
    const int type = type_of(c, entry.type);
    if (type >= 0 && c.rules.types.data[type].size == 0) c.fail(entry.type, {"this type has no members"});
    return type;
}

constexpr void declare_functions(Context& c, int section) {
    for (const Typed& entry : typed_list(c, c.second(section))) {
        const int function = declare_relation(c, entry.item, Relation::Kind::function);
        const int type = value_type(c, entry);
        if (function >= 0) c.rules.relations.data[function].value_type = type;
    }
}

/// One `:derived` section.
struct Rule {
    int head = -1;
    Table<Typed> parameters;
    Table<int> types;
};

/// Makes a relation's argument take the values of a further rule's parameter too.
constexpr void widen(Context& c, int form, int& known, int type) {
    if (known == type || known < 0 || type < 0) return;
    const Type& one = c.rules.types.data[known];
    const Type& other = c.rules.types.data[type];
    if (one.sort == Sort::object && other.sort == Sort::object)
        known = Rules::object_type;
    else if (one.sort != other.sort || one.low != other.low || one.high != other.high)
        c.fail(form, {"'", c.text(form), "' has type ", view(type_name(c.rules, known)), " in an earlier rule"});
}

/// Adds a rule to those of its relation, which is declared if `:predicates` has not done so.
constexpr void declare_rule(Context& c, int section, Table<Table<Rule>>& rules) {
    if (!c.takes(section, 2, "(:derived (NAME VARIABLES) CONDITION)") || !is_signature(c, c.second(section))) return;
    Rule rule = {c.second(section), typed_list(c, c.second(c.second(section))), {}};
    rule.types = types_of(c, rule.parameters);
    int& index = c.head(rule.head).predicate;
    if (index < 0) index = add_relation(c, rule.head, Relation::Kind::predicate, rule.types);
    Relation& relation = c.rules.relations.data[index];
    if (relation.arguments.count != rule.types.size) {
        c.fail(rule.head, {"this does not match the earlier ", view(signature(c.rules, relation))});
        return;
    }
    for (int i = 0; i < rule.types.size; ++i) {
        int& known = c.rules.arguments.data[relation.arguments.first + i].type;
        if (rule.parameters.data[i].type < 0 && !c.dialect.is_lenient) rule.types.data[i] = known;
        if (relation.kind != Relation::Kind::derived) known = rule.types.data[i];
        widen(c, rule.parameters.data[i].item, known, rule.types.data[i]);
    }
    relation.kind = Relation::Kind::derived;
    relation.timeless = false;
    rules.resize(c.rules.relations.size);
    rules.data[index].push(static_cast<Rule&&>(rule));
}

/// `(exists (?v - TYPE) (= ?v ?x))`, which holds a parameter to a narrower type than its relation's.
constexpr Node type_guard(Context& c, Node parameter, int wide) {
    const Node node = c.open(Op::exists, parameter.form, 2, 1);
    const Node member = push_variable(c, parameter.form, parameter.type);
    if (member.op == Op::variable) --c.depth;
    const Node equal = c.open(Op::equal, parameter.form, 2);
    parameter.type = wide;
    c.set(node.first, member);
    c.set(node.first + 1, equal);
    c.set(equal.first, member);
    c.set(equal.first + 1, parameter);
    return node;
}

constexpr Node rule_body(Context& c, const Relation& relation, const Rule& rule) {
    c.depth = 0;
    const Node parameters = push_variables(c, Op::parts, rule.head, rule.parameters, rule.types, 0);
    Table<int> narrower;
    for (int i = 0; i < parameters.count; ++i)
        if (c.rules.arguments.data[relation.arguments.first + i].type == Rules::object_type &&
            rule.types.data[i] != Rules::object_type && c.child(parameters, i).op == Op::variable)
            narrower.push(i);
    if (narrower.empty()) return condition(c, c.next(rule.head));
    const Node node = c.open(Op::conjunction, rule.head, narrower.size + 1);
    for (int i = 0; i < narrower.size; ++i)
        c.set(node.first + i, type_guard(c, c.child(parameters, narrower.data[i]), Rules::object_type));
    c.set(node.first + narrower.size, condition(c, c.next(rule.head)));
    return node;
}

constexpr void define_derived(Context& c, Relation& relation, const Table<Rule>& rules) {
    c.begin_frame(Place::derived);
    relation.body = c.root([&] {
        if (rules.size == 1) return rule_body(c, relation, rules.data[0]);
        const Node node = c.open(Op::disjunction, relation.form, rules.size);
        for (int i = 0; i < rules.size; ++i) c.set(node.first + i, rule_body(c, relation, rules.data[i]));
        return node;
    });
    relation.slots = c.slots;
}

}  // namespace precept::detail::checking
