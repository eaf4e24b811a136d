#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace precept {

/// Distinct positions and the moves between them: what a game tree folds into.
struct Graph {
    struct Edge {
        std::string move;
        std::size_t to = 0;  ///< an index into `nodes`
    };

    struct Node {
        Position position;
        int ply = 0;                   ///< the first at which it arises
        std::vector<Edge> edges = {};  ///< sorted by move; none at the given depth
    };

    Stop stop = Stop::complete;    ///< if incomplete, the last nodes lack their edges
    std::vector<Node> nodes = {};  ///< breadth first, from the root
};

struct GraphOptions {
    std::optional<int> depth = {};  ///< only positions within this many plies
};

/// Keeps every position whole and every move by name, which suits up to a few million. count_states goes much further.
Graph graph_of(const Position& root, const GraphOptions& options = {}, const Limits& limits = {});

}  // namespace precept
