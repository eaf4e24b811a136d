#pragma once

#include <precept/engine/search/solver/solve.hpp>

namespace precept {

struct MarginOptions {
    /// Each handicap has a checkpoint of its own, named by adding a dot and the number to this one's path.
    Checkpoint checkpoint = {};
};

/// By how much a game that ends with scores is won, when the winner widens the gap and the loser narrows it.
struct Margin {
    Stop stop = Stop::complete;
    std::optional<Verdict> verdict = {};  ///< who wins, with no `plies`

    /// The winner's score less the loser's, and 0 in a draw. The two are equal in a complete job, unless the winner can
    /// force an end in which scores do not count. Then there is no `most`.
    int least = 0;
    std::optional<int> most = {};

    std::string best = {};  ///< a move that keeps the margin, if the job is complete and the game is not over
    std::uint64_t nodes = 0;
    double seconds = 0;
};

/// Solves the game again and again, with a handicap on the winner's score. Throws InputError unless the game is for two
/// and has a `highest` end rule.
Margin margin(const Position& position, const MarginOptions& options = {}, const Limits& limits = {},
              Cluster& cluster = Cluster::alone());

}  // namespace precept
