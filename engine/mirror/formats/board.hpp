#pragma once

#include <precept/engine/mirror/formats/document.hpp>
#include <precept/engine/mirror/values/game.hpp>

#include <string>
#include <vector>

namespace precept::detail {

/// What a JSON `board` puts on one cell, and where it says so.
struct Mark {
    std::string glyph;
    const Item* item = nullptr;
};

/// One mark for each of the layout's cells, from rows or from a flat list. Blanks become `.`.
std::vector<Mark> read_marks(const Document& document, const Item& board, const Game& game);

}  // namespace precept::detail
