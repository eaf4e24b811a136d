#pragma once

#include <precept/rules/check/conditions.hpp>

/// Invariants, validity conditions, end rules, match rules and goals.
namespace precept::detail::checking {

constexpr Node result(Context& c, int form) {
    const Symbol& head = c.head(form);
    if (!head.is_builtin(Operation::Kind::result)) {
        if (head.size == 0) return c.expected(form, "a result, such as (wins mover) or (draw)");
        c.not_among(c.first(form), "result", {"wins", "loses", "draw", "highest"});
        return {};
    }
    const Operation& builtin = *head.builtin;
    if (builtin.op != Op::highest) return by_signature(c, form, builtin);
    if (!c.takes(form, 2, builtin.usage)) return {};
    const Node node = push_variables(c, Op::highest, form, c.second(form), 1);
    if (node.value != 1 || c.child(node, 0).type != Rules::player_type)
        return c.fail(c.second(form), {"expected one variable of type player: ", builtin.usage});
    c.set(node.first + 1, term(c, c.next(c.second(form)), Rules::number_type));
    return node;
}

/// The name that follows a section's keyword, which no other clause of its kind may have. Null after a mistake.
constexpr Symbol* clause_name(Context& c, int section, Clause::Kind kind) {
    const int name = c.second(section);
    if (!c.is_name(name, "a name for this rule")) return nullptr;
    Symbol& word = c.symbol(name);
    if (word.clause >= 0 && c.rules.clauses.data[word.clause].kind == kind)
        c.fail(name, {"the condition '", word.text(), "' is already declared"});
    c.begin_frame(Place::play);
    return &word;
}

/// `:invariant` or `:valid`.
constexpr void define_named_clause(Context& c, int section, Clause::Kind kind) {
    const bool valid = kind == Clause::Kind::valid;
    if (!c.takes(section, 2, valid ? "(:valid NAME CONDITION)" : "(:invariant NAME CONDITION)")) return;
    Symbol* const word = clause_name(c, section, kind);
    if (word == nullptr) return;
    const int body = c.root([&] { return condition(c, c.next(c.second(section))); });
    word->clause = c.rules.clauses.push({kind, c.name_of(*word), body, -1, c.slots, section});
}

constexpr void define_best(Context& c, int section) {
    if (!c.takes(section, 2, "(:best NAME NUMBER)")) return;
    Symbol* const word = clause_name(c, section, Clause::Kind::best);
    if (word == nullptr) return;
    const int always = c.root([&] { return c.open(Op::conjunction, section, 0); });
    const int score = c.root([&] { return term(c, c.next(c.second(section)), Rules::number_type); });
    word->clause = c.rules.clauses.push({Clause::Kind::best, c.name_of(*word), always, score, c.slots, section});
}

/// `:end` or `:match`.
constexpr void define_ending(Context& c, int section, Clause::Kind kind) {
    const bool end = kind == Clause::Kind::end;
    if (!c.takes(section, 2, end ? "(:end CONDITION RESULT)" : "(:match CONDITION RESULT)")) return;
    c.begin_frame(end ? Place::end : Place::match);
    const int body = c.root([&] { return condition(c, c.second(section)); });
    const int outcome = c.root([&] { return result(c, c.next(c.second(section))); });
    c.rules.clauses.push({kind, {}, body, outcome, c.slots, section});
}

constexpr void define_goal(Context& c, int section) {
    if (!c.takes(section, 1, "(:goal CONDITION)")) return;
    if (c.rules.players > 1) c.fail(section, {"a :goal is for one player; with more, write (:end CONDITION RESULT)"});
    c.begin_frame(Place::end);
    const int body = c.root([&] { return condition(c, c.second(section)); });
    const int outcome = c.root([&] {
        const Node wins = c.open(Op::wins, section, 1);
        c.set(wins.first, {.op = Op::mover, .type = Rules::player_type, .form = section});
        return wins;
    });
    c.rules.clauses.push({Clause::Kind::end, {}, body, outcome, c.slots, section});
}

constexpr void define_clause(Context& c, int section) {
    const std::string_view word = c.head(section).text();
    if (word == ":invariant") return define_named_clause(c, section, Clause::Kind::invariant);
    if (word == ":valid") return define_named_clause(c, section, Clause::Kind::valid);
    if (word == ":best") return define_best(c, section);
    if (word == ":goal") return define_goal(c, section);
    if (word == ":end") return define_ending(c, section, Clause::Kind::end);
    if (word == ":match") return define_ending(c, section, Clause::Kind::match);
}

}  // namespace precept::detail::checking
