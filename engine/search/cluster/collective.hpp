#pragma once

#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/support/control_groups.hpp>
#include <precept/engine/support/limits.hpp>

#include <vector>

namespace precept::detail {

/// The rank to which a position belongs. A table uses the top and the bottom of a hash, so this takes the middle.
inline int owner_of(std::uint64_t hash, int ranks) { return static_cast<int>((hash >> 12 & 0xfffff) * ranks >> 20); }

// Every rank must make these calls in the same order.

/// Replaces each number by its sum over all ranks.
void add_up(Cluster& cluster, std::span<std::uint64_t> numbers);

/// Gives each rank its entry of `numbers`, and returns what each gave this one.
std::vector<std::uint64_t> trade(Cluster& cluster, const std::vector<std::uint64_t>& numbers);

/// Gives every rank these words, and returns what each gave.
std::vector<std::vector<std::uint64_t>> tell_all(Cluster& cluster, std::span<const std::uint64_t> words);

using PartSink = std::function<void(std::span<const std::uint64_t>)>;

/// Each rank in turn hands a long list to its sink, a part at a time. The parts arrive at the first rank's `receive`.
void stream_to_first(Cluster& cluster, const std::function<void(const PartSink&)>& send, const PartSink& receive);

/// Complete if every rank is; otherwise one reason, the same on all.
Stop agree(Cluster& cluster, Stop mine);

/// Fills in the limits left to their defaults, so that the ranks on one machine divide it between them. A cluster
/// that allows no threads gets one a rank, whatever was asked for.
Limits share_of(const Cluster& cluster, Limits limits, const ControlGroups& groups = ControlGroups::own());

/// Starts MPI. Null in a build without it.
std::unique_ptr<Cluster> start_mpi();

}  // namespace precept::detail
