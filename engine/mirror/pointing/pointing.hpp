#pragma once

#include <precept/engine/mirror/values/view.hpp>

#include <string>
#include <vector>

namespace precept {

/// Position::check for a player who points at cells, in the order of LegalMove::cells, and does not write a move.
/// The cells are put into the game's notation, so where a move is written as its column, any cell of that column will
/// do. Cells that do not settle a move are refused.
Decision<LegalMove> check_cells(const Position& position, const std::vector<std::string>& cells);

/// The same for a game with secrets. It tells nothing that the view does not, and a move is its name.
Decision<std::string> check_cells(const View& view, const std::vector<std::string>& cells);

namespace detail {

/// How a game's notation uses its board, which tells a front end how to label and draw it.
struct CellNotation {
    bool by_index = false;        ///< cells are written as their numbers, and never by name
    bool by_file_number = false;  ///< columns are written as numbers, and cells never by name
    bool from_and_to = false;     ///< some action's name has two cells or more
};

CellNotation cell_notation_of(const Game& game);

/// The game's layout, with its columns labelled as its moves name them.
Layout labelled_layout(const Game& game);

}  // namespace detail
}  // namespace precept
