#include "positions.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/pointing/picks.hpp>
#include <precept/engine/mirror/pointing/pointing.hpp>

using namespace precept;
using Ending = Position::Ending;
using Notice = Position::Notice;
using Score = Position::Score;

namespace {

/// A game of stones on a row of four cells, with these further sections.
Game row_with(const std::string& sections) {
    return Game::parse(R"((define (game row) (:players a b) (:board 4 1) (:predicates (stone ?p - player ?c - cell))
        (:derived (empty ?c - cell) (not (or (stone a ?c) (stone b ?c)))))" +
                       sections + ")");
}

std::string put_if(const std::string& precondition, const std::string& more = "") {
    return "(:action put :parameters (?c - cell) :effect (stone mover ?c) :precondition " + precondition + more + ")";
}

const std::string put = put_if("(empty ?c)");

Refusal refusal_in(const Game& game, std::string_view before, std::string_view move) {
    return match_after(game, before).position().check(move).refusal();
}

}  // namespace

TEST_CASE("a game has its title and how to play, or else its name and nothing") {
    const Game told = row_with(put + R"((:title "Four cells") (:about "Take turns." "Fill the row."))");
    CHECK(told.title() == "Four cells");
    CHECK(told.about() == "Take turns. Fill the row.");
    CHECK(row_with(put).title() == "row");
    CHECK(row_with(put).about().empty());
}

TEST_CASE("a precondition's sentence is the reason, and the formal condition stays") {
    const Refusal refusal = refusal_in(row_with(put_if(R"((says (empty ?c) ?c " is full, " mover))")), "b1", "b1");
    CHECK(refusal.reason == "b1 is full, b");
    CHECK(refusal.condition == "(not (stone a b1))");
    CHECK(explain(refusal) == "'b1' is refused: b1 is full, b");
    CHECK(refusal.message() == "'b1' is refused: b1 is full, b; it needs (not (stone a b1))");
}

TEST_CASE("the innermost sentence that says anything is the one given") {
    const Game game =
        row_with(R"((:derived (low ?c - cell) (and (says (< (file ?c) 4) ?c " is too far") (> (file ?c) 1)))
                    (:action wait))" +
                 put_if(R"((says (and (low ?c) (says (not (stone a ?c)) "a is there")
                                                    (says (not (stone b ?c)) (when (= ?c b1) "b is there"))) "no"))"));
    CHECK(refusal_in(game, "", "d1").reason == "d1 is too far");
    CHECK(refusal_in(game, "", "a1").reason == "no");
    CHECK(refusal_in(game, "b1", "b1").reason == "a is there");
    CHECK(refusal_in(game, "c1 b1", "b1").reason == "b is there");
    CHECK(refusal_in(game, "b1 c1", "c1").reason == "no");
}

TEST_CASE("a sentence is not given for a condition that holds") {
    const Game game = row_with(R"((:derived (mine ?p - player ?c - cell) (says (stone ?p ?c) "not yours")))" +
                               put_if("(not (mine a ?c))"));
    CHECK(refusal_in(game, "b1", "b1").reason.starts_with("put needs"));
}

TEST_CASE("a sentence names no argument that the move left open") {
    const Game game = row_with(R"((:action wait) (:action go :parameters (?from ?to - cell) :notation (?to)
        :precondition (says (and (says (stone mover ?from) "nothing is on " ?from)) "nothing can reach " ?to)))");
    CHECK(refusal_in(game, "", "c1").reason == "nothing can reach c1");
}

TEST_CASE("an invariant, a :leaves and a :best give their sentences") {
    const Refusal crowded = refusal_in(row_with(put + R"((:invariant apart
        (says (not (and (stone a a1) (stone b b1))) "too close"
              (when (exists (?c - cell) (stone opponent ?c)) " to " ?c))))"),
                                       "a1", "b1");
    CHECK(crowded.reason == "too close to a1");
    CHECK(crowded.condition == "apart");

    const Game leaving = row_with(put_if("(empty ?c)", R"( :leaves (says (empty d1) mover " needs d1"))"));
    CHECK(refusal_in(leaving, "", "d1").reason == "b needs d1");

    const Game greedy =
        row_with(put + R"((:best far (sum (?c - cell) (stone mover ?c) (file ?c)) mover " can go further"))");
    CHECK(refusal_in(greedy, "", "a1").reason == "a can go further");
    CHECK(refusal_in(greedy, "", "a1").condition == "far");
}

