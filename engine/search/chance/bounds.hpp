#pragma once

#include <algorithm>

namespace precept::detail {

/// What is known of the first player's expected payoff.
struct alignas(16) Bounds {
    double low = 0;
    double high = 0;

    double gap() const { return high - low; }
    Bounds widened(Bounds other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

}  // namespace precept::detail
