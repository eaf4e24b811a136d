#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <fmt/format.h>

namespace precept::detail {

/// Throws InputError unless each position of the game has a value of its own.
inline void require_solvable_positions(const Game& game) {
    if (game.players().size() > 2)
        throw InputError(
            fmt::format("{} has {} players, and only a game of one or two can be solved: with more, the result depends "
                        "on whom a losing player helps",
                        game.name(), game.players().size()));
    if (game.has_secrets())
        throw InputError(game.name() + " has secrets, so a position has no value by itself; call equilibrium");
}

}  // namespace precept::detail
