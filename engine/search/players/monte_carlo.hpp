#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/budget.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace precept::detail {

/// The index of the most promising of some moves of one position, by Monte Carlo tree search. It stops when the budget
/// is spent, when the choice is proved, or after `rounds`, each of which scores one leaf by a batch of random games.
std::size_t monte_carlo_choice(std::span<const LegalMove> moves, std::uint64_t seed, Budget& budget,
                               std::uint64_t rounds = std::numeric_limits<std::uint64_t>::max());

}  // namespace precept::detail
