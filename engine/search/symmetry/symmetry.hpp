#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/limits.hpp>

#include <string_view>
#include <vector>

namespace precept {

/// A rotation or reflection of the board. Turns are anticlockwise, with a1 at the bottom left. On hexagons they are as
/// the board is drawn, and so are the mirrors that swap left with right, and top with bottom.
enum class Symmetry {
    quarter_turn,
    half_turn,
    three_quarter_turn,
    mirror_files,         ///< the first file becomes the last
    mirror_ranks,         ///< the first rank becomes the last
    mirror_diagonal,      ///< files become ranks
    mirror_antidiagonal,  ///< about the other diagonal

    // Only hexagons have these.
    sixth_turn,
    third_turn,
    two_thirds_turn,
    five_sixths_turn,
    mirror_steep,    ///< about a file
    mirror_shallow,  ///< about a line at a right angle to the files
};

/// Such as `half-turn`.
std::string_view name_of(Symmetry symmetry);

/// Those that are proved to preserve a game's moves and results, with the players fixed. The start need not be
/// symmetric. One that holds only by an argument beyond the prover is left out, as are all if a limit is reached.
std::vector<Symmetry> symmetries(const Game& game, const Limits& limits = {});

/// The position with its board turned or reflected. Throws InputError if that does not map the board onto itself.
Position transformed(const Position& position, Symmetry symmetry);

}  // namespace precept
