// A lone plane is one that never has more than one cell, such as that of a player's only piece. It says by itself where
// a move of that piece starts, so the start needs no offset. All the ways in which the piece can go then make one
// family, which is anchored at the cell where it lands.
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
