#include <precept/engine/search/trees/cycle_search.hpp>
#include <precept/engine/search/trees/path_counts.hpp>
#include <precept/engine/search/trees/totals.hpp>

#include <fmt/format.h>

namespace precept {
namespace detail {
namespace {

/// With no depth, counting goes on for ever if there is a cycle. So the search for one has a head start at each ply and
/// then keeps pace, at a small part of the cost.
constexpr std::uint64_t cycle_search_head_start = 1000;
constexpr std::uint64_t counted_for_each_searched = 64;

Count count_from(const PathCounts::Number& number) {
    Count count;
    boost::multiprecision::import_bits(count, number.begin(), number.end(), 64, false);
    return count;
}

void add_results(TreeTotals& totals, const PathCounts::Sums& sums) {
    const auto add = [&](Count& total, Status status, std::size_t player) {
        const Count games =
            count_from(sums.finished[PathCounts::index_of({status, static_cast<std::uint8_t>(player)})]);
        total += games;
        totals.games += games;
    };
    add(totals.draws, Status::drawn, 0);
    for (std::size_t player = 0; player < totals.wins.size(); ++player) {
        add(totals.wins[player], Status::won, player);
        add(totals.losses[player], Status::lost, player);
    }
}

void count_plies(PathCounts& paths, CycleSearch& cycles, const TreeOptions& options, Crew& crew, TreeTotals& totals) {
    const std::optional<int> depth = options.depth;
    for (std::size_t ply = 0; paths.positions() > 0 && !totals.too_large; ++ply) {
        crew.budget().report([&] { return fmt::format("ply {}, {} distinct positions", ply, paths.positions()); });
        const std::uint64_t allowance = cycle_search_head_start + paths.positions() / counted_for_each_searched;
        if (!depth && cycles.finds_one(crew.worker(0), allowance)) {
            totals = {.infinite = true};
            return;
        }

        const std::size_t bits = boost::multiprecision::msb(totals.plies.back()) + 1;
        charge(crew.budget(), 512 + 4 * bits);  // for the count, and for its digits as they are printed
        const PathCounts::Sums sums = paths.advance(bits, depth && ply == static_cast<std::size_t>(*depth));
        add_results(totals, sums);
        if (paths.positions() > 0) totals.nodes += totals.plies.emplace_back(count_from(sums.continued));
        totals.too_large = options.max_nodes && totals.nodes > *options.max_nodes;
    }
}

}  // namespace
}  // namespace detail

TreeTotals count_tree(const Position& root, const TreeOptions& options, const Limits& limits) {
    using namespace detail;
    check_depth(options.depth.value_or(0));
    Budget budget(limits);
    Crew crew(root.game(), budget);
    const std::vector<Count> zeros(root.game().players().size());
    TreeTotals totals;
    const auto count = [&](const Keying& keying) {
        totals = {.nodes = 1, .wins = zeros, .losses = zeros, .plies = {1}};
        PathCounts paths(root, keying, crew);
        CycleSearch cycles(root, keying, budget);
        try {
            count_plies(paths, cycles, options, crew, totals);
        } catch (const Halted&) {
            totals.partial_ply = count_from(paths.partial_ply());
            throw;
        }
    };
    const Stop stop = until_halted(budget, [&] { with_keying(root, {}, count); });
    totals.stop = stop;
    totals.seconds = budget.seconds();
    return totals;
}

}  // namespace precept
