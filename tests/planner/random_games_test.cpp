#include <precept/engine/planner/portfolio/game_planner.hpp>
#include <precept/rules/plain/moves.hpp>

#include <set>

#include "language/random_rules.hpp"
#include "tasks.hpp"

namespace {

namespace planning = precept::detail::planning;
namespace plain = precept::detail::plain;
using Words = std::vector<precept::detail::Word>;

struct Survey {
    std::int64_t shortest_win = no_plan;
    Words furthest = {};
    bool is_whole = false;
};

/// Goes breadth first with the plain evaluator, over a few hundred positions. Throws RulesError.
Survey survey(const precept::detail::Rules& rules) {
    constexpr std::size_t most_positions = 200;
    std::vector<Words> ply = {{rules.start.begin(), rules.start.end()}};
    std::set<Words> seen = {ply[0]};
    Survey found;
    for (int plies = 0; !ply.empty(); ++plies) {
        for (const Words& position : std::exchange(ply, {})) {
            found.furthest = position;
            if (found.shortest_win == no_plan && plain::outcome(rules, position.data()).status == precept::Status::won)
                found.shortest_win = plies;
            for (const precept::detail::Successor& move : plain::legal_moves(rules, position.data()))
                if (const auto [next, fresh] = seen.emplace(move.position.begin(), move.position.end()); fresh)
                    ply.push_back(*next);
            if (seen.size() > most_positions) return found;
        }
    }
    found.is_whole = true;
    return found;
}

/// Random rules can seldom be won, so this adds a goal: to make the board look as it does in a distant position.
std::string with_goal(const std::string& text) {
    const precept::Game game = precept::Game::parse(text);
    const precept::detail::Rules& rules = precept::detail::rules_of(game);
    const Words far = survey(rules).furthest;
    std::string facts;
    for (int index = 0; index < rules.relations.size; ++index) {
        const precept::detail::Relation& relation = rules.relations[index];
        if (rules.text(relation.name) != "own" && rules.text(relation.name) != "mark") continue;
        for (int n = 0; n < rules.types[rules.cell_type].size; ++n) {
            const int arguments[] = {0, rules.member(rules.cell_type, n)};
            const int* const given = arguments + 2 - relation.arguments.count;
            const std::int64_t address = rules.address(relation, given);
            const std::string fact(view(plain::fact_name(rules, index, given)));
            facts += (far[address / 64] >> address % 64 & 1) != 0 ? fact : "(not " + fact + ")";
        }
    }
    return text.substr(0, text.rfind(')')) + "(:goal (and " + facts + ")))";
}

struct SolvedGame {
    std::string text;
    precept::Game game;
    std::int64_t shortest_win;
};

/// Nothing if the game is large, or if its rules go wrong in play.
std::optional<SolvedGame> solved_game(std::uint64_t seed) {
    try {
        std::string text = language_tests::RandomRules(seed).puzzle_text();
        if (precept::detail::rules_of(precept::Game::parse(text)).board.width > 5) return std::nullopt;
        if (seed % 4 != 0) text = with_goal(text);
        const precept::Game game = precept::Game::parse(text);
        const Survey found = survey(precept::detail::rules_of(game));
        if (!found.is_whole && found.shortest_win == no_plan) return std::nullopt;
        return SolvedGame{text, game, found.shortest_win};
    } catch (const precept::RulesError&) {
        return std::nullopt;
    }
}

}  // namespace

// The searches that play the game itself are left out, so that only the ground task can give the answer.
TEST_CASE("on random games for one, the ground task has the game's shortest win") {
    int wins = 0;
    int long_wins = 0;
    int losses = 0;
    for (std::uint64_t seed = 0; seed < 700; ++seed) {
        const std::optional<SolvedGame> solved = solved_game(seed);
        if (!solved || solved->game.start().outcome().finished()) continue;
        const precept::Position start = solved->game.start();
        const std::int64_t expected = solved->shortest_win;
        INFO("seed ", seed, "\n", solved->text);

        precept::detail::Budget budget({.threads = 1});
        planning::Account account(budget);
        std::unique_ptr<planning::TaskWriter> writer = planning::write_game(start, account);
        if (writer == nullptr) continue;
        planning::Portfolio portfolio(std::move(writer), {planning::Request::Aim::cheaper_plans}, {}, account);
        while (!portfolio.is_over()) portfolio.advance();
        REQUIRE(portfolio.is_proved());
        REQUIRE((portfolio.best() ? planning::count_of(planning::moves_of(start, portfolio)) : no_plan) == expected);
        ++(expected == no_plan ? losses : wins);
        long_wins += expected > 1 ? 1 : 0;
    }
    CHECK(wins > 20);
    CHECK(long_wins > 15);
    CHECK(losses > 20);
}
