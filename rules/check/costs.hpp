#pragma once

#include <precept/rules/check/terms.hpp>

/// Action costs, the only numbers that a planning task in standard PDDL may have.
namespace precept::detail::checking {

/// The name in `(NAME ARGUMENT...)`, or a bare `NAME`.
constexpr int function_word(const Context& c, int form) { return c.is_list(form) ? c.first(form) : form; }

/// The function that `form` uses, or -1 after a mistake.
constexpr int function_named(Context& c, int form) {
    const int name = function_word(c, form);
    const Symbol& word = c.symbol(name);
    if (word.function >= 0) return word.function;
    if (c.task && word.is_builtin(Operation::Kind::term))
        c.refuse(form, word.text(), "numeric planning");
    else if (word.kind != Symbol::Kind::name || word.predicate >= 0)
        c.expected(form, "a function");
    else
        c.unknown(name, "function", [](const Symbol& known) { return known.function >= 0; });
    return -1;
}

constexpr bool is_total_cost(Context& c, int form) { return c.is_word(function_word(c, form), "total-cost"); }

constexpr Node cost_constant(Context& c, int form) {
    const Node node = number(c, form);
    return node.value < 0 ? c.fail(form, {"a cost cannot be negative"}) : node;
}

/// A function's value in a task's `:init`. Any number will do, until it turns out to be a cost.
constexpr Node initial_number(Context& c, int form) {
    const Symbol& word = c.symbol(form);
    return word.kind >= Symbol::Kind::number ? constant(form, word.number, Rules::number_type)
                                             : c.expected(form, "a number");
}

/// What an action adds to `total-cost`.
constexpr Node cost(Context& c, int form) {
    if (c.symbol(form).kind >= Symbol::Kind::number) return cost_constant(c, form);
    if (is_total_cost(c, form)) return c.refuse(form, "total-cost", "numeric planning when it is read");
    const int function = function_named(c, form);
    return function < 0 ? Node{} : application(c, Op::function, form, function);
}

/// Declares `total-cost` for a task that uses it without doing so.
constexpr void declare_total_cost(Context& c) {
    int form = 0;
    while (form < c.symbol_of.size && !c.is_word(form, "total-cost")) ++form;
    if (form == c.symbol_of.size) return;
    Symbol& word = c.symbol(form);
    if (word.function < 0)
        word.function = c.rules.relations.push({.name = c.name_of(word),
                                                .kind = Relation::Kind::function,
                                                .timeless = true,
                                                .value_type = Rules::number_type,
                                                .form = form});
    const Relation& function = c.rules.relations.data[word.function];
    if (function.arguments.count > 0) c.fail(function.form, {"'total-cost' cannot have parameters"});
}

/// With no durative actions, `total-time` is the number of steps, which is also what counts without a metric.
constexpr void declare_metric(Context& c, int section) {
    if (!c.takes(section, 2, "(:metric minimize (total-cost))")) return;
    const int measure = c.next(c.second(section));
    const bool minimises_one = c.is_word(c.second(section), "minimize") && c.second(measure) < 0;
    if (minimises_one && is_total_cost(c, measure))
        c.rules.metric = function_named(c, measure);
    else if (!minimises_one || !c.is_word(function_word(c, measure), "total-time"))
        c.fail(section, {"any metric but to minimize (total-cost) or (total-time) needs numeric planning, which "
                         "Precept does not support"});
}

}  // namespace precept::detail::checking
