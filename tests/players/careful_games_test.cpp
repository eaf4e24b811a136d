#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/learning/survey.hpp>
#include <precept/engine/search/walks/careful_games.hpp>

#include <doctest/doctest.h>

namespace {

bool rewards_care(const precept::Game& game) {
    using namespace precept::detail;
    return Survey(rules_of(game), compiled_of(game), *compiled_of(game).machine()).rewards_care;
}

}  // namespace

TEST_CASE("careful games are played where threats are common and the order of moves is not free") {
    CHECK(rewards_care(precept::Game::open("connect4")));
    CHECK_FALSE(rewards_care(precept::Game::open("mnk", {{"width", 6}, {"height", 5}, {"k", 4}})));
    CHECK_FALSE(rewards_care(precept::Game::open("reversi")));
    CHECK_FALSE(rewards_care(precept::Game::open("pig")));
}

TEST_CASE("a careful game takes a win, and blocks a threat") {
    const precept::Game game = precept::Game::open("connect4");
    precept::detail::CarefulGames games(precept::detail::rules_of(game), precept::detail::compiled_of(game));
    const auto after = [&](const char* moves, int plies, std::uint64_t seed) {
        precept::Match match(game);
        REQUIRE_FALSE(match.replay(moves));
        const auto words = precept::detail::words_of(match.position());
        std::vector<precept::detail::Word> position(words.begin(), words.end());
        REQUIRE(games.play(position, plies, seed));
        return position;
    };
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CHECK(after("1 2 1 2 1 2", 10, seed) == after("1 2 1 2 1 2 1", 0, seed));
        CHECK(after("1 2 1 2 1", 1, seed) == after("1 2 1 2 1 1", 0, seed));
    }
}
