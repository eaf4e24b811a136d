// Every legal whole move is equally likely in a random game.
#include <precept/engine/search/walks/playouts.hpp>

#include "circuits.hpp"
#include "machines.hpp"
#include "positions.hpp"

namespace random_games_tests {
namespace {

using namespace precept;
using circuits::for_each_vector_width;
using detail::Budget;
using detail::Compiled;
using detail::playout_ply_limit;
using detail::rules_of;
using detail::Tally;

Tally tally_of(const Game& game, Backend backend, int count) {
    const Compiled compiled(rules_of(game), backend);
    Tally tally;
    tally.wins.resize(game.players().size());
    tally.losses.resize(game.players().size());
    Budget budget({});
    compiled.machine()->playouts(rules_of(game).start.data, {1, count}, budget, tally);
    return tally;
}

TEST_CASE("random games are uniform, and the same on every backend") {
    // Under uniform play X wins 737 games of tic-tac-toe in 1,260, and 160 are drawn.
    constexpr int games = 50'000;
    const Game tictactoe = Game::open("tictactoe");
    const Tally tally = tally_of(tictactoe, Backend::assembler, games);
    CHECK(tally.games == games);
    CHECK(tally.wins[0] / double{games} == doctest::Approx(737.0 / 1260).epsilon(0.006));
    CHECK(tally.draws / double{games} == doctest::Approx(160.0 / 1260).epsilon(0.006));
    for (const char* name : {"frog", "draughts", "reversi"}) {
        const Game game = Game::open(name);
        const Tally best = tally_of(game, Backend::assembler, 30);
        for_each_vector_width([&] { CHECK(tally_of(game, Backend::interpreter, 30).plies == best.plies); });
    }
}

TEST_CASE("random games choose among whole moves, not among first steps") {
    // One move loses at once; the other action leads to three whole moves, which all win.
    const Game game = Game::parse(R"((define (game fork) (:players one) (:types way - (range 1 3))
        (:predicates (won) (lost))
        (:action lose :effect (lost))
        (:action begin :effect (then (finish)))
        (:step finish :parameters (?w - way) :notation (?w) :effect (won))
        (:end (won) (wins one)) (:end (lost) (loses one))))");
    CHECK(tally_of(game, Backend::assembler, 20'000).wins[0] / 20'000.0 == doctest::Approx(0.75).epsilon(0.008));
}

TEST_CASE("a game that never ends is cut off") {
    const Tally tally =
        tally_of(Game::parse("(define (game idle) (:players one two) (:action wait))"), Backend::assembler, 5);
    CHECK(tally.unfinished == 5);
    CHECK(tally.plies == 5 * playout_ply_limit);
}

TEST_CASE("a drawn move that fails its :leaves is not played, and the others stay equally likely") {
    // Saying 1 to 3 leaves no reply, which is forbidden. Of the rest, 4 wins for the first player and 5 to 7 lose.
    const Game game = Game::parse(R"((define (game g) (:players a b) (:types n - (range 0 7))
        (:functions (said) - n) (:predicates (answered))
        (:action say :parameters (?n - n) :notation (?n) :precondition (and (= (said) 0) (> ?n 0))
          :effect (assign (said) ?n) :leaves (not (stuck)))
        (:action answer :precondition (> (said) 3) :effect (answered))
        (:end (and (answered) (= (said) 4)) (wins a)) (:end (answered) (wins b))))");
    const Playouts games = playouts(game.start(), 40'000);
    CHECK(games.plies == 80'000);
    CHECK(games.wins[0] / 40'000.0 == doctest::Approx(0.25).epsilon(0.01));
    CHECK(game.fallbacks() == 0);
}

TEST_CASE("a random move is one of the best, and routes to one position count once") {
    // Two steps of 1 to 3 reach the sums 2 to 6, by 1, 2, 3, 2 and 1 routes. The best are the even ones: 2, 4 and 6.
    // The lone `jump` reaches 4 too, and is another move.
    const auto share_of_fours = [](const std::string& routes) {
        const Game game = Game::parse(R"((define (game g) (:players a b) (:functions (total) - (range 0 6))
            (:action go )" + routes + R"( :effect (then (add 1)))
            (:action jump :effect (assign (total) 4))
            (:step add :parameters (?turn - (range 1 2) ?n - (range 1 3)) :notation ("+" ?n)
              :effect (and (increase (total) ?n) (then (add (+ ?turn 1)))))
            (:best even (- (mod (total) 2)) "the sum must be even")
            (:end (= (total) 4) (wins a)) (:end (> (total) 0) (wins b))))");
        const Playouts games = playouts(game.start(), 60'000);
        CHECK(game.fallbacks() == 0);
        return static_cast<double>(games.wins[0]) / 60'000;
    };
    CHECK(share_of_fours(":routes merged") == doctest::Approx(2.0 / 4).epsilon(0.005));
    CHECK(share_of_fours("") == doctest::Approx(4.0 / 6).epsilon(0.005));
}

TEST_CASE("random moves are uniform over whole moves in the bundled games") {
    const std::pair<const char*, const char*> samples[] = {{"amazons", "d1-d7/g7"},
                                                           {"chess", "e4 e5 Nf3 d6 Bb5+"},
                                                           {"go", "b1 c1 a2 d2 b3 c3 j9 b2 c2"},
                                                           {"morris", "a1 b2 d1 d2"},
                                                           {"international-draughts", "32-28"},
                                                           {"pentago", "a1/b2cw"},
                                                           {"quoridor", "a1h e8 c1h"},
                                                           {"draughts", "11-15"},
                                                           {"kalah", "c1"},
                                                           {"ur", ""},
                                                           {"backgammon", ""},
                                                           {"twenty48", "a1:2"},
                                                           {"twenty48", "a1:2 a3:2"},
                                                           {"trails", ""},
                                                           {"shogi", "7g7f 3c3d 7f7e 3d3e 7e7d 7c7d 2g2f 3e3f 3g3f"}};
    for (const auto& sample : samples) {
        INFO(std::string(sample.first));
        const Position position = position_after(sample.first, sample.second);
        detail::SlowRecord record;
        const detail::Executable executable(detail::rules_of(position.game()),
                                            {fastest_backend(), std::numeric_limits<int>::max()}, record);
        CHECK(check_random_moves(executable, detail::words_of(position).data()) > 0);
    }
}

}  // namespace
}  // namespace random_games_tests
