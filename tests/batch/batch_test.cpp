#include <precept/batch.hpp>

#include <algorithm>
#include <array>
#include <numeric>

#include "allocations.hpp"
#include "positions.hpp"

namespace batch_tests {
namespace {

using namespace precept;
using Names = std::vector<std::string>;
using Bytes = std::vector<std::uint8_t>;

void play(Batch& batch, const Names& names) {
    for (const std::string& name : names) batch.step(std::vector(batch.size(), batch.actions().number(name)));
}

/// The first game's plane of a feature.
Bytes plane_of(const Batch& batch, const std::string& feature) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(batch.features(), feature) - batch.features().begin());
    REQUIRE_MESSAGE(index < batch.features().size(), feature);
    const std::size_t cells = batch.observation_size() / batch.features().size();
    const auto plane = batch.observations().subspan(index * cells, cells);
    return {plane.begin(), plane.end()};
}

Bytes observation_of(Batch& batch, const Position& position, int player) {
    Bytes bytes(batch.observation_size());
    batch.observe(position, player, bytes);
    return bytes;
}

TEST_CASE("random games are played a thousand at a time") {
    Batch batch(Game::open("connect4"), 1024, {.seed = 7});
    double first_players_winnings = 0;
    for (int step = 0; step < 100; ++step) {
        batch.step(batch.random_actions());
        for (std::size_t game = 0; game < batch.size(); ++game)
            if (batch.done()[game]) first_players_winnings += batch.payoffs()[2 * game];
    }
    CHECK(first_players_winnings > 0);
}

TEST_CASE("the numbers of actions are few, and do not change") {
    const Actions columns(bundled_game("connect4"));
    CHECK(columns.size() == 7);
    CHECK(columns.name(0) == "1");
    CHECK(columns.number("7") == 6);
    const Actions chess(bundled_game("chess"));
    CHECK(chess.size() == 1968);
    CHECK(chess.name(chess.number("e7e8q")) == "e7e8q");
    CHECK_INPUT_ERROR(chess.number("a1h3"), "chess has no action 'a1h3'");
    CHECK_INPUT_ERROR(columns.name(7), "its actions are 0 to 6");
    CHECK_INPUT_ERROR(columns.numbers(bundled_game("chess").start()), "no position of connect4");
}

TEST_CASE("an observation has the mover's pieces first, and the first rank first") {
    Batch batch(bundled_game("tictactoe"), 2);
    play(batch, {"a1", "c2", "b3"});
    CHECK(batch.observation_shape() == std::vector<std::size_t>{3, 3, 3});
    CHECK(batch.features() == Names{"(mark me ?c)", "(mark me+1 ?c)", "seat"});
    CHECK(plane_of(batch, "(mark me ?c)") == Bytes{0, 0, 0, 0, 0, 1, 0, 0, 0});
    CHECK(plane_of(batch, "(mark me+1 ?c)") == Bytes{1, 0, 0, 0, 0, 0, 0, 1, 0});
    CHECK(plane_of(batch, "seat") == Bytes(9, 1));
    CHECK(std::ranges::equal(batch.observations().last(27), observation_of(batch, batch.position(1), 1)));
}

TEST_CASE("a number is its distance from the least that it can be, in as many bytes as it needs") {
    const Batch batch(Game::parse(R"((define (game g) (:players a b) (:board 3 1 :where (not (= ?c a1)))
        (:functions (height ?c - cell) - (range -2 2) (purse ?p - player) - (range 0 1000) (leader) - player)
        (:init (forall (?c - cell) (assign (height ?c) (- (file ?c) 3))) (= (purse a) 515) (= (purse b) 0) (= (leader) a)
               (turn b))
        (:action wait)))"),
                      1);
    CHECK(plane_of(batch, "(height ?c)") == Bytes{0, 1, 2});
    CHECK(plane_of(batch, "(purse me+1)") == Bytes(3, 3));
    CHECK(plane_of(batch, "(purse me+1) byte 1") == Bytes(3, 2));
    CHECK(plane_of(batch, "(leader)") == Bytes(3, 1));
}

TEST_CASE("an observation holds nothing that is hidden, and says what is") {
    Batch batch(bundled_game("kuhn"), 1);
    CHECK(batch.observation_shape().size() == 1);
    CHECK(plane_of(batch, "sees (card me)") == Bytes{1});
    CHECK(plane_of(batch, "sees (card me+1)") == Bytes{0});
    const auto seen_after = [&](const char* deal) { return observation_of(batch, position_after("kuhn", deal), 0); };
    CHECK(seen_after("1 2") == seen_after("1 3"));
    CHECK(seen_after("1 2") != seen_after("3 2"));
}

