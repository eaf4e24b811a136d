// A plane that holds one piece, which moves about, says by itself where a move starts. Then all the ways in which the
// piece can go make one family, anchored at where it lands.
#pragma once

#include <precept/engine/compiler/bitboard/constants.hpp>

#include <map>

namespace precept::detail::bitboard {

/// The first column of each plane that starts with one cell, and that no move can give a second.
std::vector<int> find_lone_planes(const Rules& rules, const Grid& grid);

/// The slots of an action's parameters that its precondition puts on a lone plane, each with that plane.
std::map<int, int> lone_parameters(const Rules& rules, const Constants& constants, const Action& action,
                                   std::span<const int> lone_planes);

}  // namespace precept::detail::bitboard
