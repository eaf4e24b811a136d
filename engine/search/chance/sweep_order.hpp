#pragma once

#include <precept/engine/search/chance/layers.hpp>

namespace precept::detail {

/// A layer's keys, in an order that puts most children before their parents, and like positions side by side. A sweep
/// in that order carries a value back over many moves at once, and finds most of what it reads in the cache.
Metered<Word> in_sweep_order(Layers& layers, int layer, Branching& branching);

}  // namespace precept::detail
