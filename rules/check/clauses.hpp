#pragma once

#include <precept/rules/check/notation.hpp>

/// The rules that stand outside the actions, and the words that describe a game.
namespace precept::detail::checking {

/// `(?p - player) NUMBER`, from the form `variables` on.
constexpr Node player_scores(Context& c, int form, int variables, std::string_view usage, Op op = Op::highest) {
    const Node node = push_variables(c, op, form, variables, 1);
    if (node.value != 1 || c.child(node, 0).type != Rules::player_type)
        return c.fail(variables, {"expected one variable of type player: ", usage});
    c.set(node.first + 1, term(c, c.next(variables), Rules::number_type));
    return node;
}

constexpr Node result(Context& c, int form) {
    const Symbol& head = c.head(form);
    if (!head.is_builtin(Operation::Kind::result)) {
        if (head.size == 0) return c.expected(form, "a result, such as (wins mover) or (draw)");
        c.not_among(c.first(form), "result", {"wins", "loses", "draw", "highest", "pays"});
        return {};
    }
    const Operation& builtin = *head.builtin;
    if (!builtin.is(Operation::binder)) return by_signature(c, form, builtin);
    if (!c.takes(form, 2, builtin.usage)) return {};
    if (builtin.op == Op::pays && c.place == Place::match)
        return c.fail(form, {"a :match rule gives a win or a draw; only an :end rule can give payoffs"});
    c.rules.has_payoffs = c.rules.has_payoffs || builtin.op == Op::pays;
    return player_scores(c, form, c.second(form), builtin.usage, builtin.op);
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
    if (c.length(c.second(section)) < 2 && !c.takes(section, 2, "(:best NAME NUMBER PART...)")) return;
    Symbol* const word = clause_name(c, section, Clause::Kind::best);
    if (word == nullptr) return;
    const int always = c.root([&] { return c.open(Op::conjunction, section, 0); });
    const int score = c.root([&] { return term(c, c.next(c.second(section)), Rules::number_type); });
    if (const int parts = c.next(c.next(c.second(section))); parts >= 0) {
        const int words = sentence(c, section, parts);
        c.rules.nodes.data[always].sentence = words;
    }
    word->clause = c.rules.clauses.push({Clause::Kind::best, c.name_of(*word), always, score, c.slots, section});
}

/// `:notice` or `:sign`. A sign follows a move that may have ended the game, so it can ask `(stuck)`.
constexpr void define_remark(Context& c, int section, Clause::Kind kind) {
    const bool is_sign = kind == Clause::Kind::sign;
    const std::string_view usage = is_sign ? "(:sign NAME CONDITION PART...)" : "(:notice NAME CONDITION PART...)";
    if (c.length(c.second(section)) < 3 && !c.takes(section, 3, usage)) return;
    Symbol* const word = clause_name(c, section, kind);
    if (word == nullptr) return;
    if (is_sign) c.begin_frame(Place::end);
    const int test = c.next(c.second(section));
    const int body = c.root([&] { return condition(c, test); });
    const int words = sentence(c, section, c.next(test));
    word->clause = c.rules.clauses.push({kind, c.name_of(*word), body, words, c.slots, section});
}

/// `:score` or `:estimate`.
constexpr void define_score(Context& c, int section, Clause::Kind kind) {
    const std::string_view usage =
        kind == Clause::Kind::score ? "(:score NAME (?p - player) NUMBER)" : "(:estimate NAME (?p - player) NUMBER)";
    if (!c.takes(section, 3, usage)) return;
    Symbol* const word = clause_name(c, section, kind);
    if (word == nullptr) return;
    const int always = c.root([&] { return c.open(Op::conjunction, section, 0); });
    const int scores = c.root([&] { return player_scores(c, section, c.next(c.second(section)), usage); });
    word->clause = c.rules.clauses.push({kind, c.name_of(*word), always, scores, c.slots, section});
}

/// The strings of a `:title` or an `:about`, with a blank between two.
constexpr Range prose(Context& c, int section) {
    Text text;
    if (c.second(section) < 0) c.fail(section, {"expected a text in quotes after '", c.head(section).text(), "'"});
    for (int item = c.second(section); item >= 0; item = c.next(item)) {
        if (!c.is_string(item)) c.expected(item, "a text in quotes");
        text << (text.empty() ? "" : " ") << c.text(item);
    }
    return c.keep(view(text));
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
    if (word == ":notice") return define_remark(c, section, Clause::Kind::notice);
    if (word == ":sign") return define_remark(c, section, Clause::Kind::sign);
    if (word == ":score") return define_score(c, section, Clause::Kind::score);
    if (word == ":estimate") return define_score(c, section, Clause::Kind::estimate);
    if (word == ":goal") return define_goal(c, section);
    if (word == ":end") return define_ending(c, section, Clause::Kind::end);
    if (word == ":match") return define_ending(c, section, Clause::Kind::match);
}

}  // namespace precept::detail::checking
