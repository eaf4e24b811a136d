#include <precept/engine/search/solver/margin.hpp>

#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/support/budget.hpp>
#include <precept/rules/model/rules.hpp>

#include <fmt/format.h>

namespace precept {
namespace detail {
namespace {

/// A player who wins in spite of this does so whatever the score.
constexpr int crushing_handicap = 1 << 29;
constexpr int handicap_of_a_rout = 64;

/// The forms of the end rules' `(highest (?p - player) SCORE)`.
std::vector<int> score_forms(const Rules& rules) {
    std::vector<int> forms;
    for (const Clause& clause : rules.clauses)
        if (clause.kind == Clause::Kind::end && rules.nodes[clause.result].op == Op::highest)
            forms.push_back(rules.nodes[clause.result].form);
    return forms;
}

/// The same game, in which each SCORE has become `(- SCORE (if (= ?p PLAYER) POINTS 0))`.
Game with_handicap(const Game& game, int player, int points) {
    Syntax syntax = syntax_of(game);
    const auto word = [&](std::string_view text) {
        const Range letters = {syntax.letters.size, static_cast<int>(text.size())};
        syntax.letters << text;
        return syntax.forms.push({.kind = Form::Kind::word, .text = letters});
    };
    const auto list = [&](const std::vector<int>& items) {
        for (std::size_t n = 1; n < items.size(); ++n) syntax.forms[items[n - 1]].next = items[n];
        return syntax.forms.push({.first = items[0]});
    };
    for (const int form : score_forms(rules_of(game))) {
        const int variables = syntax.forms[syntax.forms[form].first].next;
        const std::string variable(syntax.text(syntax.forms[variables].first));
        const int is_handicapped = list({word("="), word(variable), word(game.players()[player])});
        const int handicap = list({word("if"), is_handicapped, word(std::to_string(points)), word("0")});
        const int score = list({word("-"), syntax.forms[variables].next, handicap});
        syntax.forms[variables].next = score;
    }
    std::vector<Choice> choices;
    for (const Game::Setting& setting : game.settings()) choices.push_back({setting.name, setting.value});
    return Game::parse(print_syntax(syntax, choices), {}, game.name() + " with a handicap");
}

/// The handicap doubles until the winner no longer wins, and is then found by bisection. After a rout, a crushing one
/// tests whether scores matter at all.
int next_handicap(const Margin& known) {
    if (!known.most) return known.least > handicap_of_a_rout ? crushing_handicap : 2 * known.least - 1;
    return std::min(2 * known.least - 1, known.least + (*known.most - known.least) / 2);
}

}  // namespace
}  // namespace detail

Margin margin(const Position& position, const MarginOptions& options, const Limits& limits, Cluster& cluster) {
    using namespace detail;
    const Game& game = position.game();
    if (game.players().size() != 2 || score_forms(rules_of(game)).empty())
        throw InputError(
            fmt::format("{} has no margin, which needs two players and an end rule with 'highest'", game.name()));
    const Budget clock(limits);
    Margin found;
    const auto solve_from = [&](const Position& start, const std::string& suffix) {
        Limits left = limits;
        if (left.time) *left.time -= std::chrono::duration<double>(clock.seconds());
        Checkpoint own = options.checkpoint;
        if (!own.path.empty()) own.path += suffix;
        const Solution solution = solve(start, {.result_only = true, .checkpoint = own}, left, cluster);
        found.stop = solution.stop;
        found.nodes += solution.nodes;
        return solution;
    };

    const Solution plain = solve_from(position, "");
    if (plain.verdict) found.verdict = Verdict{plain.verdict->winner};
    const std::optional<int> winner = plain.verdict.value_or(Verdict{}).winner;
    std::string best = plain.best.empty() ? "" : plain.best[0];
    found.least = winner ? 1 : 0;
    if (plain.verdict && !winner) found.most = 0;
    while (winner && found.stop == Stop::complete && found.least != found.most && found.least <= crushing_handicap) {
        const int handicap = next_handicap(found);
        const Solution tried = solve_from(position_from(with_handicap(game, *winner, handicap), words_of(position)),
                                          fmt::format(".{}", handicap));
        if (!tried.verdict) break;
        const bool still_wins = tried.verdict->winner == winner;
        if (still_wins)
            found.least = handicap + 1;
        else
            found.most = handicap;
        // The mover's best is the move from the last game that went the mover's way.
        if (!tried.best.empty() && still_wins == (position.turn() == winner)) best = tried.best[0];
    }
    if (found.stop == Stop::complete) found.best = best;
    found.seconds = clock.seconds();
    return found;
}

}  // namespace precept
