#include "positions.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

using namespace precept;
using Kind = Refusal::Kind;

namespace {

Refusal refusal_of(const std::string& game, std::string_view before, std::string_view move) {
    return position_after(game, before).check(move).refusal();
}

}  // namespace

TEST_CASE("each kind of refusal is told apart") {
    CHECK(refusal_of("tictactoe", "", "hello").kind == Kind::not_a_move);
    CHECK(refusal_of("tictactoe", "", "").kind == Kind::not_a_move);
    CHECK(refusal_of("tictactoe", "", "d4").kind == Kind::off_board);
    CHECK(refusal_of("tictactoe", "1 4 2 5 3", "9").kind == Kind::game_over);
    CHECK(refusal_of("tictactoe", "1 4 2 5 3", "9").reason == "the game is over: x wins");

    const Refusal missing = refusal_of("frog", "a1a2 h8h7", "a2b3");
    CHECK(missing.kind == Kind::precondition);
    CHECK(missing.condition == "(has-frog black b3)");

    const Refusal in_check = refusal_of("chess", "e4 f5 Qh5+", "a6");
    CHECK(in_check.kind == Kind::invariant);
    CHECK(in_check.condition == "king-is-safe");

    const Refusal ambiguous = refusal_of("chess", "Nf3 a6 d4 a5", "Nd2");
    CHECK(ambiguous.kind == Kind::ambiguous);
    CHECK(ambiguous.candidates == std::vector<std::string>{"b1d2", "f3d2"});

    const Refusal unfinished = refusal_of("draughts", "9-14 22-17 5-9 17-13 1-5 25-22 14-17 21x14", "9x18");
    CHECK(unfinished.kind == Kind::unfinished);
    CHECK(unfinished.candidates == std::vector<std::string>{"9x18x25"});
}

TEST_CASE("common slips are told in a player's words") {
    CHECK(refusal_of("connect4", "1 1 1 1 1 1", "1").reason == "that column is full");
    CHECK(refusal_of("draughts", "11-15 22-18", "12-16").reason == "you must jump, and the piece on 15 can");
    CHECK(refusal_of("morris", "a1 b2 d1 d2 a4 f2xa4 c3 c5", "g1xb2").reason == "b2 is in a mill");
    CHECK(refusal_of("chess", "", "e5").reason == "no piece can make that move");
}

TEST_CASE("a taken cell is named, with its owner if it has one") {
    CHECK(refusal_of("tictactoe", "b2", "B2").reason == "b2 is taken by x");
    CHECK(refusal_of("tictactoe", "b2 a3", "1").reason == "a3 is taken by o");
    CHECK(refusal_of("reversi", "", "d4").reason == "d4 is taken by white");
    CHECK(refusal_of("pegs", "", "d1d3").reason == "d3 is taken");
    CHECK(refusal_of("chess", "", "Ra4").reason == "the path is blocked: a2 is taken by white");
    const Game narrow = Game::open("frog", {{"width", 2}, {"height", 3}});
    CHECK(match_after(narrow, "a1a2 b3a3").position().check("a2a3").refusal().reason == "a3 is taken by black");
}

TEST_CASE("a reason is given in a player's words only where the rules bear it out") {
    const auto reason_of = [](const std::string& action, std::string_view move) {
        const Game game = Game::parse(R"((define (game g) (:players a b) (:board 4 1)
            (:predicates (stone ?p - player ?c - cell) (king ?c - cell) (linked))
            (:legend ("A" (stone a ?c)) ("B" (stone b ?c)) ("K" (king ?c)) (".")) (:init (diagram "AB.."))
            (:derived (empty ?c - cell) (not (or (stone a ?c) (stone b ?c))))
            (:action wait) (:action act )" +
                                      action + "))");
        return game.start().check(move).refusal().reason;
    };
    const auto is_in_the_rules_words = [&](const std::string& action, std::string_view move) {
        return reason_of(action, move).starts_with("act needs");
    };
    const std::string two_cells = ":parameters (?f ?t - cell) :precondition (and (stone mover ?f) ";
    const std::string clear = "(forall (?x - cell) (imply (between ?f ?x ?t) (empty ?x))))";
    const std::string travels = ":effect (and (not (stone mover ?f)) (stone mover ?t))";

    CHECK(reason_of(two_cells + clear + travels, "a1c1") == "the path is blocked: b1 is taken by b");
    CHECK(is_in_the_rules_words(two_cells + clear + ":effect (linked)", "a1c1"));  // nothing moves
    // b1 lies between, but is at fault for being a neighbour.
    CHECK(
        is_in_the_rules_words(two_cells + "(forall (?x - cell) (imply (beside ?x ?t) (empty ?x))))" + travels, "a1c1"));
    CHECK(reason_of(two_cells + "(beside ?f ?t))" + travels, "a1c1") == "the piece on a1 does not move that way");
    CHECK(is_in_the_rules_words(two_cells + "(beside ?f ?t)) :effect (linked)", "a1c1"));
    // Whose turn it is has nothing to do with it.
    CHECK(is_in_the_rules_words(":parameters (?c - cell) :precondition (king ?c)", "b1"));
    CHECK(is_in_the_rules_words(
        ":parameters (?c - cell) :precondition (exists (?n - cell) (and (beside ?c ?n) (empty ?n)))", "a1"));
    CHECK(reason_of(":precondition (not (can (wait)))", "act") == "wait is possible, and comes first");
}

TEST_CASE("an attacker is not called a taken cell") {
    const Match match = from_fen(bundled_game("chess"), "4k3/8/8/8/8/8/5r2/R3K2R w KQ -");
    CHECK(match.position().check("O-O").refusal().reason.find("is taken") == std::string::npos);
}

TEST_CASE("a move from the wrong cell says what stands there") {
    CHECK(refusal_of("frog", "", "h8h7").reason == "the piece on h8 is black's, and it is white's turn");
    CHECK(refusal_of("draughts", "", "22-18").reason == "you have no piece on 22");
    CHECK(refusal_of("chess", "", "e3e4").reason == "there is no piece on e3");
    CHECK(refusal_of("frog", "", "a1a3").reason == "the piece on a1 does not move that way");
}

TEST_CASE("a message has the move, the reason and the condition, and no control characters") {
    CHECK(refusal_of("tictactoe", "b2", "b2").message() ==
          "'b2' is refused: b2 is taken by x; it needs (not (mark x b2))");
    CHECK(refusal_of("tictactoe", "", "\x1b[2J").message().starts_with("'\\x1b[2J' is refused"));
    CHECK(refusal_of("tictactoe", "", std::string(100'000, 'z')).message().size() < 200);
}
