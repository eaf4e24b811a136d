#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <vector>

namespace precept {

struct PlayoutsOptions {
    std::uint64_t seed = 0;
    int max_plies = 1000;      ///< a game that is still going on after so many is unfinished
    bool match_rules = false;  ///< let the match rules end games too, with a history that starts at the position
};

/// Totals over random games.
struct Playouts {
    Stop stop = Stop::complete;
    std::uint64_t games = 0;                 ///< how many were played
    std::uint64_t plies = 0;                 ///< their sum
    std::vector<std::uint64_t> wins = {};    ///< by player
    std::vector<std::uint64_t> losses = {};  ///< by player, where a loss is nobody's win: not between two players
    std::uint64_t draws = 0;
    std::uint64_t unfinished = 0;  ///< cut off at `max_plies`
    double seconds = 0;
};

/// Plays `count` games, in which players choose uniformly and chance by its odds. The totals do not depend on the
/// number of threads or ranks. Throws InputError if `max_plies` is negative.
Playouts playouts(const Position& position, std::uint64_t count, const PlayoutsOptions& options = {},
                  const Limits& limits = {}, Cluster& cluster = Cluster::alone());

}  // namespace precept
