#pragma once

#include <precept/engine/io/files/json.hpp>
#include <precept/engine/mirror/formats/document.hpp>
#include <precept/engine/mirror/values/view.hpp>

namespace precept::detail {

/// The version of the JSON position format that is written, and the newest that is read.
inline constexpr int position_format = 1;

/// Room for anything that is saved or shown of this game, even after a tool has laid it out anew.
DocumentSize largest_saved_form(const Game& game);

/// The saved form of a position alone.
Json saved_form(const Position& position);

/// The same with the `history` that led to it. A history too long to be loaded loses its oldest moves.
Json saved_form(const Match& match);

/// What `show --json` prints: the saved form, and how the match stands. It has a history only if the rules read it, or
/// if the position would be refused without the moves that reach it.
Json shown_form(const Match& match);

/// What `show --as PLAYER --json` prints. It is no position, and does not load.
Json shown_form(const View& view);

}  // namespace precept::detail
