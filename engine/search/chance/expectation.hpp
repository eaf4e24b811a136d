#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace precept {

/// The first player's expected payoff under perfect play. It is known to lie between `low` and `high`.
struct ExpectedValue {
    double low = 0;
    double high = 0;

    double middle() const { return (low + high) / 2; }
};

/// What `expectation` found: the value of a position, and of each move from it.
struct Expectation {
    struct Move {
        std::string move;
        ExpectedValue value;
        std::optional<Odds> odds = {};  ///< of a chance outcome
    };

    Stop stop = Stop::complete;

    /// None if a limit stopped the job before it had listed every position. If one stopped it later, the bounds hold
    /// but are further apart than was asked.
    std::optional<ExpectedValue> value = {};

    std::vector<Move> moves = {};        ///< every legal move or outcome, sorted, wherever there is a value
    std::vector<std::string> best = {};  ///< in a complete job, the player's moves that no other is proved to beat
    std::uint64_t positions = 0;
    double seconds = 0;
};

struct ExpectationOptions {
    double accuracy = 1e-6;  ///< how far apart the bounds may be; at least 1e-12
};

/// Solves a position for its expected payoff. It suits games with chance or with payoffs, and keeps every position in
/// memory. Endless play pays 0, and match rules are ignored. Throws InputError for secrets, for more than two players,
/// and for two whose payoffs do not sum to zero.
Expectation expectation(const Position& position, const ExpectationOptions& options = {}, const Limits& limits = {});

}  // namespace precept
