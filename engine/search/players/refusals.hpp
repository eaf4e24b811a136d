#pragma once

#include <precept/engine/mirror/values/position.hpp>

namespace precept::detail {

/// Throws Refused if the game is over.
inline void require_playing(Outcome outcome) {
    if (outcome.finished()) throw Refused({.kind = Refusal::Kind::game_over, .reason = "the game is over"});
}

/// Runs `job`, and gives an empty result if it refuses its input. A fault in the rules is no such refusal.
template <class Job>
auto unless_refused(Job job) -> decltype(job()) {
    try {
        return job();
    } catch (const RulesError&) {
        throw;
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace precept::detail
