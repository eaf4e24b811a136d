#include <precept/search.hpp>

#include <map>
#include <thread>

#include "messages.hpp"
#include "positions.hpp"

namespace balance_tests {
namespace {

using namespace precept;

std::map<std::uint64_t, std::string> games_of(const Game& game, std::uint64_t seed, int threads) {
    std::map<std::uint64_t, std::string> games;
    const auto keep = [&](std::uint64_t number, const Match& played, const std::vector<int>&) {
        games[number] = to_json(played);
    };
    play_series(Match(game), std::vector(game.players().size(), Entrant{20}), 4, {seed, 30, keep},
                {.threads = threads});
    return games;
}

TEST_CASE("with an effort, a seed gives the same games on any number of threads, and another seed others") {
    for (const char* name : {"connect4", "breakthrough", "ur", "trails", "leduc"}) {
        CAPTURE(name);
        const auto games = games_of(bundled_game(name), 1, 1);
        CHECK(games.size() == 4);
        CHECK(games == games_of(Game::open(name), 1, 3));
        CHECK(games != games_of(bundled_game(name), 2, 1));
    }
}

TEST_CASE("the computer plays every bundled game") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        const Game& game = bundled_game(name);
        CHECK(play_series(Match(game), std::vector(game.players().size(), Entrant{3}), 1, {.max_plies = 4}).games == 1);
    }
}

TEST_CASE("the computer beats a random player from either seat") {
    for (const Game& game : {Game::open("hex", {{"size", 5}}), bundled_game("connect4"), bundled_game("reversi")})
        CHECK(play_series(Match(game), {Entrant{100}, Entrant::named("random")}, 4).wins ==
              std::vector<std::uint64_t>{4, 0});
}

TEST_CASE("seats rotate, so a game that the first player always wins is shared evenly") {
    const Game game = Game::parse(
        "(define (game g) (:format 1) (:players a b c) (:predicates (done)) (:action go :effect (done)) (:end (done) "
        "(wins a)))");
    const Series series = play_series(Match(game), {Entrant{0}, Entrant{0}, Entrant{5}}, 7);
    CHECK(series.wins == std::vector<std::uint64_t>{3, 2, 2});
    CHECK(series.scores[0].mean == doctest::Approx(3.0 / 7));
    CHECK_INPUT_ERROR(play_series(Match(game), {Entrant{}}, 1),
                      "g has 3 players, so it needs as many entrants, and not 1");
}

TEST_CASE("an interval is Wilson's") {
    CHECK(Share::of(81, 263).low == doctest::Approx(0.2553).epsilon(1e-3));
    CHECK(Share::of(81, 263).high == doctest::Approx(0.3662).epsilon(1e-3));
    CHECK(Share::of(0, 20).low == 0);
    CHECK(Share::of(0, 20).high == doctest::Approx(0.1611).epsilon(1e-3));
}

TEST_CASE("an entrant's name is read or refused") {
    CHECK(Entrant::named("Computer:250").effort == 250);
    for (const char* bad :
         {"", "computer:", "computer:0", "computer:-1", "computer:5x", "computer:99999999999999999999", "person"})
        CHECK_INPUT_ERROR(Entrant::named(bad), "expected random, computer or computer:EFFORT");
}

TEST_CASE("a study finds that Hex favours the first player, and that tic-tac-toe is drawn") {
    const Study hex = study(Match(Game::open("hex", {{"size", 4}})), {.effort = 100, .games = 36});
    CHECK(hex.equals.seats[0].low > 0.5);
    CHECK(hex.draws.mean == 0);
    CHECK(hex.branching_by_ply[1] == 15);

    const Study drawn = study(Match(bundled_game("tictactoe")), {.effort = 1000, .games = 18});
    CHECK(drawn.stop == Stop::complete);
    CHECK(drawn.equals.games == 12);
    CHECK(drawn.skill_games == 3);
    CHECK(drawn.draws.mean == 1);
    CHECK(drawn.length == 9);
    CHECK(drawn.branching == 5);
    CHECK(drawn.endings.at(0).name == "the board is full");
    CHECK(drawn.cells.at(0).chosen == 12);
}

TEST_CASE("a study fits its effort to the cores, however many threads it is allowed") {
    const auto effort_on = [](int threads) {
        const Match nearly_over = match_after("tictactoe", "a1 b1 a2 b2 b3 a3 c2 c3");
        return study(nearly_over, {.games = 1}, {.threads = threads, .time = std::chrono::seconds(2)}).effort;
    };
    CHECK(effort_on(100'000) == effort_on(static_cast<int>(std::max(2U, std::thread::hardware_concurrency()))));
}

TEST_CASE("a study counts the actions that are turned down, and those that are never possible") {
    const Game game = Game::parse(R"((define (game g) (:format 1) (:players a b) (:predicates (won) (lost))
        (:action win :effect (won)) (:action resign :effect (lost)) (:action gloat :precondition (won))
        (:end (won) (wins opponent)) (:end (lost) (wins mover))))");
    const Study found = study(Match(game), {.effort = 10, .games = 60});
    std::string uses;
    for (const Study::Use& use : found.actions)
        uses += use.name + " " + std::to_string(use.chosen) + "/" + std::to_string(use.offered) + ", ";
    CHECK(uses == "win 40/40, resign 0/40, gloat 0/0, ");
    CHECK(found.openings.at(0).name == "win");
    CHECK(found.openings.at(1).seats[0].mean == 0);
    CHECK(found.cells.empty());
}

}  // namespace
}  // namespace balance_tests
