#pragma once

#include <precept/engine/search/chance/layer_graph.hpp>

namespace precept::detail {

/// A strong component of a layer's graph.
struct Component {
    const LayerGraph& graph;
    std::span<const int> members;
    std::span<const int> places;  // for each vertex, its index in `members`, or else -1

    int place_of(int child) const { return child < graph.size() ? places[child] : -1; }
};

/// Where play can go round for ever, each vertex vouches for the next one's bound, and sweeps alone never bring the
/// bounds together. This looks for *traps*: sets of vertices in which one player, by moves that now seem best, can keep
/// the other, the leaver. The leaver gets no more than the best way out of the trap, or the 0 for staying.
///
/// It tightens the leaver's bound in each trap, and says whether any changed. Throws Halted.
bool bound_by_traps(const Component& component, int leaver, std::span<Bounds> bounds, Budget& budget);

}  // namespace precept::detail
