#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/players/players.hpp>

#include <doctest/doctest.h>

#include <map>
#include <set>
#include <unordered_set>

using namespace precept;

namespace {

/// So long that no answer below depends on the machine's speed.
const Limits unhurried = {.threads = 1, .time = std::chrono::hours(1)};

Position reached(const Game& game, std::string_view moves) {
    Match match(game);
    REQUIRE_FALSE(match.replay(moves));
    return match.position();
}

/// Plays `choose` in one seat against every sequence of replies, and returns how the games can end.
template <class Choose>
std::set<std::string> endings_against_all_replies(const Game& game, int seat, Choose choose) {
    std::set<std::string> endings;
    std::unordered_set<Position> seen;
    for (std::vector<Position> open = {game.start()}; !open.empty();) {
        const Position position = open.back();
        open.pop_back();
        if (!seen.insert(position).second) continue;
        if (position.outcome().finished())
            endings.insert(describe(game, position.outcome()));
        else if (position.turn() == seat)
            open.push_back(choose(position).apply());
        else
            for (const LegalMove& reply : position.legal_moves()) open.push_back(reply.apply());
    }
    return endings;
}

/// Three players take one or two from a pile. `result` says what happens to whoever is left with nothing to take.
Game pile_for_three(int pile, const std::string& result) {
    return Game::parse(R"pddl(
        (define (game pile) (:format 1)
          (:settings (size 5 (range 1 20)))
          (:players ann bob cy)
          (:types amount - (range 0 20) few - (range 1 2))
          (:functions (left) - amount)
          (:init (assign (left) size))
          (:action take :parameters (?n - few) :notation (?n) :precondition (<= ?n (left)) :effect (decrease (left) ?n))
          (:end (stuck) )pddl" +
                           result + "))",
                       {{"size", pile}});
}

}  // namespace

TEST_CASE("the computer never loses tic-tac-toe, from either seat, against any sequence of replies") {
    const Game game = Game::open("tictactoe");
    for (const std::uint64_t seed : {1, 2, 3}) {
        const auto computer = [&](const Position& position) { return advise(position, seed, unhurried).move; };
        CHECK(endings_against_all_replies(game, 0, computer) == std::set<std::string>{"draw", "x wins"});
        CHECK(endings_against_all_replies(game, 1, computer) == std::set<std::string>{"draw", "o wins"});
    }
}

TEST_CASE("a random player does lose it") {
    const auto random = [](const Position& position) { return random_move(position, 1); };
    CHECK(endings_against_all_replies(Game::open("tictactoe"), 1, random).contains("x wins"));
}

TEST_CASE("advice in a solved position comes with its verdict") {
    const Game game = Game::open("tictactoe");
    Match match(game);
    REQUIRE_FALSE(match.replay("a1 b1 a2 b2"));
    const Advice advice = advise(match.position(), 0, unhurried);
    CHECK(advice.move.name() == "a3");
    CHECK(describe(game, *advice.verdict) == "x wins in 1 ply");
    CHECK(describe(game, *advise(game.start(), 0, unhurried).verdict) == "draw");
}

TEST_CASE("the computer wins Frog in the 25 plies that it takes, cycles and all") {
    Match match(Game::open("frog"));
    while (!match.outcome().finished() && match.history().size() < 30)
        match.play(advise(match.position(), match.history().size(), unhurried).move);
    CHECK(describe(match) == "white wins");
    CHECK(match.history().size() == 25);
}

TEST_CASE("with no time at all the computer still moves, and takes a win in one") {
    const Limits none = {.time = std::chrono::seconds(0)};
    const Game chess = Game::open("chess");
    CHECK(advise(chess.start(), 0, none).move.from() == chess.start());
    CHECK_FALSE(advise(chess.start(), 0, none).verdict);
    CHECK(advise(chess.start(), 0, none).hurried);
    CHECK_FALSE(advise(reached(chess, "f3 e5 g4"), 0, {.time = std::chrono::seconds(10)}).hurried);
    CHECK(advise(reached(chess, "f3 e5 g4"), 0, none).move.name() == "d8h4");
}

TEST_CASE("a search that runs out of memory gives a move all the same") {
    const Position start = Game::open("hex", {{"size", 5}}).start();
    const Advice advice = advise(start, 0, {.threads = 1, .memory = 20'000, .time = std::chrono::hours(1)});
    CHECK(advice.move.from() == start);
    CHECK_FALSE(advice.verdict);
}

TEST_CASE("nobody can move in a finished game") {
    const Position won = reached(Game::open("tictactoe"), "a1 b1 a2 b2 a3");
    CHECK_THROWS_AS(advise(won), Refused);
    CHECK_THROWS_AS(random_move(won, 0), Refused);
}

TEST_CASE("random moves follow the seed, and are spread evenly") {
    const Position start = Game::open("tictactoe").start();
    CHECK(random_move(start, 7).name() == random_move(start, 7).name());
    std::map<std::string, int> counts;
    for (std::uint64_t seed = 0; seed < 900; ++seed) ++counts[random_move(start, seed).name()];
    CHECK(counts.size() == 9);
    for (const auto& [name, count] : counts) CHECK(std::abs(count - 100) < 40);
}

TEST_CASE("among three players each plays for themselves") {
    const auto first_move = [](const Game& game) { return advise(game.start(), 0, unhurried).move.name(); };
    // Taking one would let bob take the last.
    CHECK(first_move(pile_for_three(2, "(wins (next (next mover)))")) == "2");
    // If whoever takes the last loses instead, bob should be left to.
    CHECK(first_move(pile_for_three(2, "(loses (next (next mover)))")) == "1");
    // If the player after the stuck one wins, ann wins by leaving bob no choice; given one, he would win himself.
    CHECK(first_move(pile_for_three(3, "(wins (next mover))")) == "2");
}

TEST_CASE("more threads than the machine has cores do not starve the search of memory") {
    const Limits crowded = {.threads = 100'000, .memory = 8 << 20, .time = std::chrono::hours(1)};
    const Position start = pile_for_three(3, "(wins (next mover))").start();
    const Advice advice = advise(start, 0, crowded);
    CHECK(advice.move.name() == "2");
    CHECK_FALSE(advice.hurried);
}
