#pragma once

#include <precept/rules/check/check.hpp>
#include <precept/rules/model/declaration.hpp>
#include <precept/rules/typed/errors.hpp>

#include <array>
#include <string_view>
#include <type_traits>
#include <utility>

namespace precept::detail::typed {

/// The type of `precept::with`.
template <Literal name, int value>
struct With {
    static constexpr Choice choice = {name.text(), value};
};

/// How many elements each of the rules' tables may have.
struct Room {
    int nodes = 0;
    int scalars = 0;  // letters, integers and words
    int others = 0;

    template <class T>
    constexpr int& for_table(const Table<T>&) {
        return std::is_same_v<T, Node> ? nodes : std::is_scalar_v<T> ? scalars : others;
    }
};

template <class T, int room>
struct Shelf {
    T items[room] = {};
    int size = 0;
};

/// Checked rules in arrays, since memory from `new` cannot outlive a constant evaluation.
template <Room room>
struct Frozen {
    Rules bare = {};  // all but the tables
    Room needed = room;
    bool fits = true;
    Message mistake = {};
    int query = -1;  // the node of a further condition

    Shelf<Node, room.nodes> nodes = {};
    Shelf<Type, room.others> types = {};
    Shelf<Range, room.others> objects = {};
    Shelf<Relation, room.others> relations = {};
    Shelf<Argument, room.others> arguments = {};
    Shelf<Action, room.others> actions = {};
    Shelf<Clause, room.others> clauses = {};
    Shelf<Glyph, room.others> legend = {};
    Shelf<Setting, room.others> settings = {};
    Shelf<int, room.scalars> integers = {};
    Shelf<char, room.scalars> letters = {};
    Shelf<Word, room.scalars> timeless = {};
    Shelf<Word, room.scalars> start = {};
};

template <class Shelves, class Visit>
constexpr void each_table(Rules& rules, Shelves& frozen, Visit visit) {
    visit(rules.nodes, frozen.nodes);
    visit(rules.types, frozen.types);
    visit(rules.objects, frozen.objects);
    visit(rules.relations, frozen.relations);
    visit(rules.arguments, frozen.arguments);
    visit(rules.actions, frozen.actions);
    visit(rules.clauses, frozen.clauses);
    visit(rules.legend, frozen.legend);
    visit(rules.settings, frozen.settings);
    visit(rules.integers, frozen.integers);
    visit(rules.letters, frozen.letters);
    visit(rules.timeless, frozen.timeless);
    visit(rules.start, frozen.start);
}

/// A diagnostic with the section that it is in, as C++ declarations have no line numbers.
constexpr Text located(const Syntax& syntax, const Diagnostic& diagnostic) {
    int section = -1;
    for (int form = syntax.forms[syntax.forms[0].first].first; form >= 0 && form <= diagnostic.form;) {
        section = syntax.forms[form].first;
        form = syntax.forms[form].next;
    }
    Text text;
    if (section >= 0) {
        int name = syntax.forms[section].next;
        if (name >= 0 && syntax.text(section) == ":derived") name = syntax.forms[name].first;
        text << "in (" << syntax.text(section);
        if (name >= 0 && syntax.forms[name].kind == Form::Kind::word) text << ' ' << syntax.text(name);
        text << " ...): ";
    }
    text << view(diagnostic.message);
    return text;
}

template <class... Settings>
constexpr Table<Choice> choices_of() {
    Table<Choice> choices;
    (choices.push(Settings::choice), ...);
    return choices;
}

/// Checks a game together with a further condition, which may be empty.
constexpr Checked check_asking(const Declaration& game, const Table<Choice>& choices, std::string_view question) {
    if (question.empty()) {
        const Syntax syntax = game.syntax();
        Checked checked = check(syntax, choices);
        if (!checked.diagnostics.empty()) checked.diagnostics[0].message = located(syntax, checked.diagnostics[0]);
        return checked;
    }
    Text text = game.syntax().letters;
    Syntax syntax = lower_spelled(view(text << ' ' << question));
    const int query = std::exchange(syntax.forms[syntax.forms[0].first].next, -1);
    Checked checked = check(syntax, choices, query);
    if (checked.diagnostics.empty() && checked.query.variables.count > 0)
        checked.diagnostics[checked.diagnostics.push({})].message
            << "nothing binds " << checked.rules.text(checked.rules.nodes[checked.query.variables.first].name);
    return checked;
}

template <Room room>
constexpr Frozen<room> freeze(Checked checked) {
    Frozen<room> frozen;
    if (!checked.diagnostics.empty()) frozen.mistake = Message(checked.diagnostics[0].message);
    frozen.query = checked.query.condition;
    each_table(checked.rules, frozen, [&](auto& table, auto& shelf) {
        if (int& needed = frozen.needed.for_table(table); table.size > needed) {
            needed = table.size;
            frozen.fits = false;
        }
        for (; frozen.fits && shelf.size < table.size; ++shelf.size) shelf.items[shelf.size] = table.data[shelf.size];
        table = {};
    });
    frozen.bare = checked.rules;
    return frozen;
}

template <Room room>
constexpr Rules thaw(const Frozen<room>& frozen) {
    Rules rules = frozen.bare;
    each_table(rules, frozen, [](auto& table, auto& shelf) { table = table.borrow(shelf.items, shelf.size); });
    return rules;
}

/// Checking is the dear part, so the first try has room for most games, and a second is made only if it was too small.
template <const Declaration& game, Literal question, Room room, class... Settings>
inline constexpr Frozen<room> attempt = freeze<room>(check_asking(game, choices_of<Settings...>(), question.text()));

/// Rules have about one node for every eight letters, and this allows for three times that. Spare nodes take Clang's
/// memory, so a short game gets fewer.
constexpr Room usual_room(const Declaration& game) {
    const int nodes = 200 + length_of_text(game) / 3;
    return {nodes < 2000 ? nodes : 2000, 4096, 64};
}

/// A game's rules with a further condition, which may be empty. Positions are laid out alike whatever it is.
template <const Declaration& game, Literal question, class... Settings>
struct Asking {
    static constexpr Room room = attempt<game, question, usual_room(game), Settings...>.needed;
    static constexpr const auto& frozen = attempt<game, question, room, Settings...>;
    static constexpr Message mistake = frozen.mistake;
    static constexpr Rules rules = thaw(frozen);
    static constexpr int query = frozen.query;
};

constexpr bool uses(const Rules& rules, const Node& node, Op op) {
    for (int i = 0; i < node.count; ++i)
        if (uses(rules, rules.nodes.data[node.first + i], op)) return true;
    return node.op == op;
}

constexpr bool match_rules_use(const Rules& rules, Op op) {
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::match) continue;
        if (uses(rules, rules.nodes[clause.condition], op) || uses(rules, rules.nodes[clause.result], op)) return true;
    }
    return false;
}

/// A game with its settings chosen.
template <const Declaration& game, class... Settings>
struct Setup {
    template <Literal question>
    using Asked = Asking<game, question, Settings...>;

    static constexpr const Declaration& declaration = game;
    static constexpr std::array<Choice, sizeof...(Settings)> settings = {Settings::choice...};
    static constexpr const Message& mistake = Asked<"">::mistake;
    static constexpr const Rules& rules = Asked<"">::rules;
    static constexpr bool counts_repeats = match_rules_use(rules, Op::repeats);
    static constexpr bool counts_quiet_plies = match_rules_use(rules, Op::quiet_plies);
};

}  // namespace precept::detail::typed

namespace precept {

/// Chooses a setting: `start<frog::game, with<"width", 5>>`.
template <Literal name, int value>
inline constexpr detail::typed::With<name, value> with = {};

}  // namespace precept
