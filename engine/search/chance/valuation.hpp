#pragma once

#include <precept/engine/search/chance/layer_graph.hpp>

namespace precept::detail {

/// Brings the bounds of each of a layer's vertices within `accuracy` of each other, given those of its exits. Endless
/// play pays 0. It calls `pulse` often, from any thread. If it throws Halted, the bounds still hold.
void narrow(const LayerGraph& graph, std::span<Bounds> bounds, double accuracy, Crew& crew,
            const std::function<void()>& pulse);

}  // namespace precept::detail
