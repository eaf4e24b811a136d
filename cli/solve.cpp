#include <precept/engine/io/files/files.hpp>
#include <precept/engine/search/chance/expectation.hpp>
#include <precept/engine/search/secrets/equilibrium.hpp>
#include <precept/engine/search/solver/margin.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "counting.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

Json& add_verdict(Json& object, const Game& game, const Verdict& verdict) {
    object.set("winner", verdict.winner ? Json(game.players()[*verdict.winner]) : Json());
    return object.set("plies", verdict.plies);
}

/// What is not known is left out, since a null winner means a draw.
Json solution_json(const Game& game, const Solution& solution) {
    Json json = Json::object();
    if (solution.verdict)
        add_verdict(json, game, *solution.verdict).set("best", solution.best).set("line", solution.line);
    Json moves = Json::array();
    for (const auto& [move, verdict, undecided_plies] : solution.moves) {
        Json value = Json::object({{"move", move}, {"solved", verdict.has_value()}});
        moves.push(verdict ? add_verdict(value, game, *verdict) : value.set("undecided_plies", undecided_plies));
    }
    return json.set("moves", moves)
        .set("method", solution.method == Solution::Method::search ? "search" : "retrograde")
        .set("positions", solution.positions)
        .set("nodes", solution.nodes)
        .set("seconds", solution.seconds);
}

std::string solution_text(const Game& game, const Solution& solution) {
    std::string text =
        "Result: " + (solution.verdict ? describe(game, *solution.verdict) : "unknown, since the job was stopped") +
        "\n";
    text += labelled_list("Best:", solution.best) + labelled_list("Line:", solution.line);

    std::vector<std::vector<std::string>> rows;
    rows.reserve(solution.moves.size());
    for (const auto& [move, verdict, undecided_plies] : solution.moves)
        rows.push_back({move, verdict ? describe(game, *verdict)
                                      : "unknown; no win within " + counted(undecided_plies, "ply", "plies")});
    if (!rows.empty()) text += "\n" + table("ll", rows);
    return text + fmt::format("\n{} {}, in {:.3f} s\n",
                              solution.method == Solution::Method::search ? "Searched" : "Worked back through",
                              counted(solution.positions, "position"), solution.seconds);
}

Json& add_value(Json& object, const ExpectedValue& value) {
    return object.set("value", value.middle()).set("low", value.low).set("high", value.high);
}

Json expectation_json(const Expectation& found) {
    Json json = Json::object();
    if (found.value) add_value(json, *found.value);
    if (found.stop == Stop::complete) json.set("best", found.best);
    Json moves = Json::array();
    for (const auto& [move, value, odds] : found.moves) {
        Json entry = Json::object({{"move", move}});
        if (odds) entry.set("odds", odds->text());
        moves.push(add_value(entry, value));
    }
    return json.set("moves", moves).set("positions", found.positions).set("seconds", found.seconds);
}

std::string expectation_text(const Game& game, const Expectation& found, double accuracy) {
    if (!found.value) return "Value: unknown, since the job was stopped\n";
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(accuracy) - 1e-9)));
    const auto shown = [&](const ExpectedValue& value) {
        if (found.stop == Stop::complete) return fmt::format("{:.{}f}", value.middle(), decimals);
        return fmt::format("from {:.{}f} to {:.{}f}", value.low, decimals, value.high, decimals);
    };
    std::string text = fmt::format("Value: {} for {}\n", shown(*found.value), detail::printable(game.players()[0]));
    text += labelled_list("Best:", found.best);

    std::vector<std::vector<std::string>> rows;
    for (const auto& [move, value, odds] : found.moves) {
        rows.push_back({move, shown(value)});
        if (odds) rows.back().push_back(odds->text());
    }
    if (!rows.empty()) text += "\n" + table(rows.front().size() == 2 ? "lr" : "lrr", rows);
    return text + fmt::format("\nValued {}, in {:.3f} s\n", counted(found.positions, "position"), found.seconds);
}

Exit solve_with_secrets(Call& call) {
    if (call.position() != call.game().start() || !call.match().history().empty())
        throw InputError("a game with secrets is solved from its start, since a later position has no value by itself");
    const std::optional<std::string> path = call.text("--out");
    if (path) detail::require_writable(*path);
    const double accuracy = call.accuracy("--accuracy").value_or(EquilibriumOptions().accuracy);
    const Equilibrium found = equilibrium(call.game(), {accuracy}, call.limits());
    Json json = Json::object({{"iterations", found.iterations}, {"seconds", found.seconds}});
    if (!found.strategy) return call.answer(json, "Value: unknown, since the job was stopped\n", found.stop);
    if (path) detail::write_text(*path, to_json(*found.strategy));
    return call.answer(json.set("value", found.value).set("exploitability", found.exploitability),
                       fmt::format("Value: {:.6f} for {}\nExploitability: {:.2g}, after {}, in {:.3f} s\n{}",
                                   found.value, detail::printable(call.game().players()[0]), found.exploitability,
                                   counted(found.iterations, "iteration"), found.seconds,
                                   path ? "Wrote " + detail::printable(*path) + "\n" : ""),
                       found.stop);
}

