#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/engine/search/walks/playouts.hpp>

#include <limits>

#include "enumeration/samples.hpp"

using namespace precept;

TEST_CASE("perft gives the known counts on one thread and on two") {
    for (const Limits& limits : {one_thread, two_threads}) {
        CHECK(perft(start_of("tictactoe"), 0, {}, limits).leaves == 1);
        CHECK(perft(start_of("tictactoe"), 9, {}, limits).leaves == 127'872);
        CHECK(perft(start_of("frog"), 13, {}, limits).leaves == 1'715'924);
    }
}

TEST_CASE("perft divides by first move") {
    const Perft divided = perft(position_after("tictactoe", "a1 b1 a2 b2"), 2, {.divide = true});
    CHECK(divided.leaves == 16);
    CHECK(divided.divide == decltype(divided.divide){{"a3", 0}, {"b3", 4}, {"c1", 4}, {"c2", 4}, {"c3", 4}});
}

TEST_CASE("perft is safe at any depth") {
    constexpr int deepest = std::numeric_limits<int>::max();
    for (const Limits& limits : {one_thread, two_threads}) {
        CHECK(perft(position_after("tictactoe", "b2 a1"), deepest, {}, limits).leaves == 0);
        CHECK(perft(counter_game(10, true), 30'000, {}, limits).leaves == 1);
    }
    CHECK(perft(start_of("frog"), deepest, {}, {.memory = 8 << 20}).stop == Stop::memory);
    CHECK_INPUT_ERROR(perft(start_of("frog"), -1), "negative");
}

TEST_CASE("a walk stops at its time limit, and when cancelled") {
    const Limits brief = {.time = std::chrono::milliseconds(20)};
    CHECK(perft(start_of("frog"), 30, {}, brief).stop == Stop::time);
    CHECK(perft(start_of("frog"), 40, {.divide = true}, brief).divide.empty());

    std::atomic<bool> cancel = false;
    const Limits listened_to = {.cancel = &cancel, .progress = [&](std::string_view) { cancel = true; }};
    const Playouts some = playouts(start_of("tictactoe"), ~std::uint64_t{0}, {}, listened_to);
    CHECK(some.stop == Stop::cancelled);
    CHECK(some.games > 0);
    CHECK(some.games == some.wins[0] + some.wins[1] + some.draws);
}

TEST_CASE("a perft that is stopped reports the leaves that it has counted") {
    const Position start = start_of("chess");
    REQUIRE(perft(start, 3).leaves == 8902);  // so that no time goes on compiling the rules
    for (const int threads : {1, 2}) {
        const Perft some = perft(start, 12, {}, {.threads = threads, .time = std::chrono::milliseconds(500)});
        CHECK(some.stop == Stop::time);
        CHECK(some.leaves > 0);
    }
}

TEST_CASE("slow playouts stop within their only chunk, and say so") {
    const Playouts some = playouts(start_of("amazons"), 1000, {}, {.time = std::chrono::milliseconds(1)});
    CHECK(some.stop == Stop::time);
    CHECK(some.games < 1000);
}

TEST_CASE("playouts depend on the seed and not on the threads") {
    const Playouts alone = playouts(start_of("tictactoe"), 30'001, {.seed = 5}, one_thread);
    const Playouts shared = playouts(start_of("tictactoe"), 30'001, {.seed = 5}, two_threads);
    CHECK(alone.games == 30'001);
    CHECK(alone.plies == shared.plies);
    CHECK(alone.wins == shared.wins);
    CHECK(alone.plies != playouts(start_of("tictactoe"), 30'001, {.seed = 6}).plies);
    CHECK(static_cast<double>(alone.wins[0]) / 30'001 == doctest::Approx(737.0 / 1260).epsilon(0.01));
}

TEST_CASE("playouts cut off an endless game") {
    const Playouts endless = playouts(counter_game(10, true), 3);
    CHECK(endless.unfinished == 3);
    CHECK(endless.plies == 3000);
    CHECK(playouts(start_of("frog"), 0).games == 0);
}

TEST_CASE("a crew does each task once, and passes on a task's error") {
    detail::Budget budget(two_threads);
    detail::Crew crew(bundled_game("frog"), budget);
    std::vector<int> done(10'000);
    crew.share(done.size(), [&](detail::Worker&, std::uint64_t n) { ++done[n]; });
    CHECK(done == std::vector<int>(10'000, 1));
    const auto fail_late = [](detail::Worker&, std::uint64_t n) {
        if (n == 5000) throw RulesError("broken");
    };
    CHECK_INPUT_ERROR(crew.share(done.size(), fail_late), "broken");
}
