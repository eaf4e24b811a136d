// What the page is told, in the shapes that page/api.js declares.
#pragma once

#include "web/shelf.hpp"

#include <precept/engine/io/files/json.hpp>
#include <precept/engine/mirror/values/match.hpp>

#include <cstddef>

namespace precept::cli {

using detail::Json;

/// A Line: what the page sends back to ask about this match.
Json line_view(const Shelf& shelf, const Match& match);

/// A View: everything that is drawn outside the tree.
Json match_view(const Match& match);

/// The same as one player may see it.
Json seat_view(Match match, int player);

/// A Picture, and its markings alone.
Json picture_view(const Position& position);
Json markings_view(const std::vector<Marking>& markings);

/// A Position.
Json position_view(const Match& match, std::size_t most_facts);

/// The moves so far, as players write them.
Json written_view(const Match& match);

/// The legal moves in natural order, with a9 before a10. Throws InputError if they are too many.
std::vector<LegalMove> moves_on_offer(const Match& match);

}  // namespace precept::cli
