#include <precept/engine/search/secrets/equilibrium.hpp>
#include <precept/engine/search/trees/write.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include "counting.hpp"
#include "frame/layout.hpp"
#include "states.hpp"

namespace precept::cli {
namespace {

Json count_json(const Count& count) { return Json::count(count.str()); }

Json tree_json(const Game& game, const TreeTotals& totals) {
    Json plies = Json::array();
    for (const Count& nodes : totals.plies) plies.push(count_json(nodes));
    Json json = Json::object({{"nodes", count_json(totals.nodes)},
                              {"games", count_json(totals.games)},
                              {"wins", by_player(game, totals.wins, count_json)}});
    if (totals.wins.size() != 2) json.set("losses", by_player(game, totals.losses, count_json));
    if (totals.stop != Stop::complete) json.set("partial_ply", count_json(totals.partial_ply));
    return json.set("draws", count_json(totals.draws)).set("plies", plies).set("seconds", totals.seconds);
}

std::string tree_text(const Game& game, const TreeTotals& totals) {
    std::vector<std::vector<std::string>> plies = {{"ply", "nodes"}};
    for (std::size_t ply = 0; ply < totals.plies.size(); ++ply)
        plies.push_back({std::to_string(ply), grouped(totals.plies[ply].str())});
    if (totals.partial_ply > 0)
        plies.push_back({std::to_string(totals.plies.size()), "at least " + grouped(totals.partial_ply.str())});
    std::vector<std::vector<std::string>> rows;
    const auto row = [&](const std::string& label, const Count& count) {
        rows.push_back({label, grouped(count.str())});
    };
    row("nodes", totals.nodes + totals.partial_ply);
    row("finished games", totals.games);
    for (std::size_t player = 0; player < totals.wins.size(); ++player) {
        row("  " + game.players()[player] + " wins", totals.wins[player]);
        if (totals.losses[player] > 0) row("  " + game.players()[player] + " loses", totals.losses[player]);
    }
    row("  draws", totals.draws);
    return table("rr", plies) + "\n" + table("lr", rows);
}

Exit show_infinite_tree(Call& call) {
    Limits limits = call.limits();
    if (limits.progress)
        limits.progress = [show = limits.progress](std::string_view line) {
            show("the tree is infinite; " + std::string(line));
        };
    const States states = count_states(call.position(), {}, limits);
    return call.answer(states_json(states).set("infinite", true),
                       "The tree is infinite, since play can go round a cycle; --depth counts part of it.\n"
                       "It folds into these distinct positions:\n\n" +
                           states_text(states),
                       states.stop);
}

Exit refuse_tree_file(Call& call, const TreeTotals& totals, std::uint64_t max_nodes) {
    if (call.json())
        call.print(Json::object({{"infinite", totals.infinite}, {"complete", false}, {"stopped", "size"}}).pretty());
    call.note(totals.infinite ? "precept: nothing was written, because the tree is infinite; give a --depth"
                              : fmt::format("precept: nothing was written, because the tree passes {} nodes at ply {}; "
                                            "give a smaller --depth or a larger --max-nodes",
                                            grouped(max_nodes), totals.plies.size() - 1));
    return Exit::limit;
}

Exit run_tree(Call& call) {
    const TreeOptions options{.depth = depth_of(call, "--depth"), .max_nodes = call.natural("--max-nodes")};
    const auto path = call.text("--out");
    if (options.max_nodes && !path) throw InputError("--max-nodes limits the size of a file, so it needs --out");
    const Position& root = call.position();
    const TreeTotals totals =
        path ? write_tree(root, *path, options, call.limits()) : count_tree(root, options, call.limits());
    if (path && (totals.infinite || totals.too_large))
        return refuse_tree_file(call, totals, options.max_nodes.value_or(max_written_nodes));
    if (totals.infinite) return show_infinite_tree(call);

    InformationSetCounts sets = {totals.stop};
    if (call.game().has_secrets() && !options.depth && root == call.game().start() && totals.stop == Stop::complete)
        sets = count_information_sets(call.game(), call.limits());

    // Huge counts are slow to turn into digits, so only the form that is wanted is made.
    if (call.json()) {
        Json json = tree_json(call.game(), totals);
        if (!sets.by_player.empty()) json.set("information_sets", sets.by_player);
        return call.answer(json, "", sets.stop);
    }
    std::string text = tree_text(call.game(), totals);
    for (std::size_t player = 0; player < sets.by_player.size(); ++player)
        text += fmt::format("{}{} has {}\n", player == 0 ? "\n" : "", detail::printable(call.game().players()[player]),
                            counted(sets.by_player[player], "information set"));
    if (path)
        text += (totals.stop == Stop::complete ? "\nWrote " : "\nDid not write ") + detail::printable(*path) + "\n";
    return call.answer(Json::object(), text, sets.stop);
}

const Registration tree_command({.name = "tree",
                                 .summary = "Total the game tree exactly, or write all of it to a file",
                                 .section = Section::count,
                                 .subject = Subject::position,
                                 .arguments = {{"--depth N", "End the tree after N plies"},
                                               {"--out FILE", "Write every node, as .json or .dot"},
                                               {"--max-nodes N",
                                                "Write no tree larger than this; by default 10000000"}},
                                 .example = "tree tictactoe",
                                 .run = run_tree});

}  // namespace
}  // namespace precept::cli
