#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/states/census.hpp>
#include <precept/engine/search/states/states.hpp>

#include <fmt/core.h>

#include <numeric>

namespace precept {

States count_states(const Position& position, const StatesOptions& options, const Limits& limits, Cluster& cluster) {
    using namespace detail;
    check_depth(options.depth.value_or(0));
    Budget budget(share_of(cluster, limits));
    Crew crew(position.game(), budget);
    States result{.positions = 1, .plies = {1}};

    std::vector<BoardMap> maps;
    if (options.symmetry) {
        const auto prove = [&] { maps = prove_symmetries(rules_of(position.game()), budget).value_or(maps); };
        result.stop = agree(cluster, until_halted(budget, prove));
    }
    const auto list = [&](const Keying& keying) {
        result.bits = keying.bits() - 1;
        Census census(position, keying, crew, cluster, options.depth);
        result.stop = until_halted(budget, [&] {
            while (!census.done()) {
                census.advance();
                budget.report([&] {
                    return fmt::format("ply {}, {} positions{}", census.totals().plies.size(),
                                       census.positions().size(), cluster.size() > 1 ? " on this rank" : "");
                });
            }
        });
        if (!census.done()) result.partial_ply = census.abandon_ply();
        result.plies = census.totals().plies;
        result.moves = census.totals().moves;
        result.finished = census.totals().finished;
    };
    if (result.stop == Stop::complete) {
        const Stop at_start = until_halted(budget, [&] { with_keying(position, maps, list); });
        result.stop = agree(cluster, std::max(result.stop, at_start));
    }
    for (const BoardMap& map : maps) result.symmetries.push_back(map.symmetry());
    result.positions = std::accumulate(result.plies.begin(), result.plies.end(), std::uint64_t{0});
    result.seconds = budget.seconds();
    return result;
}

}  // namespace precept
