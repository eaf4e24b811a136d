#pragma once

#include <precept/engine/search/trees/graph.hpp>
#include <precept/engine/search/trees/totals.hpp>

#include <string>

namespace precept {

// The format is JSON if `path` ends in .json, and Graphviz if in .dot or .gv. The file appears whole or not at all.
// Any other ending, or a failure to write, is an InputError.

/// The most nodes that write_tree writes, unless its options say otherwise: about a gigabyte.
inline constexpr std::uint64_t max_written_nodes = 10'000'000;

/// Counts a tree and then streams every node to a file, in memory that does not grow with their number. Nothing is
/// written if the totals say that the tree is infinite, too large or incomplete.
TreeTotals write_tree(const Position& root, const std::string& path, TreeOptions options = {},
                      const Limits& limits = {});

/// Writes the graph of distinct positions, unless a limit is reached.
Stop write_graph(const Position& root, const std::string& path, const GraphOptions& options = {},
                 const Limits& limits = {});

}  // namespace precept
