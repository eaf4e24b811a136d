#pragma once

#include <precept/engine/mirror/values/draft.hpp>

#include <span>
#include <string>
#include <string_view>

/// The `(pdn)` field, which is a position as draughts players write it: `B:W31-35,K40:B1,2`. `sides` is the field's
/// children: each player's letter, and the glyphs of their men and their kings.
namespace precept::detail {

/// Puts the pieces on an empty board, and returns the player to move. Throws InputError.
int read_pdn(Draft& draft, std::span<const Node> sides, std::string_view line);

std::string pdn_text(const Position& position, std::span<const Node> sides);

}  // namespace precept::detail
