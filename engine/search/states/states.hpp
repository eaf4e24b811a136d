#pragma once

#include <precept/engine/search/checkpoint/checkpoint.hpp>
#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/search/symmetry/symmetry.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace precept {

struct StatesOptions {
    std::optional<int> depth = {};  ///< only positions within this many plies
    bool symmetry = false;          ///< count as one the positions that the game's symmetries map onto each other
    Checkpoint checkpoint = {};
};

/// Totals over distinct positions. If incomplete, they cover the plies that were listed whole, except that `finished`
/// leaves out the last of those.
struct States {
    Stop stop = Stop::complete;
    std::uint64_t positions = 0;
    std::uint64_t moves = 0;  ///< legal moves in them, leaving out the positions at the given depth
    std::uint64_t finished = 0;
    std::vector<std::uint64_t> plies = {};  ///< how many are first reached at each ply, from 0
    std::vector<Symmetry> symmetries = {};  ///< those used
    int bits = 0;                           ///< what one position is packed into
    double seconds = 0;
    std::uint64_t partial_ply = 0;  ///< if incomplete, the further positions that were found at the ply after `plies`
};

/// Counts the distinct positions that can be reached from this one, itself included.
States count_states(const Position& position, const StatesOptions& options = {}, const Limits& limits = {},
                    Cluster& cluster = Cluster::alone());

}  // namespace precept
