#pragma once

#include <precept/engine/mirror/values/draft.hpp>

#include <string>
#include <string_view>

/// The `(board)` field of a one-line position, such as `r3k3/8/4+P3`.
namespace precept::detail {

/// Puts the field's glyphs on an empty board. Throws InputError.
void read_fen_board(Draft& draft, std::string_view word);

std::string fen_board_text(const Position& position);

}  // namespace precept::detail
