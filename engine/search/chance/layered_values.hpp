#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/chance/bounds.hpp>
#include <precept/engine/support/budget.hpp>

#include <optional>
#include <vector>

namespace precept::detail {

/// How the work is laid out. It changes the time and the memory, and not the values.
struct Layering {
    std::size_t smallest_layer = std::size_t{1} << 16;
    std::optional<bool> folds = {};  // as for Branching
};

struct LayeredValues {
    Stop stop = Stop::complete;
    std::vector<Bounds> bounds = {};  // for each position; none if a limit stopped the listing
    std::uint64_t vertices = 0;
};

/// Bounds the values of a start and of positions that can follow it, which come after it in `positions`. It lists all
/// that follows them, and values that one layer at a time.
LayeredValues value_by_layers(const std::vector<Position>& positions, double accuracy, Budget& budget,
                              const Layering& layering = {});

}  // namespace precept::detail
