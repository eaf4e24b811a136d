#pragma once

#include <precept/rules/check/check.hpp>
#include <precept/rules/pddl/init.hpp>
#include <precept/rules/pddl/metric.hpp>
#include <precept/rules/pddl/restrictions.hpp>

/// A planning task goes through the same checker as a game, with stages of its own around it.
namespace precept::detail::checking {

/// Sorts the sections of a domain and a problem that must name it, and names the rules.
constexpr Sections task_sections(Context& c) {
    const Definitions found = find_definitions(c);
    if (!c.failed() && (found.of[domain] == 0 || found.of[problem] == 0))
        c.fail(c.second(c.first(0)), {"this is half of a planning task, which needs both a domain and a problem"});
    Sections sections;
    if (c.failed()) return sections;
    sort_sections(c, found.of[domain], domain, sections);
    sort_sections(c, found.of[problem], problem, sections);
    const std::string_view name = defined_name(c, found.of[domain]).text();
    for (const int section : sections.domain)
        if (c.takes(section, 1, "(:domain NAME)") && !c.is_word(c.second(section), name))
            c.fail(c.second(section),
                   {"this problem is for the domain '", c.text(c.second(section)), "', not '", name, "'"});
    if (sections.clauses.empty() && !c.failed())
        c.fail(c.second(found.of[problem]), {"this problem has no (:goal CONDITION)"});
    if (sections.clauses.size > 1) c.fail(sections.clauses.data[1], {"there is already a ':goal' section"});
    c.rules.name = c.name_of(defined_name(c, found.of[problem]));
    return sections;
}

constexpr void mark_changed(Rules& rules, const Node& effect) {
    if (has_trait(effect.op, Operation::of_relation)) {
        rules.relations.data[effect.value].timeless = false;
        return;
    }
    // The effect that a `when` or a `forall` governs is its last child.
    for (int i = effect.op == Op::effects ? 0 : effect.count - 1; i < effect.count; ++i)
        mark_changed(rules, rules.nodes.data[effect.first + i]);
}

/// A task has no `:timeless` section. Its timeless relations are those that no action changes.
constexpr void find_timeless(Rules& rules) {
    for (Relation& relation : rules.relations) relation.timeless = relation.kind != Relation::Kind::derived;
    for (const Action& action : rules.actions) mark_changed(rules, rules.nodes.data[action.effect]);
}

constexpr void check_task(Context& c) {
    c.rules.dense = false;
    const Sections sections = task_sections(c);
    for (const int section : sections.requirements) check_requirements(c, section);
    // A task with a section that is not supported would be told so again wherever it is relied on.
    if (!c.failed()) refuse_times(c);
    BoardShape no_board;
    if (c.failed() || !declare_universe(c, sections, {}, no_board)) return;
    declare_stored_relations(c, sections);
    declare_implied_functions(c, sections.init);
    define_rules(c, sections, no_board);
    keep_to_standard_pddl(c, sections.init);
    if (!c.failed()) find_timeless(c.rules);
    settle_task_init(c);
    for (const int section : sections.metric) define_metric(c, section);
    settle_total_cost(c);
    complete(c);
}

}  // namespace precept::detail::checking

namespace precept::detail {

/// Checks a planning domain and its problem.
constexpr Checked check_task(const Syntax& syntax) {
    checking::Context context(syntax, checking::of_tasks);
    checking::check_task(context);
    return static_cast<Checked&&>(context);
}

}  // namespace precept::detail
