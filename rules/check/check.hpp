#pragma once

#include <precept/rules/check/actions.hpp>
#include <precept/rules/check/board.hpp>
#include <precept/rules/check/clauses.hpp>
#include <precept/rules/check/definitions.hpp>
#include <precept/rules/check/dependencies.hpp>
#include <precept/rules/check/fields.hpp>
#include <precept/rules/check/layout.hpp>
#include <precept/rules/check/marks.hpp>
#include <precept/rules/check/query.hpp>
#include <precept/rules/check/relations.hpp>
#include <precept/rules/check/sections.hpp>
#include <precept/rules/check/settings.hpp>
#include <precept/rules/check/start.hpp>
#include <precept/rules/notation/openings.hpp>

/// The checker, in stages. It goes on past a mistake unless what follows would only echo it.
namespace precept::detail::checking {

/// What all else rests on: the settings, the players, the board, the types and the objects. Returns whether they are
/// sound enough to go on.
constexpr bool declare_universe(Context& c, const Sections& sections, const Table<Choice>& choices, BoardShape& shape) {
    const int earlier = c.mistakes;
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

constexpr void declare_stored_relations(Context& c, const Sections& sections) {
    for (const int section : sections.predicates) declare_predicates(c, section);
    for (const int section : sections.functions) declare_functions(c, section);
}

/// Declares the remaining names before it checks any body, so that sections may come in any order. Returns the
/// `:timeless` effects.
constexpr Table<int> define_rules(Context& c, const Sections& sections, BoardShape shape) {
    Rules& rules = c.rules;
    Table<Table<Rule>> derivations;
    Table<ActionFields> fields;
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
    return timeless;
}

/// Relates the definitions to each other, and gives the facts their addresses. Returns whether the rules are sound.
constexpr bool complete(Context& c) {
    Dependencies(c).resolve();
    if (!c.failed()) lay_out(c);
    if (c.failed()) return false;
    annotate(c.rules, 0);
    for (Action& action : c.rules.actions) action.openings = plain::openings_of(c.rules, action);
    return true;
}

constexpr void check_game(Context& c, const Table<Choice>& choices, int query) {
    const int define = find_definitions(c).of[game];
    if (define == 0 && !c.failed()) c.fail(c.second(c.first(0)), {"expected a game"});
    if (c.failed()) return;
    Sections sections;
    sort_sections(c, define, game, sections);
    c.rules.name = c.name_of(defined_name(c, define));
    for (const int section : sections.requirements) check_requirements(c, section);
    BoardShape shape;
    if (!sections.readable || !declare_universe(c, sections, choices, shape)) return;
    declare_stored_relations(c, sections);
    const Table<int> timeless = define_rules(c, sections, shape);
    if (!complete(c)) return;
    make_start(c, timeless);
    if (!c.failed() && query >= 0) define_query(c, query);
}

}  // namespace precept::detail::checking

namespace precept::detail {

/// Checks a game, with `choices` for its settings. `query` is the form of a further condition, which is in no list, or
/// -1.
///
/// This is heavy to include: at run time, call check_rules in the engine instead.
constexpr Checked check(const Syntax& syntax, const Table<Choice>& choices = {}, int query = -1) {
    checking::Context context(syntax, checking::of_games);
    checking::check_game(context, choices, query);
    return static_cast<Checked&&>(context);
}

}  // namespace precept::detail
