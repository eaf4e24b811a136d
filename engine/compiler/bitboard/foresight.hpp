#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

#include <optional>

namespace precept::detail::bitboard {

/// From a batch's columns and a code to ForesightColumns, for a search that puts the moves of one position in the
/// lanes. None unless every listed move of the game is whole and legal, and is followed by a player who is known
/// beforehand.
std::optional<Circuit> foresee(const Program& program, const Stage& stage, const Play& play);

}  // namespace precept::detail::bitboard
