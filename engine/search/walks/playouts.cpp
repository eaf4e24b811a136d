#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/walks/matches.hpp>
#include <precept/engine/search/walks/playouts.hpp>
#include <precept/engine/support/scramble.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

/// Games are played in chunks, each with a seed of its own, so who plays which changes nothing. Rules that are
/// slow to run get smaller ones, so that a few games are shared too. A chunk's last games leave most lanes idle, so a
/// long job gets larger ones.
std::uint64_t games_in_a_chunk(const Game& game, bool has_match_rules, std::uint64_t games) {
    constexpr std::uint64_t chunks_to_share = 64;
    if (compiled_of(game).backend() == Backend::plain) return 4;
    if (has_match_rules) return 128;
    const std::uint64_t least = rules_of(game).position_words <= 4 ? 4096 : 1024;
    return std::clamp(games / chunks_to_share, least, 8 * least);
}

void add_tally(Playouts& totals, const Tally& tally) {
    totals.games += tally.games;
    totals.plies += tally.plies;
    totals.draws += tally.draws;
    totals.unfinished += tally.unfinished;
    for (std::size_t player = 0; player < tally.wins.size(); ++player) {
        totals.wins[player] += tally.wins[player];
        totals.losses[player] += tally.losses[player];
    }
}

void add_up_playouts(Cluster& cluster, Playouts& totals) {
    for (std::uint64_t* total : {&totals.games, &totals.plies, &totals.draws, &totals.unfinished})
        add_up(cluster, {total, 1});
    add_up(cluster, totals.wins);
    add_up(cluster, totals.losses);
    totals.stop = agree(cluster, totals.stop);
}

}  // namespace
}  // namespace detail

Playouts playouts(const Position& position, std::uint64_t count, const PlayoutsOptions& options, const Limits& limits,
                  Cluster& cluster) {
    using namespace detail;
    if (options.max_plies < 0) throw InputError("max_plies cannot be negative");
    const Rules& rules = rules_of(position.game());
    const bool has_match_rules = options.match_rules && rules.has(Clause::Kind::match);
    Budget budget(share_of(cluster, limits));
    Crew crew(position.game(), budget);
    const std::vector<std::uint64_t> zeros(position.game().players().size());
    Playouts totals{.wins = zeros, .losses = zeros};
    std::mutex adding;

    const std::uint64_t size = games_in_a_chunk(position.game(), has_match_rules, count);
    const std::uint64_t chunks = count / size + (count % size != 0 ? 1 : 0);
    const std::uint64_t mine = (chunks + cluster.size() - 1 - cluster.rank()) / cluster.size();
    const auto play = [&](Worker& worker, std::uint64_t task) {
        const std::uint64_t chunk = task * cluster.size() + cluster.rank();
        const auto games = static_cast<int>(std::min(size, count - chunk * size));
        Tally tally{.wins = zeros, .losses = zeros};
        const Games some = {scramble(scramble(~options.seed) + chunk), games, options.max_plies};
        if (has_match_rules)
            play_random_matches(worker.machine(), rules, words_of(position), some, budget, tally);
        else
            worker.machine().playouts(words_of(position).data(), some, budget, tally);
        budget.report([&] { return fmt::format("{} of {} games", chunk * size, count); });
        const std::lock_guard lock(adding);
        add_tally(totals, tally);
        if (tally.games < static_cast<std::uint64_t>(games)) throw Halted{};
    };
    totals.stop = until_halted(budget, [&] { crew.share(mine, play); });
    add_up_playouts(cluster, totals);
    totals.seconds = budget.seconds();
    return totals;
}

}  // namespace precept
