#pragma once

#include <precept/rules/model/move.hpp>

#include <string>
#include <vector>

namespace precept::detail {

/// What one player is shown at one ply: the move, and the position after it.
struct Sighting {
    std::string move;         // empty at the start
    std::vector<Word> seen;   // a mask
    std::vector<Word> words;  // 0 wherever they are not seen

    /// Adds this to a *recollection*: all of a player's sightings so far, as bytes. Two histories look alike to that
    /// player exactly when their recollections are equal.
    void add_to(std::string& recollection) const;

    bool operator==(const Sighting&) const = default;
};

Sighting sighting_of(const Rules& rules, const Word* start, Value viewer);
Sighting sighting_of(const Rules& rules, const Word* before, const Binding& move, const Word* after, Value viewer);

}  // namespace precept::detail
