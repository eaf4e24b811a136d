#pragma once

#include <precept/rules/typed/position.hpp>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace precept::detail::typed {

/// A fact, stored or derived, whose arguments are all named.
struct Ground {
    int relation = -1;  // -1 if the form is anything else
    Table<Value> arguments = {};
};

constexpr Ground ground_fact(const Rules& rules, const Syntax& syntax, int form) {
    int item = syntax.forms[form].first;
    for (int index = 0; index < rules.relations.size && item >= 0; ++index) {
        const Relation& relation = rules.relations[index];
        if (relation.kind == Relation::Kind::function || rules.text(relation.name) != syntax.text(item)) continue;
        Ground ground = {index};
        for (int i = 0; i < relation.arguments.count; ++i) {
            item = syntax.forms[item].next;
            if (item < 0) return {};
            const int type = rules.arguments[relation.arguments.first + i].type;
            ground.arguments.push(plain::member_named(rules, type, syntax.text(item)));
            if (ground.arguments.back() == no_value) return {};
        }
        if (syntax.forms[item].next < 0) return ground;
        break;
    }
    return {};
}

struct Truth {
    bool is_known = false;
    bool holds = false;
};

/// The truth of a condition, if it is made of ground facts, `and`, `or` and `not`.
constexpr Truth simple_truth(plain::Evaluator& evaluator, const Syntax& syntax, int form) {
    const Rules& rules = evaluator.rules;
    const int head = syntax.forms[form].first;
    if (const Ground ground = ground_fact(rules, syntax, form); ground.relation >= 0) {
        const Relation& relation = rules.relations[ground.relation];
        plain::Frame frame;
        for (int i = 0; i < ground.arguments.size; ++i) frame[i] = ground.arguments[i];
        if (relation.kind == Relation::Kind::derived) return {true, evaluator.holds(relation.body, frame)};
        const std::int64_t address = rules.address(relation, frame);
        return {true, (evaluator.word_at(relation, address) >> address % 64 & 1) != 0};
    }
    const std::string_view word = head < 0 ? "" : syntax.text(head);
    if (word != "and" && word != "or" && word != "not") return {};
    bool all = true;
    bool any = false;
    for (int item = syntax.forms[head].next; item >= 0; item = syntax.forms[item].next) {
        const Truth truth = simple_truth(evaluator, syntax, item);
        if (!truth.is_known) return {};
        all = all && truth.holds;
        any = any || truth.holds;
    }
    return {true, word == "and" ? all : word == "or" ? any : !any};
}

struct Answer {
    bool truth = false;
    Text mistake = {};
};

struct Verdict {
    bool truth = false;
    Message mistake = {};

    constexpr explicit Verdict(const Answer& answer) : truth(answer.truth), mistake(answer.mistake) {}
};

/// An answer, or a stop to the build: a question that makes no sense must not count as false.
template <class Question, bool = Question::mistake.size == 0>
struct Answered : std::bool_constant<Question::verdict.truth> {};

template <class Question>
struct Answered<Question, false> : Saying<As<BadQuestion>, Question::mistake>::type {
    static constexpr bool value = false;
};

constexpr Truth simple_truth(const Rules& rules, const Word* position, std::string_view condition) {
    plain::Evaluator evaluator(rules, position, plain::turn_of(position));
    return simple_truth(evaluator, lower_spelled(condition), 1);
}

template <class Setup, auto facts, auto condition,
          bool = simple_truth(Setup::rules, facts.words, spelling_of(condition)).is_known>
struct Holding {
    static constexpr Verdict verdict{{simple_truth(Setup::rules, facts.words, spelling_of(condition)).holds}};
    static constexpr Message mistake = {};
};

/// Any other condition goes through the checker, which has to read the whole game again.
template <class Setup, auto facts, auto condition>
struct Holding<Setup, facts, condition, false> {
    using Asked = typename Setup::template Asked<literal_of<condition>>;

    static constexpr Message mistake = Asked::mistake;
    static constexpr Verdict verdict = [] {
        plain::Frame frame;
        return Verdict(
            {plain::Evaluator(Asked::rules, facts.words, plain::turn_of(facts.words)).holds(Asked::query, frame)});
    }();
};

constexpr Answer is_winner(const Rules& rules, Outcome outcome, std::string_view name) {
    const Value player = plain::member_named(rules, Rules::player_type, name);
    Answer answer = {outcome.status == Status::won && outcome.player == player};
    if (player == no_value) answer.mistake << name << " is not a player of " << rules.text(rules.name);
    return answer;
}

template <class P, auto player>
struct Winning {
    static constexpr Verdict verdict{is_winner(P::rules, P::outcome, player.text())};
    static constexpr Message mistake = verdict.mistake;
};

template <class P>
inline constexpr bool is_valid = plain::broken_validity(P::rules, P::facts.words) < 0;

template <class P, auto condition>
inline constexpr bool holds = Answered<Holding<typename P::Setup, P::facts, condition>>::value;

}  // namespace precept::detail::typed

namespace precept {

/// A fact, or any condition without free variables, holds: `Holds<P, has_frog(white, a2)>`.
template <class P, auto condition>
concept Holds = TypedPosition<P> && detail::typed::holds<std::remove_cvref_t<P>, condition>;

/// Every `valid` condition of the game holds.
template <class P>
concept Valid = TypedPosition<P> && detail::typed::is_valid<std::remove_cvref_t<P>>;

/// The game is over, by an end rule, for want of a move, or by a match rule.
template <class P>
concept Finished = TypedPosition<P> && std::remove_cvref_t<P>::finished;

/// The game is over, and that player has won.
template <class P, auto player>
concept WonBy = TypedPosition<P> &&
                detail::typed::Answered<detail::typed::Winning<std::remove_cvref_t<P>, player>>::value && Finished<P>;

/// The game is over, and is drawn.
template <class P>
concept Drawn = Finished<P> && std::remove_cvref_t<P>::drawn;

/// The same game, facts and turn, however each was reached.
template <class P, class Q>
concept SamePosition = TypedPosition<P> && TypedPosition<Q> &&
                       std::is_same_v<typename std::remove_cvref_t<P>::Setup, typename std::remove_cvref_t<Q>::Setup> &&
                       std::remove_cvref_t<P>::words == std::remove_cvref_t<Q>::words;

}  // namespace precept