std::string margin_text(const Game& game, const Margin& found) {
    if (!found.verdict) return "Result: unknown, since the job was stopped\n";
    std::string text = "Result: " + describe(game, *found.verdict);
    if (found.verdict->winner && found.most == found.least)
        text += fmt::format(" by {}", found.least);
    else if (found.verdict->winner && found.most)
        text += fmt::format(" by {} to {}", found.least, *found.most);
    else if (found.verdict->winner)
        text += found.stop == Stop::complete ? " whatever the score" : fmt::format(" by {} or more", found.least);
    if (!found.best.empty()) text += "\nBest: " + detail::printable(found.best);
    return text + fmt::format("\n\nSearched {}, in {:.3f} s\n", counted(found.nodes, "position"), found.seconds);
}

Exit solve_for_margin(Call& call) {
    const Checkpoint checkpoint = checkpoint_of(call);
    const auto found = on_every_rank(call, [&](const Position& position, const Limits& limits, Cluster& cluster) {
        return margin(position, {checkpoint}, limits, cluster);
    });
    if (!found) return Exit::done;
    Json json = Json::object({{"nodes", found->nodes}, {"seconds", found->seconds}});
    if (found->verdict) add_verdict(json, call.game(), *found->verdict);
    if (found->stop == Stop::complete)
        json.set("margin", found->most).set("best", std::vector<std::string>(found->best.empty() ? 0 : 1, found->best));
    else if (found->verdict)
        json.set("least_margin", found->least).set("most_margin", found->most);
    return call.answer(json, margin_text(call.game(), *found), found->stop);
}

void refuse_options_that_do_not_apply(Call& call) {
    const Game& game = call.game();
    const char* const obstacle = game.has_secrets()   ? "secrets"
                                 : game.has_chance()  ? "chance"
                                 : game.has_payoffs() ? "payoffs"
                                                      : nullptr;
    for (const char* option : {"--result-only", "--margin", "--checkpoint", "--save-every"})
        if (obstacle != nullptr && call.has(option))
            throw InputError(
                fmt::format("{} is for games with a sure winner, and {} has {}", option, game.name(), obstacle));
    for (const char* option : {"--result-only", "--margin"})
        if (call.has("--every-move") && call.has(option))
            throw InputError(fmt::format("{} finds one best move, so it cannot go with --every-move", option));
}

Exit run_solve(Call& call) {
    refuse_options_that_do_not_apply(call);
    if (call.game().has_secrets()) return solve_with_secrets(call);
    if (call.has("--out")) throw InputError("--out saves a strategy, which only a game with secrets needs");
    const Position& position = call.position();
    const double accuracy = call.accuracy("--accuracy").value_or(ExpectationOptions().accuracy);
    if (call.game().has_chance() || call.game().has_payoffs()) {
        const Expectation found = expectation(position, {accuracy}, call.limits());
        return call.answer(expectation_json(found), expectation_text(call.game(), found, accuracy), found.stop);
    }
    if (call.has("--margin")) return solve_for_margin(call);
    const SolveOptions options = {call.has("--every-move"), call.has("--result-only"), checkpoint_of(call)};
    const auto solution = on_every_rank(call, [&](const Position& start, const Limits& limits, Cluster& cluster) {
        return solve(start, options, limits, cluster);
    });
    if (!solution) return Exit::done;
    return call.answer(solution_json(call.game(), *solution), solution_text(call.game(), *solution), solution->stop);
}

const Registration solve_command(
    {.name = "solve",
     .summary = "Find the result of perfect play, and every best move",
     .section = Section::count,
     .subject = Subject::position,
     .arguments = {{"--every-move", "Go on until each move has its exact value"},
                   {"--result-only", "Find only who wins and one move that keeps it, which is far less work"},
                   {"--margin", "In a game that ends with scores, find who wins and by how much"},
                   checkpoint_argument,
                   save_every_argument,
                   {"--accuracy X", "The error allowed: by default 1e-6 with chance, and 1e-4 with secrets"},
                   {"--out FILE", "With secrets, save the strategy"}},
     .example = "solve frog",
     .run = run_solve});

}  // namespace
}  // namespace precept::cli
