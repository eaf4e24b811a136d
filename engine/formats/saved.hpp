#pragma once

#include <precept/engine/mirror/match.hpp>
#include <precept/engine/support/json.hpp>

namespace precept::detail {

/// The version of the JSON position format that is written, and the newest that is read.
inline constexpr int position_format = 1;

/// The saved form of a position alone.
Json saved_form(const Position& position);

/// The same with the `history` that led to it.
Json saved_form(const Match& match);

/// What `show --json` prints: the saved form, with history only if the rules read it, and how the match stands.
Json shown_form(const Match& match);

}  // namespace precept::detail
