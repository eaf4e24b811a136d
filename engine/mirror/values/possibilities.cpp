#include <precept/engine/mirror/values/guesswork.hpp>
#include <precept/engine/mirror/values/view.hpp>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

void normalise(WeighedPositions& positions) {
    double total = 0;
    for (const auto& [position, weight] : positions) total += weight;
    for (auto& [position, weight] : positions) weight /= total;
}

/// Replays the sightings, keeping at each ply the positions that would have been seen in the same way. What can follow
/// a position does not depend on how it arose, so histories that meet are merged. None if there are ever more than
/// `most`.
std::optional<WeighedPositions> all_positions(const GameData& game, std::span<const Sighting> sightings, Value viewer,
                                              std::size_t most, Budget& budget) {
    WeighedPositions positions = {{{game.rules.start.begin(), game.rules.start.end()}, 1}};
    for (const Sighting& sighting : sightings.subspan(1)) {
        WeighedPositions next;
        for (const auto& [position, probability] : positions) {
            const Table<Successor> moves = game.successors(position.data());
            for (const Successor& move : moves)
                if (sighting_of(game.rules, position.data(), move.binding, move.position.data, viewer) == sighting)
                    next[{move.position.begin(), move.position.end()}] += probability * probability_of(move, moves);
            if (next.size() > most || budget.spent()) return std::nullopt;
        }
        normalise(next);
        positions = std::move(next);
    }
    return positions;
}

}  // namespace
}  // namespace detail

std::vector<View::Possibility> View::possibilities(std::size_t most, std::uint64_t seed, const Limits& limits) const {
    using namespace detail;
    const GameData& data = GameData::of(game());
    if (sighting_of(data.rules, data.rules.start.data, player_) != sightings_->front())
        throw InputError("this match did not begin at the game's start, so nothing says what its hidden facts may be");
    if (most == 0) throw InputError("at least one possibility must be asked for");
    Budget budget(limits);
    std::optional<WeighedPositions> positions = all_positions(data, *sightings_, player_, most, budget);
    if (!positions) positions = guess_positions(data, *sightings_, player_, most, seed, budget);
    normalise(*positions);
    std::vector<Possibility> all;
    all.reserve(positions->size());
    for (const auto& [words, probability] : *positions) all.push_back({position_from(game(), words), probability});
    return all;
}

}  // namespace precept
