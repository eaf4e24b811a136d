#pragma once

#include <precept/rules/check/actions.hpp>
#include <precept/rules/check/board.hpp>
#include <precept/rules/check/clauses.hpp>
#include <precept/rules/check/definitions.hpp>
#include <precept/rules/check/dependencies.hpp>
#include <precept/rules/check/fields.hpp>
#include <precept/rules/check/layout.hpp>
#include <precept/rules/check/marks.hpp>
#include <precept/rules/check/metric.hpp>
#include <precept/rules/check/query.hpp>
#include <precept/rules/check/relations.hpp>
#include <precept/rules/check/sections.hpp>
#include <precept/rules/check/settings.hpp>
#include <precept/rules/check/start.hpp>
#include <precept/rules/check/task_init.hpp>

/// The checker, in stages. It goes on past a mistake unless what follows would only echo it.
namespace precept::detail::checking {

/// What all else rests on: the settings, the players, the board, the types and the objects. Returns whether they are
/// sound enough to go on.
constexpr bool declare_universe(Context& c, const Sections& sections, const Table<Choice>& choices, BoardShape& shape) {
    const int earlier = c.mistakes;
    c.rules.dense = !c.task;
    add_builtin_types(c);
    declare_settings(c, sections.settings, choices);
    if (sections.players.empty()) add_implicit_player(c);
    for (const int section : sections.players) declare_players(c, section);
    if (c.mistakes > earlier) return false;
    for (const int section : sections.board) shape = declare_board(c, section);
    Table<Typed> types;
    for (const int section : sections.types)
        for (const Typed& entry : typed_list(c, c.second(section))) types.push(entry);
    declare_types(c, types);
    if (c.mistakes > earlier) return false;
    for (const int section : sections.objects) declare_objects(c, section);
    close_types(c);
    if (shape.where >= 0) guarded(c, shape.where, [&] { cut_holes(c, shape.where); });
    if (shape.lines >= 0) draw_graph(c, shape.lines);
    return true;
}

/// Declares every name before it checks any body, so that sections may come in any order. Returns the `:timeless`
/// effects.
constexpr Table<int> define_rules(Context& c, const Sections& sections, BoardShape shape) {
    Rules& rules = c.rules;
    Table<Table<Rule>> derivations;
    Table<ActionFields> fields;
    for (const int section : sections.predicates) declare_predicates(c, section);
    for (const int section : sections.functions) declare_functions(c, section);
    if (c.task) declare_implied_functions(c, sections.init);
    for (const int section : sections.derived)
        defines_function(c, section) ? declare_definition(c, section) : declare_rule(c, section, derivations);
    if (shape.lines >= 0) declare_edges(c, shape.lines);
    for (const int section : sections.actions) declare_action(c, section, fields);

    for (Definition& definition : c.definitions) check_definition(c, definition);
    for (const int section : sections.legend) define_legend(c, section);
    Table<int> timeless;
    for (const int section : sections.timeless) {
        c.begin_frame(Place::timeless);
        timeless.push(c.root([&] { return effect_list(c, section, c.second(section)); }));
    }
    c.begin_frame(Place::init);
    rules.init = c.root([&] { return joined_effects(c, sections.init); });
    for (int i = 0; i < derivations.size; ++i)
        if (!derivations.data[i].empty()) define_derived(c, rules.relations.data[i], derivations.data[i]);
    for (int i = 0; i < fields.size; ++i) define_action(c, rules.actions.data[i], fields.data[i]);
    for (const int section : sections.clauses) define_clause(c, section);
    for (const int section : sections.drawings) define_drawing(c, section);
    for (const int section : sections.secrets) define_secret(c, section);
    for (const int section : sections.title) rules.title = prose(c, section);
    for (const int section : sections.about) rules.about = prose(c, section);
    for (const int section : sections.fen) define_fen(c, section);
    if (c.task) settle_task_init(c);
    for (const int section : sections.metric) define_metric(c, section);
    if (c.task) settle_total_cost(c);
    return timeless;
}

constexpr void check_all(Context& c, const Table<Choice>& choices, int query) {
    const Sections sections = find_sections(c);
    for (const int section : sections.requirements) check_requirements(c, section);
    BoardShape shape;
    // A task with a section that is not supported would be told so again wherever it is relied on.
    if (!sections.readable || (c.task && c.failed()) || !declare_universe(c, sections, choices, shape)) return;
    const Table<int> timeless = define_rules(c, sections, shape);
    Dependencies(c).resolve();
    if (!c.failed()) lay_out(c);
    if (c.failed()) return;
    annotate(c.rules, 0);
    if (c.task) return;
    make_start(c, timeless);
    if (!c.failed() && query >= 0) define_query(c, query);
}

}  // namespace precept::detail::checking

namespace precept::detail {

/// Checks a game, or a planning domain and its problem, with `choices` for its settings. `query` is the form of a
/// further condition, which is in no list, or -1.
///
/// This is heavy to include: at run time, call check_rules in the engine instead.
constexpr Checked check(const Syntax& syntax, const Table<Choice>& choices = {}, int query = -1) {
    checking::Context context(syntax);
    checking::check_all(context, choices, query);
    return static_cast<Checked&&>(context);
}

}  // namespace precept::detail
