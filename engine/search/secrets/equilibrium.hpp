// Jobs on the whole tree of a game with secrets, from its start. Each runs on one thread and ignores match rules. Each
// throws InputError if play can go on for ever, or if a player's legal moves depend on what that player has not seen.
#pragma once

#include <precept/engine/search/secrets/strategy.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace precept {

/// What `count_information_sets` counted.
struct InformationSetCounts {
    Stop stop = Stop::complete;
    std::vector<std::uint64_t> by_player = {};  ///< empty unless the job is complete
};

/// Counts the situations in which each player must move, as that player knows them.
InformationSetCounts count_information_sets(const Game& game, const Limits& limits = {});

/// How a strategy fares against best responses. The lists have an entry for each player, if the job is complete.
struct Exploitation {
    Stop stop = Stop::complete;
    std::vector<double> payoffs = {};         ///< expected, when all follow the strategy
    std::vector<double> best_responses = {};  ///< the most that each could get if only the others did
    double nash_conv = 0;                     ///< the sum of those gains, which is 0 in an equilibrium
};

/// Works for any number of players and any payoffs. Also throws InputError if the strategy leaves out a situation.
Exploitation exploit(const Strategy& strategy, const Limits& limits = {});

struct EquilibriumOptions {
    double accuracy = 1e-4;  ///< the exploitability to reach
};

/// The strategy that `equilibrium` found, and how near to an equilibrium it is.
struct Equilibrium {
    Stop stop = Stop::complete;

    /// None if a limit stopped the job before it had walked the tree. If one stopped it later, this is the best so far.
    std::optional<Strategy> strategy = {};

    double value = 0;           ///< the first player's expected payoff under the strategy
    double exploitability = 0;  ///< what a best response gains, on average over the players
    int iterations = 0;
    double seconds = 0;
};

/// Finds a best strategy for a lone player, or an equilibrium for two whose payoffs sum to zero. Throws InputError for
/// any other game.
Equilibrium equilibrium(const Game& game, const EquilibriumOptions& options = {}, const Limits& limits = {});

}  // namespace precept
