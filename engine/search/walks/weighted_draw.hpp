#pragma once

#include <precept/engine/support/drawing_lots.hpp>

#include <numeric>

namespace precept::detail {

/// The index of one of chance's outcomes, by their weights and a random word.
inline std::size_t draw_by_weight(const std::vector<std::uint64_t>& weights, std::uint64_t random) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    return draw_lots(weights, random, [total](std::uint64_t weight) { return static_cast<double>(weight) / total; });
}

}  // namespace precept::detail
