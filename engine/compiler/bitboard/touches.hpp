// Finds which columns an effect may change, without a position. It may name a column that never changes, but never
// leaves out one that does, because the searches for lone planes and for suspects rely on that.
#pragma once

#include <precept/engine/compiler/bitboard/constants.hpp>

namespace precept::detail::bitboard {

/// Some consecutive columns in which an effect may set bits, or else may clear them. With an `offset` they are one
/// plane, and only the cell at that offset from the anchor changes. Without one, any of their bits may change.
struct Touch {
    int first = 0;
    int count = 0;
    bool sets_bits = false;
    std::optional<Offset> offset = {};
};

/// All that an effect may change, given what is known of its variables.
std::vector<Touch> touches_of(const Rules& rules, const Grid& grid, Value mover, const Node& effect,
                              const Scope& scope);

}  // namespace precept::detail::bitboard
