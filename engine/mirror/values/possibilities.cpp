// Replays a view from the start, keeping at each ply the positions that would have been seen in the same way. What can
// follow a position does not depend on how it arose, so histories that meet are merged and their weights added.
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/sighting.hpp>
#include <precept/engine/mirror/values/view.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace precept {
namespace detail {
namespace {

using Belief = std::map<std::vector<Word>, double>;

void normalise(Belief& belief) {
    double total = 0;
    for (const auto& [position, weight] : belief) total += weight;
    for (auto& [position, weight] : belief) weight /= total;
}

Belief after_sighting(const GameData& game, const Belief& before, const Sighting& sighting, Value viewer) {
    Belief after;
    for (const auto& [position, probability] : before) {
        const Table<Successor> moves = game.successors(position.data());
        double total = 0;
        for (const Successor& move : moves) total += static_cast<double>(std::max<Word>(move.weight, 1));
        for (const Successor& move : moves)
            if (sighting_of(game.rules, position.data(), move.binding, move.position.data, viewer) == sighting)
                after[{move.position.begin(), move.position.end()}] +=
                    probability * static_cast<double>(std::max<Word>(move.weight, 1)) / total;
    }
    normalise(after);
    return after;
}

/// Lays `most` evenly spaced marks along the probabilities, from a random start, and keeps what they fall on.
void thin_out(Belief& belief, std::size_t most, std::mt19937_64& random) {
    double to_next_mark = std::ldexp(static_cast<double>(random()), -64);
    for (auto& [position, weight] : belief) {
        const double length = weight * static_cast<double>(most);
        weight = std::max(0.0, std::ceil(length - to_next_mark));
        to_next_mark += weight - length;
    }
    std::erase_if(belief, [](const auto& entry) { return entry.second == 0; });
    normalise(belief);
}

}  // namespace
}  // namespace detail

std::vector<View::Possibility> View::possibilities(std::size_t most, std::uint64_t seed) const {
    using namespace detail;
    const GameData& data = GameData::of(game());
    if (sighting_of(data.rules, data.rules.start.data, player_) != sightings_->front())
        throw InputError("this match did not begin at the game's start, so nothing says what its hidden facts may be");
    std::mt19937_64 random(seed);
    Belief belief = {{{data.rules.start.begin(), data.rules.start.end()}, 1}};
    for (std::size_t ply = 1; ply < sightings_->size(); ++ply) {
        belief = after_sighting(data, belief, (*sightings_)[ply], player_);
        if (belief.size() > most) thin_out(belief, most, random);
    }
    std::vector<Possibility> all;
    all.reserve(belief.size());
    for (const auto& [words, probability] : belief) all.push_back({position_from(game(), words), probability});
    return all;
}

}  // namespace precept
