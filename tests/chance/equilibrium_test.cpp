#include <precept/search.hpp>

#include "positions.hpp"

namespace equilibrium_tests {
namespace {

using namespace precept;
using Counts = std::vector<std::uint64_t>;

doctest::Approx near(double value, double within = 2e-6) { return doctest::Approx(value).epsilon(within); }

TEST_CASE("the bundled games have their known information sets, and known gains against uniform play") {
    const std::tuple<Game, Counts, double, double> known[] = {
        {Game::open("kuhn"), {6, 6}, 0.916667, 0.125},
        {Game::open("kuhn", {{"players", 3}}), {16, 16, 16}, 2.0625, 0.234375},
        {Game::open("leduc"), {144, 144}, 4.747222, -0.078125},
        {Game::open("goofspiel"), {81, 81}, 1.416667, 0},
        {Game::open("rps"), {1, 1}, 0, 0}};
    for (const auto& [game, sets, gain, payoff] : known) {
        const Exploitation found = exploit(Strategy(game));
        CHECK(count_information_sets(game).by_player == sets);
        CHECK(found.nash_conv == near(gain));
        CHECK(found.payoffs.at(0) == near(payoff));
    }
}

TEST_CASE("an equilibrium has the game's known value, and survives being saved") {
    const std::map<std::string, double> values = {
        {"kuhn", -1.0 / 18}, {"leduc", -0.085606}, {"monty-hall", 1.0 / 3}, {"goofspiel", 0}};
    for (const auto& [name, value] : values) {
        const Game& game = bundled_game(name);
        const Equilibrium found = equilibrium(game, {.accuracy = 1e-3});
        CHECK(found.stop == Stop::complete);
        CHECK(found.exploitability <= 1e-3);
        CHECK(std::abs(found.value - value) <= 2e-3);
        const Exploitation again = exploit(strategy_from_json(game, to_json(found.strategy.value_or(Strategy(game)))));
        CHECK(again.nash_conv == near(found.exploitability * static_cast<double>(game.players().size())));
        CHECK(again.payoffs.at(0) == near(found.value));
    }
}

TEST_CASE("in Kuhn poker a bet is always called with the best card, never with the worst, and else one time in three") {
    const Game& game = bundled_game("kuhn");
    const Strategy strategy = equilibrium(game).strategy.value_or(Strategy(game));
    const auto calling = [&](const char* moves) { return strategy.odds(View(match_after(game, moves), 1)).at(0); };
    CHECK(calling("1 3 bet") == near(1, 0.01));
    CHECK(calling("2 1 bet") == near(0, 0.01));
    CHECK(calling("1 2 bet") == near(1.0 / 3, 0.01));
    CHECK(calling("1 2 bet") == calling("3 2 bet"));
    CHECK(strategy.choose(View(match_after(game, "1 3 bet"), 1), 5) == "call");
    CHECK_INPUT_ERROR(strategy.odds(View(match_after("rps", ""), 0)), "other rules");
}

TEST_CASE("a game with no such answer is refused with the reason") {
    CHECK_INPUT_ERROR(equilibrium(Game::open("kuhn", {{"players", 3}})), "only a game of one or two");
    CHECK_INPUT_ERROR(equilibrium(Game::parse("(define (game g) (:players a b) (:end (and) (pays (?p - player) 1)))")),
                      "do not sum to zero");
    CHECK_INPUT_ERROR(exploit(Strategy(Game::parse("(define (game g) (:action wait))"))), "can go on for ever");
    CHECK_INPUT_ERROR(solve(bundled_game("rps").start()), "has secrets");
    CHECK_INPUT_ERROR(expectation(bundled_game("kuhn").start()), "has secrets");
    const Equilibrium stopped = equilibrium(bundled_game("liars-dice"), {}, {.memory = 1 << 20});
    CHECK(stopped.stop == Stop::memory);
    CHECK_FALSE(stopped.strategy);
}

TEST_CASE("a strategy that is written by hand is read, or refused at the place of its fault") {
    const auto read = [](const std::string& first, const std::string& second = R"(["rock"])") {
        return strategy_from_json(bundled_game("rps"), R"({"format": 1, "game": "rps", "strategy": [
{"example": [], "odds": )" + first + R"(},
{"example": )" + second + R"(, "odds": {"rock": 0.333, "paper": 0.333, "scissors": 0.334}}]})");
    };
    CHECK(exploit(read(R"({"rock": 1})")).best_responses.at(1) == near(1));
    CHECK_INPUT_ERROR(read(R"({"rock": 0.5})"), "2:25: these probabilities add up to 0.5");
    CHECK_INPUT_ERROR(read(R"({"rcok": 1})"), "'rcok' is not a legal move here");
    CHECK_INPUT_ERROR(read(R"({"rock": 2, "paper": -1})"), "a probability");
    CHECK_INPUT_ERROR(read(R"({"rock": "1"})"), "a probability");
    CHECK_INPUT_ERROR(read(R"({"rock": 1})", R"(["stone"])"), "3:14: 'stone' is not a legal move here");
    CHECK_INPUT_ERROR(read(R"({"rock": 1})", "[]"), "cannot tell this from an earlier example");
    CHECK_INPUT_ERROR(read(R"({"rock": 1})", R"(["rock", "rock"])"), "no player is to move");

    const std::string empty = R"({"format": 1, "game": "kuhn", "strategy": []})";
    CHECK_INPUT_ERROR(exploit(strategy_from_json(bundled_game("kuhn"), empty)), "does not say what first does");
    CHECK_INPUT_ERROR(strategy_from_json(bundled_game("leduc"), empty), "is for 'kuhn', not leduc");
    CHECK_INPUT_ERROR(strategy_from_json(Game::open("kuhn", {{"players", 3}}), empty), "is for players 2, not 3");
}

TEST_CASE("a file that is no strategy, or one of a later format, is refused as such") {
    const Game& game = bundled_game("rps");
    CHECK_INPUT_ERROR(strategy_from_json(game, R"({"format": 2, "game": "rps", "sets": []})"),
                      "1:12: this strategy is in a later format");
    CHECK_INPUT_ERROR(strategy_from_json(game, to_json(Match(game))), "the key 'strategy' is missing");
    CHECK_INPUT_ERROR(strategy_from_json(game, "[]"), "expected an object that holds a strategy, not a list");
}

}  // namespace
}  // namespace equilibrium_tests
