#pragma once

#include <precept/engine/io/files/json.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/solver/solve.hpp>

#include <cstddef>

namespace precept::cli {

using detail::Json;

// What the page is told, in the shapes that page/api.js declares.

/// A Line: what the page sends back to ask about this match.
Json line_view(const Match& match);

/// A View: everything that is drawn outside the tree.
Json match_view(const Match& match);

/// The same as one player may see it.
Json seat_view(Match match, int player);

/// A page of the position's children, from the `first`th.
Json children_view(Match match, std::size_t first);

/// A Value.
Json verdict_view(const Game& game, const Verdict& verdict);

/// A Ruling.
Json ruling_view(const Decision<std::string>& move);

}  // namespace precept::cli
