// Questions from a designer: about changed rules, positions that are being set up, conditions and mistakes.
#include "web/answers.hpp"
#include "web/views.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/inspection/evaluate.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/draft.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::cli::answers {
namespace {

/// Those of the request's settings that the rules accept. One may allow another, so they are tried until none is added.
Game::Settings accepted_settings(Request& request, std::vector<std::string>& remarks) {
    const auto refusal_of = [&](const Game::Settings& settings) -> std::string {
        try {
            request.shelf.open(request.text("game"), settings);
            return {};
        } catch (const InputError& error) {
            return error.what();
        }
    };
    Game::Settings left = request.settings();
    if (refusal_of(left).empty()) return left;
    Game::Settings kept;
    const auto with = [&](const Game::Settings::value_type& setting) {
        Game::Settings more = kept;
        more.insert(setting);
        return more;
    };
    const auto keep = [&](const auto& setting) {
        return refusal_of(with(setting)).empty() && kept.insert(setting).second;
    };
    for (std::size_t added = 1; added > 0;) added = std::erase_if(left, keep);
    for (const auto& setting : left)
        remarks.push_back(fmt::format("The setting {} is dropped: {}", setting.first, refusal_of(with(setting))));
    return kept;
}

std::size_t cell_index(const Game& game, const std::string& name) {
    const std::vector<Layout::Cell>& cells = game.layout().cells;
    const auto cell = std::ranges::find(cells, name, &Layout::Cell::name);
    if (cell == cells.end()) throw InputError(detail::quote(name) + " is off the board");
    return cell - cells.begin();
}

/// `value` is a function's, or `true` or `false` for a fact.
void set_fact(detail::Draft& draft, const std::vector<std::string>& words, const std::string& value) {
    if (words.empty()) throw InputError("expected a fact or a function, with its arguments");
    const Atom atom = {words.front(), {words.begin() + 1, words.end()}};
    if (value == "true") return draft.add(atom);
    if (value == "false") return draft.remove(atom);
    draft.assign(atom, detail::lowered(value));
}

}  // namespace

// Keeps as much of a line as today's rules allow.
Json mend(Request& request) {
    std::vector<std::string> remarks;
    const Game game = request.shelf.open(request.text("game"), accepted_settings(request, remarks));
    Match match(game);
    std::vector<std::string> moves = request.moves();
    try {
        match = request.start(game);
    } catch (const InputError& error) {
        remarks.push_back(fmt::format("The position that was set up is dropped: {}", error.what()));
        moves.clear();
    }
    const bool has_dropped = !remarks.empty();
    Json line = line_view(request.shelf, match);
    const std::size_t earlier = match.history().size();
    if (std::optional<Refusal> refusal = request.play(match, moves)) {
        refusal->number = static_cast<int>(match.history().size() - earlier) + 1;
        remarks.push_back("The game stops where " + explain(*refusal));
    }
    moves.resize(match.history().size() - earlier);
    std::vector<std::string> all;
    for (const LegalMove& move : match.history().first(earlier)) all.push_back(move.name());
    all.insert(all.end(), moves.begin(), moves.end());
    const std::optional<int> seat = request.seat_in(game);
    return Json::object({{"line", line.set("moves", all)},
                         {"written", seat ? Json::array() : written_view(match)},
                         {"players", game.players().size()},
                         {"remarks", remarks},
                         {"dropped", has_dropped}});
}

Json edit(Request& request) {
    constexpr std::size_t most_words = 100;
    request.require_referee("setting up a position");
    const Game& game = request.match().game();
    detail::Draft draft(request.match().position());
    if (request.has("cell")) draft.replace(cell_index(game, request.text("cell")), request.text("text"));
    if (request.has("fact")) set_fact(draft, request.texts("fact", most_words), request.text("text"));
    if (request.has("turn"))
        draft.set_turn(detail::value_of_name(game, detail::Rules::player_type, request.text("turn"), "the turn"));
    draft.require_glyphs();
    return line_view(request.shelf, Match(draft.position()));
}

Json evaluate(Request& request) {
    constexpr std::size_t most_listed = 200;
    request.require_referee("asking a condition");
    Evaluation found = precept::evaluate(request.match().position(), request.text("text"));
    const std::size_t total = found.bindings.size();
    found.bindings.resize(std::min(total, most_listed));
    return Json::object(
        {{"variables", found.variables}, {"bindings", found.bindings}, {"total", total}, {"cells", found.cells}});
}

Json lint(Request& request) {
    Limits limits = request.options.thinking;
    limits.threads = 1;
    limits.time = std::chrono::seconds(5);
    const LintReport report = precept::lint(request.shelf.open(request.text("game"), request.settings()), {}, limits);
    Json findings = Json::array();
    for (const Finding& finding : report.findings)
        findings.push(Json::object({{"mistake", finding.mistake},
                                    {"place", finding.place},
                                    {"message", finding.message},
                                    {"moves", finding.moves}}));
    return Json::object({{"findings", findings}, {"positions", report.positions}, {"exhaustive", report.exhaustive}});
}

}  // namespace precept::cli::answers
