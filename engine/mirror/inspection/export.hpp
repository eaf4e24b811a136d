#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <string>

namespace precept {

/// A rules file that loads back to `game`, with its settings' values as their defaults. A game that was read from a
/// file keeps its comments and layout.
std::string export_rules(const Game& game);

}  // namespace precept
