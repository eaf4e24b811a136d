#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/states/short_cuts.hpp>

#include <algorithm>

namespace precept::detail {

std::optional<Grade> guess_grade(const Position& start) {
    try {
        return Grade::guess(start);
    } catch (const RulesError&) {
        return std::nullopt;
    }
}

std::vector<BoardMap> symmetries_of_start(const Position& start, const Budget& budget, Cluster& cluster) {
    constexpr std::uint64_t most_steps = 20'000'000;
    Budget spare({.memory = std::max<std::size_t>(budget.memory() / 2, 1)});
    std::vector<BoardMap> maps;
    const auto find = [&] { maps = prove_symmetries(rules_of(start.game()), spare, most_steps).value_or(maps); };
    if (agree(cluster, until_halted(spare, find)) != Stop::complete) return {};
    const std::span<const Word> words = words_of(start);
    std::erase_if(maps, [&](const BoardMap& map) { return !std::ranges::equal(map.position(words), words); });
    return maps;
}

}  // namespace precept::detail
