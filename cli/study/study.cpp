#include "frame/command.hpp"
#include "study/report.hpp"
#include "thinking.hpp"

#include <precept/engine/io/files/files.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::cli {
namespace {

constexpr std::size_t most_values_swept = 100;

/// The values in `1,3,5`, `1..9` or `1..9/2`.
std::optional<std::vector<int>> values_in(std::string_view text) {
    std::vector<int> values;
    while (true) {
        const std::string_view item = text.substr(0, text.find(','));
        const std::size_t dots = std::min(item.find(".."), item.size());
        const std::size_t slash = std::min(item.find('/', dots), item.size());
        const std::optional<int> low = detail::integer_in(detail::trimmed(item.substr(0, dots)));
        const std::optional<int> high =
            dots == item.size() ? low : detail::integer_in(item.substr(dots + 2, slash - dots - 2));
        const std::optional<int> step = slash == item.size() ? 1 : detail::integer_in(item.substr(slash + 1));
        if (!low || !high || !step || *step < 1 || *high < *low) return std::nullopt;
        for (std::int64_t value = *low; value <= *high && values.size() <= most_values_swept; value += *step)
            values.push_back(static_cast<int>(value));
        if (item.size() == text.size()) return values;
        text.remove_prefix(item.size() + 1);
    }
}

/// Writes the page before the answer, so that a failure to write it is the command's failure.
template <class Report>
Exit answer_with(Call& call, const Game& game, const Report& report, Stop stop) {
    if (const std::optional<std::string> path = call.text("--out"))
        detail::write_text(*path, report_page(game, report));
    return call.answer(report_json(game, report), report_text(game, report), stop);
}

/// The values share the time. All of them are checked before any game is played.
Exit run_sweep(Call& call, const std::string& word, StudyOptions options, Limits limits) {
    for (const char* option : {"--position", "--fen", "--moves"})
        if (call.has(option))
            throw InputError(fmt::format("--sweep plays each game from its start, so it cannot go with {}", option));
    const std::size_t equals = word.find('=');
    const std::optional<std::vector<int>> values =
        equals == std::string::npos ? std::nullopt : values_in(word.substr(equals + 1));
    if (!values)
        throw InputError(
            "--sweep: expected a setting and its values, such as size=5,7,9 or half-komi=1..21/4, but found " +
            detail::quote(word));
    if (values->size() > most_values_swept)
        throw InputError(fmt::format("--sweep takes at most {} values", most_values_swept));
    Sweep sweep = {detail::lowered(detail::trimmed(word.substr(0, equals)))};
    std::vector<Game> games;
    for (const int value : *values) games.push_back(call.game().with({{sweep.setting, value}}));

    options.equals_only = true;
    if (limits.time || options.games == 0) limits.time = limits.time.value_or(standard_study_time) / games.size();
    Stop stop = Stop::complete;
    const auto progress = limits.progress;
    for (std::size_t index = 0; index < games.size() && stop != Stop::cancelled; ++index) {
        if (progress)
            limits.progress = [&](std::string_view line) {
                progress(fmt::format("{} {}: {}", sweep.setting, (*values)[index], line));
            };
        sweep.rows.push_back({(*values)[index], study(Match(games[index]), options, limits)});
        if (sweep.rows.back().study.stop != Stop::complete) stop = sweep.rows.back().study.stop;
    }
    const auto players_of = [](const Game& game) { return game.players().size(); };
    return answer_with(call, std::ranges::max(games, {}, players_of), sweep, stop);
}

Exit run_study(Call& call) {
    if (const std::optional<std::string> path = call.text("--out")) detail::require_writable(*path);
    const StudyOptions options = {call.natural("--seed").value_or(0), effort_of(call),
                                  static_cast<std::uint64_t>(call.integer("--games", 1, most_effort).value_or(0))};
    const Match& start = call.match();
    if (const std::optional<std::string> word = call.text("--sweep"))
        return run_sweep(call, *word, options, call.limits());
    if (start.outcome().finished()) throw InputError("there is nothing left to play: " + describe(start));
    const Study report = study(start, options, call.limits());
    return answer_with(call, start.game(), report, report.stop);
}

const Registration study_command(
    {.name = "study",
     .summary = "Report on whether a game is fair, decisive and deep",
     .section = Section::design,
     .subject = Subject::position,
     .arguments = {{"--out FILE", "Also write the report as an HTML page with charts"},
                   {"--sweep NAME=VALUES", "Compare a setting's values, such as 5,7,9 or 1..21/4 for every fourth"},
                   {"--effort N", "The computer's effort for a move; by default what lets a few hundred games fit"},
                   {"--games N", "How many games; by default as many as fit in --time (20 seconds)"},
                   {"--seed N", "Which games; by default 0"}},
     .example = "study hex --set size=4 --games 60 --effort 50",
     .run = run_study});

}  // namespace
}  // namespace precept::cli