TEST_CASE("within a move in steps, an observation shows the move so far") {
    Batch batch(bundled_game("amazons"), 1);
    const Bytes before(batch.observations().begin(), batch.observations().end());
    play(batch, {"d1-d7"});
    CHECK(batch.position(0) == batch.game().start());
    CHECK(plane_of(batch, "actions so far")[0] == 1);
    CHECK(plane_of(batch, "cells of the last action")[63] == 1);
    CHECK(plane_of(batch, batch.features()[0])[63] == 1);
    CHECK(before[63] == 0);
}

TEST_CASE("an illegal action names its game and changes nothing") {
    for (const char* name : {"tictactoe", "chess"}) {
        Batch batch(bundled_game(name), 3);
        const Batch untouched(bundled_game(name), 3);
        std::vector<std::int32_t> actions(3, batch.random_actions()[0]);
        for (const int wrong : {-1, batch.actions().size()}) {
            actions[2] = wrong;
            CHECK_THROWS_WITH_AS(batch.step(actions), doctest::Contains("game 2 of the batch"), IllegalAction);
        }
        CHECK(std::ranges::equal(batch.observations(), untouched.observations()));
        CHECK(batch.position(0) == batch.game().start());
        CHECK_INPUT_ERROR(batch.step(std::span(actions).first(2)), "takes 3 actions");
    }
    Batch batch(bundled_game("tictactoe"), 1);
    CHECK_INPUT_ERROR(play(batch, {"b2", "b2"}),
                      "action 4, 'b2', is not legal in this position of tictactoe: b2 is taken");
    CHECK_INPUT_ERROR(Batch(bundled_game("tictactoe"), 0), "a batch has from 1");
    CHECK_INPUT_ERROR(Batch(position_after("tictactoe", "1 4 2 5 3"), 1), "the game is over");
}

TEST_CASE("a game that goes on too long is cut off") {
    Batch batch(bundled_game("frog"), 1, {.max_plies = 2});
    play(batch, {"a1a2"});
    CHECK_INPUT_ERROR(batch.final_position(0), "did not end game 0");
    play(batch, {"h8h7"});
    CHECK(batch.done()[0]);
    CHECK(batch.truncated()[0]);
    CHECK(batch.final_position(0) == position_after("frog", "a1a2 h8h7"));
    CHECK(batch.position(0) == batch.game().start());
}

TEST_CASE("some games can move or start again while the others wait") {
    for (const char* name : {"connect4", "chess"}) {
        Batch batch(bundled_game(name), 2);
        batch.step(std::array{-1, batch.random_actions()[1]}, std::array{false, true});
        CHECK(std::ranges::equal(batch.turn(), std::array{0, 1}));
        batch.step(batch.random_actions(), std::array{true, false});
        batch.restart(std::array{false, true});
        CHECK(std::ranges::equal(batch.turn(), std::array{1, 0}));
    }
}

TEST_CASE("chance follows its odds, and a seed repeats it") {
    Batch batch(bundled_game("pig"), 6000, {.seed = 3});
    play(batch, {"roll"});
    const std::vector<std::int32_t> turns(batch.turn().begin(), batch.turn().end());
    CHECK(std::accumulate(turns.begin(), turns.end(), 0) == doctest::Approx(1000).epsilon(0.1));
    batch.reset(3);
    play(batch, {"roll"});
    CHECK(std::ranges::equal(batch.turn(), turns));
}

TEST_CASE("a batch writes to the caller's buffers") {
    Batch batch(bundled_game("connect4"), 2);
    std::array<bool, 14> legal = {};
    std::array<std::int32_t, 2> turn = {};
    batch.write_to({.legal = legal, .turn = turn});
    CHECK(std::ranges::count(legal, true) == 14);
    play(batch, {"1", "1", "1", "1", "1", "1", "2"});
    CHECK(std::ranges::count(legal, true) == 12);
    CHECK(turn == std::array{1, 1});
    CHECK_INPUT_ERROR(batch.write_to({.legal = std::span(legal).first(7)}), "must hold 14 items, not 7");
}

// Lists grow to the most that they have had to hold, so the same games are played twice.
TEST_CASE("a step allocates nothing") {
    for (const std::string& name : Game::bundled()) {
        Batch batch(bundled_game(name), 8);
        std::size_t before = 0;
        for (int round = 0; round < 2; ++round) {
            batch.reset(1);
            before = allocations;
            for (int step = 0; step < 60; ++step) batch.step(batch.random_actions());
        }
        const std::size_t made = allocations - before;
        CHECK_MESSAGE(made == 0, name);
    }
}

}  // namespace
}  // namespace batch_tests
