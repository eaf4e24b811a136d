#pragma once

#include <precept/rules/check/context.hpp>

/// What the checker accepts, since games have it, and standard PDDL does not.
namespace precept::detail::checking {

/// Refuses `(at TIME (...))` wherever it stands. No argument of a task's fact is a list, so it is not a fact. This
/// comes before the checker, which would take `at` for a predicate.
constexpr void refuse_times(Context& c) {
    for (int form = 1; form < c.symbol_of.size; ++form) {
        const int time = c.is_word(c.first(form), "at") ? c.second(form) : -1;
        if (c.length(time) != 2 || !c.is_list(c.next(time)) || c.symbol(time).kind == Symbol::Kind::variable) continue;
        if (c.symbol(time).kind >= Symbol::Kind::number)
            c.refuse(form, "at", "timed initial literals");
        else if (c.is_word(time, "start") || c.is_word(time, "end"))
            c.refuse(form, "at", "durative actions");
    }
}

/// An entry of `:init` is a fact, its negation, or a function and a number.
constexpr void check_initial_entry(Context& c, int form, const Node& entry) {
    if (entry.op == Op::add_fact || entry.op == Op::delete_fact) return;
    if (entry.op != Op::assign || c.rules.as_written(entry).op != Op::assign) {
        c.expected(form, "a fact");
        return;
    }
    const int value = c.next(c.second(form));
    if (c.symbol(value).kind < Symbol::Kind::number) c.expected(value, "a number");
}

/// `init` is the task's `:init` sections.
constexpr void keep_to_standard_pddl(Context& c, const Table<int>& init) {
    const bool is_init_sound = !c.failed();
    for (const TypeOrigin& origin : c.origins)
        if (origin.range >= 0) c.fail(origin.range, {"only a game has ranges; a type in PDDL is a set of objects"});
    for (const Definition& definition : c.definitions)
        c.fail(definition.head, {"only a game has derived functions; PDDL derives only predicates"});
    if (!is_init_sound) return;
    int entry = c.rules.nodes.data[c.rules.init].first;
    for (const int section : init)
        for (int form = c.second(section); form >= 0; form = c.next(form))
            check_initial_entry(c, form, c.rules.nodes.data[entry++]);
}

}  // namespace precept::detail::checking
