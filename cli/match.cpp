#include "frame/command.hpp"
#include "frame/layout.hpp"
#include "study/shares.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/formats/positions.hpp>

#include <filesystem>

namespace precept::cli {
namespace {

/// With no --player, the computer plays itself.
std::vector<Entrant> entrants_of(Call& call) {
    std::vector<Entrant> entrants;
    for (const std::string& kind : call.texts("--player")) {
        try {
            entrants.push_back(Entrant::named(kind));
        } catch (const InputError& error) {
            throw InputError(std::string("--player: ") + error.what());
        }
    }
    if (entrants.empty()) entrants.resize(call.game().players().size());
    return entrants;
}

/// Games of two series in one folder could not be told apart, and the later would replace the earlier.
void make_empty_folder(const std::string& path) {
    std::error_code failure;
    std::filesystem::create_directories(path, failure);
    if (failure)
        throw InputError(fmt::format("--out: cannot make the folder {}: {}", detail::quote(path), failure.message()));
    if (!std::filesystem::is_empty(path, failure))
        throw InputError(fmt::format("--out: the folder {} is not empty", detail::quote(path)));
    detail::require_writable(path + "/1.json");
}

std::string series_text(const Game& game, const std::vector<Entrant>& entrants, const Series& series) {
    std::vector<std::vector<std::string>> rows = {{"entrant", "score", "95% interval", "wins"}};
    if (game.has_payoffs()) rows[0].emplace_back("mean payoff");
    for (std::size_t index = 0; index < entrants.size(); ++index) {
        const Share& score = series.scores[index];
        rows.push_back(
            {entrants[index].name(), percent(score.mean), interval_text(score), grouped(series.wins[index])});
        if (game.has_payoffs()) rows.back().push_back(fmt::format("{:+.3f}", series.payoffs[index]));
    }
    const std::string unfinished =
        series.unfinished > 0 ? fmt::format(" and {} unfinished", grouped(series.unfinished)) : "";
    return fmt::format("{} with {}{}, in {:.1f} s\n\n{}", counted(series.games, "game"), counted(series.draws, "draw"),
                       unfinished, series.seconds, table(game.has_payoffs() ? "lrrrr" : "lrrr", rows));
}

Exit run_match(Call& call) {
    const std::uint64_t count = *call.natural("COUNT");
    const std::vector<Entrant> entrants = entrants_of(call);
    SeriesOptions options = {.seed = call.natural("--seed").value_or(0)};
    options.max_plies =
        static_cast<int>(call.integer("--max-plies", 0, Match::max_recorded_plies).value_or(options.max_plies));
    const Match& start = call.match();
    if (start.outcome().finished()) throw InputError("there is nothing left to play: " + describe(start));
    if (const std::optional<std::string> folder = call.text("--out")) {
        make_empty_folder(*folder);
        options.on_game = [folder, digits = std::to_string(count).size()](std::uint64_t number, const Match& game,
                                                                          const auto&) {
            save_match(game, fmt::format("{}/{:0{}}.json", *folder, number + 1, digits));
        };
    }
    const Series series = play_series(start, entrants, count, options, call.limits());

    Json names = Json::array();
    for (const Entrant& entrant : entrants) names.push(entrant.name());
    Json json = with_shares(Json::object({{"games", series.games}, {"entrants", names}}), "scores", series.scores);
    json.set("wins", series.wins)
        .set("payoffs", series.payoffs)
        .set("draws", series.draws)
        .set("unfinished", series.unfinished);
    return call.answer(json.set("seconds", series.seconds), series_text(start.game(), entrants, series), series.stop);
}

const Registration match_command(
    {.name = "match",
     .summary = "Play games between programs, and score them",
     .section = Section::play,
     .subject = Subject::position,
     .arguments = {{"COUNT", "How many games; the seats rotate after each"},
                   {"--player KIND", "An entrant: random, computer or computer:EFFORT. Give one for each player"},
                   {"--seed N", "Which games; by default 0"},
                   {"--max-plies N", "Score a longer game as a draw; by default 1000"},
                   {"--out FOLDER", "Save each game there, as a file that --position loads"}},
     .example = "match connect4 20 --player computer:100 --player random",
     .run = run_match});

}  // namespace
}  // namespace precept::cli
