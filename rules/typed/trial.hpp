#pragma once

#include <precept/rules/tailored/moves.hpp>
#include <precept/rules/typed/calls.hpp>
#include <precept/rules/typed/position.hpp>

#include <string_view>

namespace precept::detail::typed {

/// What came of trying one move.
template <int words>
struct Trial {
    bool legal = false;
    bool is_faulty = false;  // the rules go wrong in it
    bool progress = false;
    Facts<words> facts = {};
};

template <int words>
constexpr Trial<words> try_move(const Rules& rules, const Word* position, std::string_view move) {
    Text fault;
    const plain::Meaning found = meaning_of(rules, position, move, &fault);
    if (found.position.size == 0 || fault.size > 0) return {false, fault.size > 0};
    return {true, false, found.progress, Facts<words>(found.position.data)};
}

template <class Setup>
inline constexpr bool is_tailored = tailored::can_be_tailored(Setup::rules);

/// The readings of a call, or of any other text.
template <class Setup>
constexpr tailored::Readings readings_of(std::string_view move) {
    const Call call(Setup::rules, move);
    if (call.binding.empty()) return tailored::readings_of(Setup::rules, move);
    tailored::Readings readings;
    const Range given = {Setup::rules.actions[call.binding[0]].parameters.first, call.binding.size - 1};
    if (call.mistake.empty())
        readings.add(call.binding[0], {call.binding.data + 1, plain::slots_of(Setup::rules, given)});
    return readings;
}

/// There are none if the plain evaluator must read the move.
template <class Setup, Literal move>
inline constexpr tailored::Readings readings = {};

template <class Setup, Literal move>
    requires is_tailored<Setup>
inline constexpr tailored::Readings readings<Setup, move> = readings_of<Setup>(move.text());

/// What the tailored evaluator must know of a reading beforehand. Few moves differ in it, so they share their code.
template <int reading_action, plain::Slots reading_bound>
struct Shape {
    static constexpr int action = reading_action;
    static constexpr plain::Slots bound = reading_bound;
};

/// Tries a move with the tailored evaluator, and with the plain one if that leaves any doubt.
template <class Setup, class... Shapes>
constexpr Trial<Setup::rules.position_words> try_readings(const Word* position, std::string_view move,
                                                          [[maybe_unused]] const tailored::Reading* reading) {
    if constexpr (sizeof...(Shapes) > 0) {
        tailored::MoveMaker<Setup> maker(position);
        (maker.template consider<Shapes::action, Shapes::bound>(*reading++), ...);
        if (maker.is_sure()) return {true, false, maker.progress, FactsOf<Setup>(maker.after)};
    }
    return try_move<Setup::rules.position_words>(Setup::rules, position, move);
}

/// The `try_readings` for some readings.
template <class Setup, const tailored::Readings& read, class = tailored::Below<read.size>>
inline constexpr auto trier = nullptr;

template <class Setup, const tailored::Readings& read, int... n>
inline constexpr auto trier<Setup, read, tailored::Indices<n...>> =
    &try_readings<Setup, Shape<read.items[n].action, read.items[n].bound>...>;

/// One ply is one constant evaluation, so a compiler's limits bound a move and not a game.
template <class Setup, auto facts, Literal move>
inline constexpr auto trial =
    trier<Setup, readings<Setup, move>>(facts.words, move.text(), readings<Setup, move>.items);

}  // namespace precept::detail::typed
