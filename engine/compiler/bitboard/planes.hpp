// Where the planes of a game lie among the columns of a batch.
#pragma once

#include <precept/engine/compiler/bitboard/constants.hpp>

namespace precept::detail::bitboard {

/// The first column of each plane that can change in play. The planes that answer questions are among them.
std::vector<int> all_planes(const Rules& rules, const Grid& grid);

/// Whether a plane is part of the position, and has exactly one cell at the start.
bool starts_with_one_cell(const Rules& rules, const Grid& grid, int plane);

/// The first column of each plane that a fact, or its addition or deletion, may name.
std::vector<int> planes_named(const Rules& rules, const Constants& constants, const Node& fact, const Scope& scope);

}  // namespace precept::detail::bitboard
