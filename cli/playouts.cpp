#include <precept/engine/search/walks/playouts.hpp>

#include <fmt/format.h>

#include "counting.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

std::string playouts_text(const Game& game, const Playouts& totals) {
    const auto per_game = [&](std::uint64_t count) {
        return totals.games == 0 ? 0 : static_cast<double>(count) / static_cast<double>(totals.games);
    };
    std::vector<std::vector<std::string>> rows;
    const auto row = [&](const std::string& label, std::uint64_t count) {
        rows.push_back({label, grouped(count), fmt::format("{:.1f}%", 100 * per_game(count))});
    };
    for (std::size_t player = 0; player < totals.wins.size(); ++player) {
        row(game.players()[player] + " wins", totals.wins[player]);
        if (totals.losses[player] > 0) row(game.players()[player] + " loses", totals.losses[player]);
    }
    row("draws", totals.draws);
    if (totals.unfinished > 0) row("unfinished", totals.unfinished);
    return fmt::format("{} of {:.1f} plies on average, in {:.3f} s\n\n{}", counted(totals.games, "random game"),
                       per_game(totals.plies), totals.seconds, table("lrr", rows));
}

Exit run_playouts(Call& call) {
    const std::uint64_t count = *call.natural("COUNT");
    PlayoutsOptions options{.seed = call.natural("--seed").value_or(0), .match_rules = call.has("--match-rules")};
    options.max_plies = static_cast<int>(call.integer("--max-plies", 0, 1'000'000'000).value_or(options.max_plies));
    const auto totals = on_every_rank(call, [&](const Position& position, const Limits& limits, Cluster& cluster) {
        return playouts(position, count, options, limits, cluster);
    });
    if (!totals) return Exit::done;

    Json json = Json::object({{"games", totals->games},
                              {"plies", totals->plies},
                              {"wins", by_player(call.game(), totals->wins, std::identity())}});
    if (totals->wins.size() != 2) json.set("losses", by_player(call.game(), totals->losses, std::identity()));
    json.set("draws", totals->draws).set("unfinished", totals->unfinished).set("seconds", totals->seconds);
    return call.answer(add_backend(json, call.game()), playouts_text(call.game(), *totals), totals->stop);
}

const Registration playouts_command(
    {.name = "playouts",
     .summary = "Play random games and total the results",
     .section = Section::count,
     .subject = Subject::position,
     .arguments = {{"COUNT", "How many games"},
                   {"--seed N", "Which random games; by default 0"},
                   {"--max-plies N", "Count a longer game as unfinished; by default 1000"},
                   {"--match-rules", "Let rules such as a fifth repetition end games too"}},
     .example = "playouts connect4 100000 --seed 7",
     .run = run_playouts});

}  // namespace
}  // namespace precept::cli
