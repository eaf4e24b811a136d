// The computer player of games with secrets. It is given a View, so it cannot read what its seat does not see.
#pragma once

#include <precept/engine/search/secrets/strategy.hpp>
#include <precept/engine/search/thinking/allowance.hpp>
#include <precept/engine/support/limits.hpp>

#include <optional>
#include <string>

namespace precept::detail {

/// None if a limit comes first, or if the game has none.
std::optional<Strategy> equilibrium_within(const Game& game, const Limits& limits);

/// Follows the strategy, if there is one and it covers the view. Otherwise tries each move in random games, from at
/// most `most_guesses` positions that the player cannot rule out and that are found within `limits`.
std::string guess(const View& view, const std::optional<Strategy>& strategy, std::uint64_t seed,
                  std::size_t most_guesses, const Limits& limits, const Allowance& allowance);

}  // namespace precept::detail
