#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <map>
#include <string>

namespace precept {

struct PerftOptions {
    bool divide = false;  ///< also count by first move
};

/// What `perft` counted.
struct Perft {
    Stop stop = Stop::complete;
    std::uint64_t leaves = 0;                          ///< if incomplete, those reached so far
    std::map<std::string, std::uint64_t> divide = {};  ///< for each first move that was counted to the end
    double seconds = 0;
};

/// Counts the sequences of exactly `depth` moves by walking every one, with no table and no symmetry.
Perft perft(const Position& position, int depth, const PerftOptions& options = {}, const Limits& limits = {},
            Cluster& cluster = Cluster::alone());

}  // namespace precept
