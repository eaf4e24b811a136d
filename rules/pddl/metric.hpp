#pragma once

#include <precept/rules/check/effects.hpp>

/// A planning task's metric, and the functions that PDDL provides without a declaration. They are written out here as
/// ordinary functions, so that the planner need not know their names.
namespace precept::detail::checking {

/// A form that is this word, or -1.
constexpr int find_word(Context& c, std::string_view word) {
    for (int form = 0; form < c.symbol_of.size; ++form)
        if (c.is_word(form, word)) return form;
    return -1;
}

/// Declares a number with no arguments, unless the task has. Returns the function.
constexpr int imply_function(Context& c, int name) {
    Symbol& word = c.symbol(name);
    if (word.function < 0)
        word.function = c.rules.relations.push({.name = c.name_of(word),
                                                .kind = Relation::Kind::function,
                                                .value_type = Rules::number_type,
                                                .form = name});
    return word.function;
}

/// Published tasks use `total-cost`, and give values to other numbers, without declaring them. A name that is close to
/// a declared one is taken for a slip instead.
constexpr void declare_implied_functions(Context& c, const Table<int>& init) {
    if (const int name = find_word(c, "total-cost"); name >= 0) {
        const int index = imply_function(c, name);  // this may move the relations
        const Relation& function = c.rules.relations.data[index];
        if (function.arguments.count > 0) c.fail(function.form, {"'total-cost' cannot have parameters"});
    }
    const int declared = c.rules.relations.size;
    for (const int section : init) {
        for (int entry = c.second(section); entry >= 0; entry = c.next(entry)) {
            const int subject = c.is_word(c.first(entry), "=") ? c.second(entry) : -1;
            if (subject < 0 || c.length(c.first(subject)) != 1) continue;
            const Symbol& name = c.head(subject);
            if (name.kind != Symbol::Kind::name || name.function >= 0 || !c.afford(entry, 64 * declared)) continue;
            Suggestion suggestion = {name.text()};
            for (int i = 0; i < declared; ++i) suggestion.consider(c.rules.text(c.rules.relations.data[i].name));
            if (suggestion.best.empty()) imply_function(c, c.first(subject));
        }
    }
}

/// An effect on a function with no arguments.
constexpr Node change_by(Context& c, Op op, int function, Value amount) {
    const Builder build = {c, c.rules.relations.data[function].form};
    Node change = build.make(op, {build.number(amount)});
    change.value = function;
    return change;
}

/// Gives a function the initial value 0, unless it has one.
constexpr void start_at_zero(Context& c, int function) {
    const Node given = c.rules.nodes.data[c.rules.init];
    for (int i = 0; i < given.count; ++i)
        if (c.child(given, i).op == Op::assign && c.child(given, i).value == function) return;
    const Node init = c.open(Op::effects, given.form, given.count + 1);
    for (int i = 0; i < given.count; ++i) {
        c.set(init.first + i, c.child(given, i));
        c.set(given.first + i, {});
    }
    c.set(init.first + given.count, change_by(c, Op::assign, function, 0));
    c.set(c.rules.init, init);
}

/// With no durative actions, `total-time` is the number of steps, unless the task has a function of that name which its
/// actions change. Only the metric needs it, so it is declared last.
constexpr void declare_total_time(Context& c) {
    const int name = find_word(c, "total-time");
    if (name < 0) return;
    const bool is_declared = c.symbol(name).function >= 0;
    const int function = imply_function(c, name);
    Relation& relation = c.rules.relations.data[function];
    if ((is_declared && !relation.timeless) || relation.arguments.count > 0) return;
    relation.timeless = false;
    start_at_zero(c, function);
    for (const Action& action : c.rules.actions) {
        const Node own = c.rules.nodes.data[action.effect];
        c.set(action.effect, Builder{c, action.form}.make(Op::effects, {own, change_by(c, Op::increase, function, 1)}));
    }
}

constexpr void define_metric(Context& c, int section) {
    if (!c.takes(section, 2, "(:metric minimize NUMBER)")) return;
    c.rules.maximises = is_second_option(c, c.second(section), "minimize", "maximize");
    declare_total_time(c);
    c.begin_frame(Place::play);
    c.rules.metric = c.root([&] { return term(c, c.next(c.second(section)), Rules::number_type); });
}

/// `total-cost` starts at 0. If nothing reads it, what is added to it is dropped, and so need have no value.
constexpr void settle_total_cost(Context& c) {
    const int name = find_word(c, "total-cost");
    if (name < 0 || c.failed()) return;
    const int function = c.symbol(name).function;
    start_at_zero(c, function);
    for (const Node& node : c.rules.nodes)
        if (node.op == Op::function && node.value == function) return;
    for (Node& node : c.rules.nodes)
        if (node.op == Op::increase && node.value == function) node = {.op = Op::effects, .form = node.form};
}

}  // namespace precept::detail::checking
