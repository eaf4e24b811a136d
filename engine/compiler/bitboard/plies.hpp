#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

namespace precept::detail::bitboard {

inline constexpr int max_plies_in_a_kernel = 3;

/// The number of sequences of so many moves, counted without a position leaving the registers. Only for short programs
/// whose moves are all plain: no steps, invariants or computed turns.
std::optional<Circuit> count_plies(const Program& program, const Stage& stage, int plies);

}  // namespace precept::detail::bitboard
