#include <precept/engine/search/balance/study.hpp>

#include <doctest/doctest.h>

TEST_CASE("several threads search together, by either method") {
    for (const char* name : {"hex", "breakthrough"}) {
        const precept::Match match(precept::Game::open(name));
        const precept::Limits limits = {.threads = 3, .time = std::chrono::milliseconds(500)};
        CHECK(precept::Computer(match.game()).advise(match, {}, limits).move.from() == match.position());
    }
}

TEST_CASE("several threads play a study's games with one computer's knowledge") {
    const precept::Match match(precept::Game::open("reversi", {{"size", 4}}));
    CHECK(precept::study(match, {.effort = 10, .games = 6}, {.threads = 3}).games == 6);
}
