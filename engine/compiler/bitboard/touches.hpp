#pragma once

#include <precept/engine/compiler/bitboard/constants.hpp>

namespace precept::detail::bitboard {

/// Columns that an effect may change: one plane at an offset from the anchor, or else anywhere in them.
struct Touch {
    int first = 0;
    int count = 0;
    bool sets_bits = false;
    std::optional<Offset> offset = {};
};

/// All that an effect may change, given what is known of its variables.
std::vector<Touch> touches_of(const Rules& rules, const Grid& grid, Value mover, const Node& effect,
                              const Scope& scope);

/// The first column of each plane that a fact, or its addition or deletion, may name.
std::vector<int> planes_named(const Rules& rules, const Constants& constants, const Node& fact, const Scope& scope);

}  // namespace precept::detail::bitboard
