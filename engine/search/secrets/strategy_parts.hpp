#pragma once

#include <precept/engine/search/secrets/strategy.hpp>

namespace precept::detail {

/// The most plies that a game may last if its information sets are to be listed, and so the most in an example.
inline constexpr std::size_t longest_history = 1000;

/// The engine's way into a Strategy.
struct StrategyParts {
    static Strategy make(const Game& game, InformationSets sets) {
        Strategy strategy(game);
        strategy.is_uniform_ = false;
        strategy.sets_ = std::move(sets);
        return strategy;
    }

    static bool is_uniform(const Strategy& strategy) { return strategy.is_uniform_; }
    static const InformationSets& sets_of(const Strategy& strategy) { return strategy.sets_; }

    /// The odds of the moves of a set that has this key. Throws InputError if the strategy has no such set.
    static std::vector<double> odds(const Strategy& strategy, const std::string& key, const InformationSet& set);
};

/// Where a player's key into InformationSets begins.
inline std::string empty_recollection(int player) { return {static_cast<char>(player)}; }

}  // namespace precept::detail
