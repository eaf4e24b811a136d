#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/limits.hpp>

#include <boost/multiprecision/cpp_int.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace precept {

/// An exact count of any size.
using Count = boost::multiprecision::cpp_int;

struct TreeOptions {
    std::optional<int> depth = {};                ///< the tree ends this many plies from the root
    std::optional<std::uint64_t> max_nodes = {};  ///< give up as soon as there are more
};

/// If incomplete, `nodes` and `plies` cover the plies that were counted whole, and the results all but the last.
struct TreeTotals {
    Stop stop = Stop::complete;
    bool infinite = false;           ///< there is no depth and play can go round a cycle; then nothing is counted
    bool too_large = false;          ///< counting gave up past `max_nodes`, and is incomplete
    Count nodes = 0;                 ///< the root included
    Count games = 0;                 ///< nodes at which the game is over
    std::vector<Count> wins = {};    ///< by player
    std::vector<Count> losses = {};  ///< by player, where a loss is nobody's win: not between two players
    Count draws = 0;
    std::vector<Count> plies = {};  ///< the nodes at each, from 0
    double seconds = 0;
    Count partial_ply = 0;  ///< if stopped, the further nodes that were counted at the ply after `plies`
};

/// Totals a game tree without walking it, by counting the paths to each distinct position, ply by ply.
TreeTotals count_tree(const Position& root, const TreeOptions& options = {}, const Limits& limits = {});

}  // namespace precept
