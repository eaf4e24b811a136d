#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/players/players.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace precept;

namespace {

Decision<LegalMove> pointed(const std::string& game, std::string_view moves, const std::vector<std::string>& cells) {
    Match match(Game::open(game));
    REQUIRE_FALSE(match.replay(moves));
    return check_cells(match.position(), cells);
}

}  // namespace

TEST_CASE("in every bundled game, a move's cells point at that move") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        Position position = Game::open(name).start();
        for (std::uint64_t ply = 0; ply < 20 && !position.outcome().finished(); ++ply) {
            const LegalMove move = random_move(position, ply);
            if (!move.cells().empty()) {
                // Cells alone may leave a choice, such as which way a quadrant turns.
                const auto found = check_cells(position, move.cells());
                const std::vector<std::string> meant = found ? std::vector{found->name()} : found.refusal().candidates;
                CHECK(std::count(meant.begin(), meant.end(), move.name()) == 1);
            }
            position = move.apply();
        }
    }
}

TEST_CASE("where a move is written as its column, any cell of the column will do") {
    CHECK(pointed("connect4", "", {"d6"})->name() == "4");
    CHECK(pointed("connect4", "4 4 4 4 4 4", {"d2"}).refusal().move == "4");
}

TEST_CASE("cells that name an illegal move get that move's refusal") {
    CHECK(pointed("tictactoe", "b2", {"B2"}).refusal().reason == "b2 is taken by x");
    CHECK(pointed("chess", "", {"a1", "a3"}).refusal().move == "a1a3");
    CHECK(pointed("chess", "e4 f5 Qh5", {"a7", "a6"}).refusal().kind == Refusal::Kind::invariant);
    CHECK(pointed("pegs", "", {"d1", "d3"}).refusal().move == "d1d3");
    CHECK(pointed("puzzle8", "", {"a3"}).refusal().move == "8");
    CHECK(pointed("draughts", "11-15 22-18", {"b6", "a5"}).refusal().move == "9-13");
}

TEST_CASE("a move in steps is refused at the step that goes astray") {
    const Game game = Game::parse(R"pddl(
        (define (game hop-and-drop) (:format 1)
          (:players solver) (:board 3 1)
          (:predicates (man ?c - cell) (stone ?c - cell))
          (:legend ("M" (man ?c)) ("S" (stone ?c)) ("."))
          (:init (man a1))
          (:action hop :parameters (?from ?to - cell) :precondition (and (man ?from) (beside ?from ?to))
            :effect (and (not (man ?from)) (man ?to) (then (drop))))
          (:step drop :parameters (?c - cell) :notation ("/" ?c) :precondition (not (man ?c)) :effect (stone ?c))))pddl");
    CHECK(check_cells(game.start(), {"a1", "b1", "c1"})->name() == "a1b1/c1");
    CHECK(check_cells(game.start(), {"a1", "b1", "b1"}).refusal().move == "a1b1/b1");
    CHECK(check_cells(game.start(), {"a1", "c1"}).refusal().move == "a1c1");
}

TEST_CASE("too few cells are explained from the legend") {
    CHECK(pointed("chess", "", {"e4"}).refusal().reason == "there is nothing on e4");
    CHECK(pointed("chess", "", {"e7"}).refusal().reason == "the piece on e7 is black's");
    CHECK(pointed("chess", "", {"a1"}).refusal().reason == "no legal move starts at a1");
    CHECK(pointed("chess", "", {"e2"}).refusal().reason == "that does not settle the move");
}

TEST_CASE("cells that several moves share are refused with the candidates") {
    const Refusal refusal = pointed("chess", "a4 b5 axb5 h6 b6 h5 bxc7 h4", {"c7", "b8"}).refusal();
    CHECK(refusal.kind == Refusal::Kind::ambiguous);
    CHECK(refusal.candidates == std::vector<std::string>{"c7b8b", "c7b8n", "c7b8q", "c7b8r"});
}

TEST_CASE("what is no cell, and any cell once the game is over, is refused") {
    CHECK(pointed("tictactoe", "", {"d4"}).refusal().kind == Refusal::Kind::off_board);
    CHECK(pointed("pegs", "", {"a1"}).refusal().kind == Refusal::Kind::off_board);
    CHECK(pointed("nim", "", {"a1"}).refusal().kind == Refusal::Kind::off_board);
    CHECK(pointed("tictactoe", "", {}).refusal().kind == Refusal::Kind::not_a_move);
    CHECK(pointed("tictactoe", "a1 b1 a2 b2 a3", {"c3"}).refusal().kind == Refusal::Kind::game_over);
}
