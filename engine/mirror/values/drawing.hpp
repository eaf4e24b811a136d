#pragma once

#include <precept/engine/mirror/values/canvas.hpp>

#include <set>
#include <string>
#include <vector>

// Parts of a drawing, for front ends that draw the board themselves.
namespace precept::detail {

class Blindfold;

/// Position::markings, or with a blindfold those that a player sees.
std::vector<Marking> markings_of(const Position& position, const Blindfold* blindfold);

/// Text cannot draw piles, notes, cards or dice.
enum class Medium { text, picture };

/// The predicates and functions that the legend or a `:draw` shows, and that so need no listing.
std::set<std::string_view> drawn_names(const Game& game, Medium medium);

/// The piece for each line of the legend that has a glyph of its own.
std::vector<Piece> legend_of(const Game& game);

Sketch sketch_of(const Position& position);

/// What the players hold, and then the facts and values that nothing draws. Each line ends in a newline.
std::string undrawn_lines(const Position& position, const std::vector<Assignment>& values);

/// Position::drawing, with `values` in place of the position's own.
std::string drawing_of(const Position& position, const std::vector<Assignment>& values);

}  // namespace precept::detail
