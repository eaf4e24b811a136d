#pragma once

#include <precept/rules/model/rules.hpp>

#include <span>
#include <vector>

namespace precept::detail {

/// Planes that the legend never puts on one cell together, such as the twelve kinds of chess piece. A cell then needs
/// only the number of the one that it is in: four planes' worth of bits and not twelve.
struct ExclusivePlanes {
    std::vector<int> planes;  // the first word of each
    bool covering = false;    // every cell is in one, so no number is needed for none

    /// How many planes hold the numbers. They take the place of the first so many.
    int digits() const;

    /// Replaces the planes by the numbers, in one word of each plane, whose cells are `cells`, of many positions.
    /// Returns false if some position breaks the assumption.
    bool fold(std::span<Word> positions, std::size_t position_words, int word, Word cells) const;
    void unfold(std::span<Word> positions, std::size_t position_words, int word, Word cells) const;
};

/// Only sets that save bits, and no plane in two.
std::vector<ExclusivePlanes> find_exclusive_planes(const Rules& rules);

}  // namespace precept::detail
