#pragma once

#include <precept/rules/check/terms.hpp>

/// Action costs, the only numbers that a planning task in standard PDDL may have.
namespace precept::detail::checking {

/// The function that `(NAME ARGUMENT...)` or a bare `NAME` uses, or -1 after a mistake.
constexpr int function_named(Context& c, int form) {
    const int name = c.is_list(form) ? c.first(form) : form;
    const Symbol& word = c.symbol(name);
    if (word.function >= 0) return word.function;
    if (c.task && word.builtin >= 0 && is_term(builtins[word.builtin].op))
        c.refuse(form, word.text(), "numeric planning");
    else if (word.kind != Symbol::Kind::name || word.predicate >= 0)
        c.expected(form, "a function");
    else
        c.unknown(name, "function", [](const Symbol& known) { return known.function >= 0; });
    return -1;
}

constexpr bool is_total_cost(Context& c, int form) {
    return c.is_word(c.is_list(form) ? c.first(form) : form, "total-cost");
}

constexpr Node cost_constant(Context& c, int form) {
    const Node node = number(c, form);
    return node.value < 0 ? c.fail(form, {"a cost cannot be negative"}) : node;
}

/// What an action adds to `total-cost`.
constexpr Node cost(Context& c, int form) {
    if (c.symbol(form).kind >= Symbol::Kind::number) return cost_constant(c, form);
    if (is_total_cost(c, form)) return c.refuse(form, "total-cost", "numeric planning when it is read");
    const int function = function_named(c, form);
    return function < 0 ? Node{} : application(c, Op::function, form, function);
}

constexpr void declare_metric(Context& c, int section) {
    if (!c.takes(section, 2, "(:metric minimize (total-cost))")) return;
    const int measure = c.next(c.second(section));
    if (c.is_word(c.second(section), "minimize") && is_total_cost(c, measure))
        c.rules.metric = function_named(c, measure);
    else if (c.is_word(c.first(measure), "total-time"))
        c.refuse(measure, "total-time", "durative actions");
    else
        c.fail(section, {"any metric but (:metric minimize (total-cost)) needs numeric planning, which Precept does "
                         "not support"});
}

}  // namespace precept::detail::checking
