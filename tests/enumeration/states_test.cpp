#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/tables/key_packing.hpp>
#include <precept/engine/search/tables/key_table.hpp>
#include <precept/engine/search/trees/graph.hpp>

#include "enumeration/samples.hpp"

using namespace precept;

namespace {

/// The graph keeps positions whole in a standard container, so it shares nothing with the packed tables.
void check_against_graph(const Position& start, std::optional<int> depth) {
    States expected;
    for (const Graph::Node& node : graph_of(start, {depth}).nodes) {
        expected.plies.resize(node.ply + 1);
        ++expected.plies.back();
        expected.moves += node.edges.size();
        expected.finished += node.position.outcome().finished() ? 1 : 0;
    }
    const States states = count_states(start, {.depth = depth});
    CHECK(states.stop == Stop::complete);
    CHECK(states.plies == expected.plies);
    CHECK(states.moves == expected.moves);
    CHECK(states.finished == expected.finished);
}

int bits_of(const std::string& game) { return count_states(start_of(game), {.depth = 0}).bits; }

}  // namespace

TEST_CASE("states gives the known counts on one thread and on two") {
    for (const Limits& limits : {one_thread, two_threads}) {
        const States small = count_states(start_of("tictactoe"), {}, limits);
        CHECK(small.plies == Counts{1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78});
        CHECK(small.moves == 16'167);
        CHECK(small.finished == 958);
        const States large = count_states(start_of("connect4", {{"width", 4}, {"height", 4}}), {}, limits);
        CHECK(large.positions == 161'029);
        CHECK(large.finished == 26'740);
    }
    CHECK(count_states(start_of("frog", {{"width", 12}, {"height", 12}})).positions == 20'736);
}

TEST_CASE("states agrees with the graph on every bundled game and on random rules") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        check_against_graph(start_of(name), start_of(name).legal_moves().size() > 30 ? 1 : 2);
    }
    for_random_games(25, [](const Position& start) { check_against_graph(start, 2); });
}

TEST_CASE("a position takes only the bits that its rules need") {
    CHECK(bits_of("pegs") == 33);                    // no holes, and one player needs no turn
    CHECK(bits_of("connect4") == 2 * 42 + 1);        // no padding
    CHECK(bits_of("frog") == 2 * 64 + 1);            // three planes that exclude each other
    CHECK(bits_of("nim") == 4 * 3 + 1);              // numbers to their range
    CHECK(bits_of("chess") == 4 * 64 + 64 + 4 + 1);  // castling rights are never added
}

TEST_CASE("counts stay exact when play breaks the legend") {
    const Position start = stacking_game();
    CHECK(count_states(start, {.depth = 2}).bits == 2 * 4 + 1);
    CHECK(count_states(start).bits == 3 * 4 + 1);
    CHECK(count_states(start).positions == 4 * 4 * 4 * 4);
    check_against_graph(start, {});
    check_against_graph(match_after(start.game(), "ra1 ga1 ba1").position(), {});
}

TEST_CASE("a table tells apart keys whose hashes are equal") {
    detail::Budget budget({});
    detail::KeyTable table({.bits = 70, .payload_bytes = 1}, budget);
    table.make_room(40);
    for (detail::Word high = 0; high < 40; ++high) {
        const detail::Word key[] = {1, high};
        CHECK(table.find(key, 7) == detail::KeyTable::absent);
        const auto [slot, is_new] = table.insert(key, 7);
        CHECK(is_new);
        *table.payload(slot) = 0xff;
        CHECK(table.insert(key, 7) == std::pair(slot, false));
    }
}

TEST_CASE("states that runs out of memory reports the whole plies, and apart from them the rest") {
    const States some = count_states(start_of("connect4"), {}, {.memory = 4 << 20});
    CHECK(some.stop == Stop::memory);
    REQUIRE(some.plies.size() > 3);
    const States whole = count_states(start_of("connect4"), {.depth = static_cast<int>(some.plies.size()) - 1});
    CHECK(some.plies == whole.plies);
    CHECK(some.positions == whole.positions);
    CHECK(some.moves == whole.moves);
    CHECK(whole.partial_ply == 0);
    CHECK(some.partial_ply > 0);
    CHECK(some.partial_ply <=
          count_states(start_of("connect4"), {.depth = static_cast<int>(some.plies.size())}).plies.back());
    CHECK(count_states(start_of("connect4"), {}, {.memory = 1}).stop == Stop::memory);
}

TEST_CASE("a long thin game is listed") { CHECK(count_states(counter_game(20'000, true)).plies.size() == 20'001); }

TEST_CASE("a large listing that forgets old plies, and counts images together, has the known totals") {
    const States states =
        count_states(start_of("connect4", {{"width", 5}, {"height", 4}}), {}, {.threads = 2, .memory = 24 << 20});
    CHECK(states.stop == Stop::complete);
    CHECK(states.positions == 3'945'711);
}

TEST_CASE("a listing starts again if a count that seemed to tell the ply does not") {
    // Each move adds a mark, until the board is nearly full. Then one move, which random games miss, takes one away.
    const Position start = start_of_rules(R"((define (game filling) (:players p) (:board 6 3)
      (:predicates (mark ?c - cell))
      (:action put :parameters (?c - cell) :notation (?c) :precondition (not (mark ?c)) :effect (mark ?c))
      (:action undo :precondition (forall (?c - cell) (= (if (mark ?c) 1 0) (if (< (file ?c) 5) 1 0)))
        :effect (not (mark a1)))))");
    const States states = count_states(start);
    CHECK(states.positions == 1 << 18);
    CHECK(states.moves == (18 << 17) + 1);
    CHECK(states.plies.size() == 19);
}
