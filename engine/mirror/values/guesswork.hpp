#pragma once

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/sighting.hpp>

#include <map>
#include <span>

namespace precept::detail {

/// Positions, each with a weight.
using WeighedPositions = std::map<std::vector<Word>, double>;

/// The probability of one of a position's moves, if players choose uniformly.
double probability_of(const Successor& move, const Table<Successor>& all);

/// Takes `steps` steps of a random walk through the histories that a player would have seen as `sightings`, and counts
/// the positions in which they end. In the long run it meets each history as often as random play would. It stops early
/// once the budget is spent, and finds nothing if it cannot make up a first history.
WeighedPositions guess_positions(const GameData& game, std::span<const Sighting> sightings, Value viewer,
                                 std::size_t steps, std::uint64_t seed, Budget& budget);

}  // namespace precept::detail
