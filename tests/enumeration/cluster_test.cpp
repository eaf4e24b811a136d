#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/engine/search/walks/playouts.hpp>

#include "enumeration/ranks.hpp"

using namespace precept;

TEST_CASE("ranks give the walks that one process gives") {
    const Position frog = start_of("frog");
    const Position tictactoe = start_of("tictactoe");
    const auto walk = [&](const Limits& limits, Cluster& cluster) {
        const Playouts games = playouts(tictactoe, 20'000, {.seed = 3}, limits, cluster);
        return Counts{perft(frog, 0, {}, limits, cluster).leaves,
                      perft(frog, 13, {}, limits, cluster).leaves,
                      perft(frog, 9, {.divide = true}, limits, cluster).divide.at("a1b1"),
                      games.games,
                      games.plies,
                      games.wins[1]};
    };
    const Counts expected = walk(one_thread, Cluster::alone());
    for (const int ranks : {2, 3}) CHECK(on_ranks(ranks, walk) == std::vector(ranks, expected));
}

TEST_CASE("ranks give the states that one process gives") {
    for (const Position& start :
         {start_of("connect4", {{"width", 4}, {"height", 4}}), start_of("frog"), stacking_game()}) {
        const auto list = [&](const Limits& limits, Cluster& cluster) {
            States states = count_states(start, {.symmetry = start.game().name() == "frog"}, limits, cluster);
            states.plies.insert(states.plies.end(), {states.moves, states.finished});
            return states.plies;
        };
        const Counts expected = list(one_thread, Cluster::alone());
        for (const int ranks : {2, 3}) CHECK(on_ranks(ranks, list) == std::vector(ranks, expected));
    }
}

TEST_CASE("one rank's limit stops them all") {
    const Position start = start_of("connect4");
    for (const std::size_t memory : {1, 3 << 20}) {
        const auto list = [&](Limits limits, Cluster& cluster) {
            if (cluster.rank() == 1) limits.memory = memory;
            return count_states(start, {}, limits, cluster).stop;
        };
        CHECK(on_ranks(3, list) == std::vector(3, Stop::memory));
    }
}
