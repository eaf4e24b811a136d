#pragma once

#include <precept/rules/plain/moves.hpp>

#include <cstdint>

// Proving a mate means trying every move against the invariants, which can be more than a compiler allows in one
// constant evaluation. So the moves are tried a few at a time.
namespace precept::detail::typed {

inline constexpr int moves_at_a_time = 12;

enum class Mobility : std::uint8_t { has_move, stuck, unknown };

/// Looks for a possible move among a few of the bindings whose preconditions hold, from the `first` on.
constexpr Mobility mobility(const Rules& rules, const Word* position, int first) {
    plain::Evaluator evaluator(rules, position, plain::turn_of(position));
    int seen = 0;
    const bool stopped = plain::each_start(evaluator, [&](Value action, const Value* frame) {
        if (++seen <= first) return false;
        if (seen > first + moves_at_a_time) return true;
        Binding call(&action, 1);
        call.append(frame, rules.actions[action].parameters.count);
        return plain::is_possible(evaluator, call);
    });
    if (!stopped) return Mobility::stuck;
    return seen > first + moves_at_a_time ? Mobility::unknown : Mobility::has_move;
}

template <class Setup, auto facts, int first = 0, Mobility found = mobility(Setup::rules, facts.words, first)>
inline constexpr bool is_stuck = found == Mobility::stuck;

template <class Setup, auto facts, int first>
inline constexpr bool is_stuck<Setup, facts, first, Mobility::unknown> =
    is_stuck<Setup, facts, first + moves_at_a_time>;

/// How a position stands under the end rules and, if there is a history, the match rules.
template <class Setup, auto facts, class... History>
constexpr Outcome outcome_of(History... history) {
    plain::Evaluator evaluator(Setup::rules, facts.words, plain::turn_of(facts.words), history...);
    evaluator.has_no_move = is_stuck<Setup, facts>;
    evaluator.has_move = !evaluator.has_no_move;
    return sizeof...(History) > 0 ? plain::match_outcome(evaluator) : plain::outcome(evaluator);
}

}  // namespace precept::detail::typed
