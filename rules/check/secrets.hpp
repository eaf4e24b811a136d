#pragma once

#include <precept/rules/check/notation.hpp>

/// Who sees which facts and moves.
namespace precept::detail::checking {

/// `(?viewer CONDITION)`. The viewer takes the slot after the variables that are in scope.
constexpr int viewers(Context& c, int form) {
    const int outer = c.depth;
    const int root = c.root([&] {
        if (c.length(c.first(form)) != 2 || c.symbol(c.first(form)).kind != Symbol::Kind::variable)
            return c.expected(form, "a variable for the viewer and a condition, such as (?v (= ?v ?p))");
        push_variable(c, c.first(form), Rules::player_type);
        return condition(c, c.second(form));
    });
    c.depth = outer;
    return root;
}

/// The stored predicate or function that a secret names, or -1.
constexpr int secret_relation(Context& c, int pattern) {
    const Symbol& head = c.head(pattern);
    const int index = head.predicate >= 0 ? head.predicate : head.function;
    if (head.size == 0)
        c.expected(pattern, "a fact or a function with variables, such as (card ?p)");
    else if (c.definition_of(c.first(pattern)) >= 0 ||
             (index >= 0 && c.rules.relations.data[index].kind == Relation::Kind::derived))
        c.fail(pattern, {"'", head.text(), "' is derived; make the facts that it reads secret instead"});
    else if (index < 0)
        c.unknown(c.first(pattern), "predicate or function",
                  [](const Symbol& known) { return known.predicate >= 0 || known.function >= 0; });
    else if (c.rules.relations.data[index].timeless)
        c.fail(pattern, {"'", head.text(), "' is part of the rules, which every player knows"});
    else if (c.rules.relations.data[index].seen_by >= 0)
        c.fail(pattern, {"'", head.text(), "' is already a secret"});
    else if (head.predicate >= 0 && head.function >= 0)
        c.fail(pattern, {"'", head.text(), "' is both a predicate and a function; rename one of them"});
    else
        return index;
    return -1;
}

constexpr void define_secret(Context& c, int section) {
    const int pattern = c.second(section);
    const int count = c.length(pattern);
    if (count != 1 && (count != 3 || !c.is_word(c.next(pattern), ":seen-by"))) {
        c.fail(section, {"expected (:secret (NAME ?x...)), or (:secret (NAME ?x...) :seen-by (?viewer CONDITION))"});
        return;
    }
    const int index = secret_relation(c, pattern);
    if (index < 0) return;
    const Range arguments = c.rules.relations.data[index].arguments;
    if (!c.takes(pattern, arguments.count, "give a variable for each, with no type")) return;
    c.begin_frame(Place::play);
    for (int i = 0, item = c.second(pattern); i < arguments.count; ++i, item = c.next(item)) {
        if (!is_variable(c, item)) return;
        for (int slot = 0; slot < c.depth; ++slot)
            if (c.scope[slot].symbol == c.symbol_of.data[item]) c.fail(item, {"'", c.text(item), "' is listed twice"});
        push_variable(c, item, c.rules.arguments.data[arguments.first + i].type);
    }
    const int seen_by =
        count == 1 ? c.root([&] { return c.open(Op::disjunction, section, 0); }) : viewers(c, c.next(c.next(pattern)));
    c.rules.relations.data[index].seen_by = seen_by;
    c.rules.has_secrets = true;
}

}  // namespace precept::detail::checking
