#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace precept::detail {

/// The index of one of some items, by a random word and their probabilities, which add up to 1 but for rounding.
template <class Item, class Probability = std::identity>
std::size_t draw_lots(const std::vector<Item>& items, std::uint64_t random, Probability probability = {}) {
    double left = std::ldexp(static_cast<double>(random), -64);
    std::size_t drawn = 0;
    for (std::size_t index = 0; index < items.size() && left >= 0; ++index) {
        const double share = std::invoke(probability, items[index]);
        if (share > 0) drawn = index;
        left -= share;
    }
    return drawn;
}

}  // namespace precept::detail
