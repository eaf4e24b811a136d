#pragma once

#include <precept/engine/mirror/values/canvas.hpp>

#include <string>
#include <vector>

// Parts of a drawing, for front ends that draw the board themselves.
namespace precept::detail {

/// The piece for each line of the legend that has a glyph of its own.
std::vector<Piece> legend_of(const Game& game);

Sketch sketch_of(const Position& position);

/// What the players hold, and then the facts and values that nothing draws. Each line ends in a newline.
std::string undrawn_lines(const Position& position, const std::vector<Assignment>& values);

/// Position::drawing, with `values` in place of the position's own.
std::string drawing_of(const Position& position, const std::vector<Assignment>& values);

}  // namespace precept::detail
