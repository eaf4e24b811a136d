#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

namespace precept::detail::bitboard {

/// One ply of a random game, with the columns of RandomGameColumns. Each legal whole move is equally likely. None if
/// this player's moves would always have to be listed.
std::optional<Circuit> random_move(const Program& program, Value mover);

}  // namespace precept::detail::bitboard
