// Questions about the tree.
#include "web/answers.hpp"
#include "web/views.hpp"

#include <precept/engine/search/chance/expectation.hpp>
#include <precept/engine/search/solver/match_rules.hpp>
#include <precept/rules/model/rules.hpp>

#include <fmt/format.h>

#include <cmath>

namespace precept::cli::answers {
namespace {

constexpr std::size_t most_children_at_once = 500;

/// The ply at which the match's position first arose, if it has before.
Json repetition_view(const Match& match) {
    const auto history = match.history();
    for (std::size_t ply = 0; ply < history.size(); ++ply)
        if (history[ply].from() == match.position()) return ply;
    return {};
}

/// `worth` is for the player who moves, and only its sign is used.
Json value_view(const std::string& move, double worth, const std::string& text, const std::string& title) {
    return Json::object({{"move", move},
                         {"mood", worth > 0   ? "good"
                                  : worth < 0 ? "bad"
                                              : "even"},
                         {"text", text},
                         {"title", title}});
}

Json values_view(const Json& values, const std::string& remark) {
    return Json::object({{"values", values}, {"remark", remark}});
}

Json exact_values(const Match& match, const Limits& limits) {
    const Solution solution = detail::solve_match(match, {.every_move = true}, limits);
    Json values = Json::array();
    std::size_t solved = 0;
    for (const MoveValue& value : solution.moves) {
        if (!value.verdict) continue;
        const int worth = detail::merit_of(value, match.position()).first;
        std::string text = worth > 0 ? "win" : worth < 0 ? "loss" : "draw";
        if (value.verdict->plies) text += fmt::format(" in {}", *value.verdict->plies);
        values.push(value_view(value.move, worth, text, describe(match.game(), *value.verdict)));
        ++solved;
    }
    if (solved > 0 && solved == solution.moves.size()) return values_view(values, "solved");
    if (solution.stop == Stop::complete) return values_view(values, "a match rule may decide the moves with no value");
    const char* const limit = solution.stop == Stop::memory ? "memory" : "time";
    return values_view(values, solved == 0 ? fmt::format("solving gave up for lack of {}", limit)
                                           : fmt::format("{} solved, and then out of {}", solved, limit));
}

Json expected_values(const Match& match, const Limits& limits) {
    const Game& game = match.game();
    Json values = Json::array();
    if (detail::rules_of(game).has(detail::Clause::Kind::match))
        return values_view(values, "not solved, since match rules could change the expected payoffs");
    const Expectation found = expectation(match.position(), {.accuracy = 1e-3}, limits);
    if (found.stop != Stop::complete)
        return values_view(
            values, fmt::format("solving gave up for lack of {}", found.stop == Stop::memory ? "memory" : "time"));
    const int mover = match.position().turn();
    for (const Expectation::Move& move : found.moves) {
        const double worth = std::round((mover == 0 ? 100 : -100) * move.value.middle()) / 100 + 0.0;
        values.push(value_view(move.move, worth, fmt::format("{:+.2f}", worth),
                               "the expected payoff of " + game.players()[mover]));
    }
    return values_view(values, "solved");
}

}  // namespace

Json branches(Request& request) {
    request.require_referee("the tree");
    Json all = Json::array();
    for (const LegalMove& move : moves_on_offer(request.match())) {
        const Json odds = move.odds() ? Json(move.odds()->text()) : Json();
        all.push(Json::object({{"name", move.name()}, {"written", move.written()}, {"odds", odds}}));
    }
    return all;
}

Json children(Request& request) {
    constexpr std::size_t facts_in_place_of_a_board = 100;
    request.require_referee("the tree");
    Match match = request.match();
    const std::size_t most_facts = match.game().layout().cells.empty() ? facts_in_place_of_a_board : 0;
    Json all = Json::array();
    for (const std::string& name : request.texts("names", most_children_at_once)) {
        const LegalMove move = *match.position().check(name);
        match.play(move);
        all.push(Json::object({{"cells", move.cells()},
                               {"position", position_view(match, most_facts)},
                               {"repeats", repetition_view(match)}}));
        match.undo();
    }
    return all;
}

Json values(Request& request) {
    const Match& match = request.match();
    const Game& game = match.game();
    if (game.has_secrets()) return values_view(Json::array(), "with secrets, a move has no value of its own");
    if (game.players().size() > 2) return values_view(Json::array(), "only games for one or two are solved");
    Limits limits = request.options.thinking;
    limits.threads = 1;  // the computer may be thinking meanwhile
    try {
        return game.has_chance() || game.has_payoffs() ? expected_values(match, limits) : exact_values(match, limits);
    } catch (const InputError& error) {
        return values_view(Json::array(), error.what());
    }
}

}  // namespace precept::cli::answers