TEST_CASE("notices are shown while they hold and the game goes on, and scores always") {
    const Game game =
        row_with(put + R"((:notice first (stone a a1) "A corner, " mover) (:notice second (stone b d1) "Both")
        (:score stones (?p - player) (count (?c - cell) (stone ?p ?c)))
        (:score share (?p - player) (/ 6 (count (?c - cell) (stone ?p ?c)))) (:match (stone a b1) (draw)))");
    CHECK(game.start().notices().empty());
    CHECK(match_after(game, "a1 d1").notices() == std::vector<Notice>{{"first", "A corner, a"}, {"second", "Both"}});
    CHECK(match_after(game, "a1 d1 b1").notices().empty());
    CHECK(match_after(game, "a1 d1 c1 b1").position().notices().empty());
    CHECK(match_after(game, "a1").position().scoreboard() ==
          std::vector<Score>{{"stones", {1, 0}}, {"share", {6, std::nullopt}}});
}

TEST_CASE("a result says which rule gave it") {
    const Game game = row_with(put + R"((:end (exists (?p - player) (says (stone ?p d1) ?p " is home")) (wins opponent))
        (:end (stone b a1) (draw))
        (:match (or (says (stone b c1) "by b") (says (stone a c1) "by a")) (draw)))");
    CHECK_FALSE(Match(game).ending());
    CHECK(explain(Match(game)) == "a to move");
    CHECK(explain(match_after(game, "a1 d1")) == "b wins: b is home");
    CHECK(match_after(game, "b1 a1").ending() == Ending{"(stone b a1)", ""});
    CHECK(explain(match_after(game, "b1 a1")) == "draw");
    CHECK(explain(match_after(game, "c1")) == "draw: by a");
    CHECK_FALSE(match_after(game, "c1").position().ending());
    CHECK(match_after(row_with(put), "a1 b1 c1 d1").ending() == Ending{"(stuck)", "a has no move"});
}

TEST_CASE("a step's prompt is given for a move that is begun, in writing or by pointing") {
    const Position start = bundled_game("amazons").start();
    CHECK(start.prompt("d1-d7") == "shoot an arrow from d7");
    CHECK(
        start.check("d1-d7").refusal().reason.starts_with("the move must go on: shoot an arrow from d7, as in d1-d7/"));
    CHECK(start.prompt("d1-d7/g7").empty());
    CHECK(start.prompt("d1").empty());
    CHECK(detail::begin_move(start, {"d1", "d7"}).prompt == "shoot an arrow from d7");
    CHECK(detail::begin_move(start, {"d1"}).prompt.empty());
    CHECK(detail::begin_move(start, {"d1", "d7", "g7"}).prompt.empty());

    const Position jumping = position_after("draughts", "9-14 22-17 5-9 17-13 1-5 25-22 14-17 21x14");
    CHECK(jumping.prompt("9x18") == "jump from 18");
    CHECK(detail::begin_move(jumping, {"b6", "d4"}).prompt == "jump from 18");
}

TEST_CASE("chess names the piece that gives check, and why a game has ended") {
    const Game& chess = bundled_game("chess");
    CHECK(refusal_in(chess, "e4 f5 Qh5", "a6").reason == "your king would be in check from the queen on h5");
    CHECK(refusal_in(chess, "e4 e6 e5 Ke7 a3", "Kd6").reason == "your king would be in check from the pawn on e5");
    CHECK(match_after(chess, "e4 f5 Qh5").notices() == std::vector<Notice>{{"check", "Check"}});
    CHECK(explain(match_after(chess, "f3 e5 g4 Qh4")) == "black wins: checkmate");
    CHECK(explain(from_fen(chess, "7k/5Q2/8/8/8/8/8/K7 b - -")) == "draw: stalemate");
    CHECK(from_fen(chess, "4k3/8/8/8/8/8/5r2/R3K2R w KQ -").position().check("O-O").refusal().reason ==
          "you cannot castle through check, and f1 is attacked");
}
