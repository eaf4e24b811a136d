// What chance means: when it is due, how likely each outcome is, and what may not be said of it.
#include <precept/inspect.hpp>
#include <precept/search.hpp>

#include "positions.hpp"

namespace outcomes_tests {
namespace {

using namespace precept;

std::string odds_at(const Position& position) {
    std::string text;
    for (const LegalMove& move : position.legal_moves())
        text += (text.empty() ? "" : " ") + move.name() + "=" + move.odds().value_or(Odds{}).text();
    return text;
}

Game game_with(const std::string& sections) {
    return Game::parse(R"((define (game g) (:players a b) (:types pips - (range 1 6))
        (:predicates (done) (lit) (seen ?n - pips)) (:functions (sum) - (range 0 12)))" +
                       sections + ")");
}

TEST_CASE("an outcome is a ply with a name and exact odds, and takes nobody's turn") {
    const Position rolling = position_after("pig", "roll");
    CHECK(rolling.kind() == NodeKind::chance);
    CHECK(odds_at(rolling) == "1=1/6 2=1/6 3=1/6 4=1/6 5=1/6 6=1/6");
    CHECK(rolling.check("4")->odds() == Odds{1, 6});
    CHECK(rolling.check("4")->apply().turn() == 0);
    CHECK(rolling.check("1")->apply().turn() == 1);
    CHECK(rolling.check("4")->apply().kind() == NodeKind::decision);
    CHECK_FALSE(position_after("pig", "roll 4").check("hold")->odds());
    CHECK(odds_at(bundled_game("ur").start()) == "0=1/16 1=1/4 2=3/8 3=1/4 4=1/16");
    CHECK(describe(match_after("pig", "roll")) == "chance to decide for first");
}

TEST_CASE("no player moves while chance is due, and chance only when it is") {
    const Refusal early = position_after("pig", "roll 4 roll").check("hold").refusal();
    CHECK(early.reason == "chance must first decide the die");
    CHECK(early.condition == "(not (can (die)))");
    CHECK(position_after("pig", "roll 4").check("3").refusal().reason == "the die has not been rolled");
}

TEST_CASE("weights read the position, as a deck's do, and one that is not positive is no outcome") {
    const Game game = Game::parse(R"((define (game deck) (:types suit) (:constants red black - suit)
        (:functions (left ?s - suit) - (range 0 3)) (:init (= (left red) 3) (= (left black) 1))
        (:chance draw :parameters (?s - suit) :weight (left ?s) :effect (decrease (left ?s) 1))))");
    CHECK(odds_at(game.start()) == "black=1/4 red=3/4");
    CHECK(odds_at(match_after(game, "red").position()) == "black=1/3 red=2/3");
    CHECK(odds_at(match_after(game, "black").position()) == "red=1/1");
    CHECK(match_after(game, "black red red red").outcome().status == Status::drawn);
}

TEST_CASE("bindings with one name add their weights") {
    const Game game = game_with(R"((:chance dice :parameters (?x ?y - pips) :notation ((+ ?x ?y))
        :precondition (not (done)) :effect (and (done) (assign (sum) (+ ?x ?y)))) (:end (= (sum) 7) (wins a)))");
    CHECK(game.start().check("7")->odds() == Odds{1, 6});
    CHECK(game.start().check("12")->odds() == Odds{1, 36});
    CHECK(perft(game.start(), 1).leaves == 11);
    CHECK(playouts(game.start(), 6000).wins[0] / 6000.0 == doctest::Approx(1.0 / 6).epsilon(0.02));
}

TEST_CASE("an invariant rules outcomes out, and :best does not") {
    const std::string die = R"((:chance die :parameters (?n - pips) :weight ?n :precondition (not (done))
        :effect (and (done) (assign (sum) ?n))))";
    CHECK(odds_at(game_with(die + "(:invariant low (< (sum) 3))").start()) == "1=1/3 2=2/3");
    CHECK(game_with(die + "(:best most (sum))").start().legal_moves().size() == 6);
}

TEST_CASE("random games follow the odds, with and without match rules") {
    const Game game = game_with(R"((:chance die :parameters (?n - pips) :weight ?n :precondition (not (done))
        :effect (and (done) (assign (sum) ?n))) (:end (= (sum) 6) (wins a)) (:match (> (repeats) 9) (draw)))");
    for (const bool match_rules : {false, true}) {
        const Playouts games = playouts(game.start(), 20'000, {.match_rules = match_rules});
        CHECK(games.wins[0] / 20'000.0 == doctest::Approx(6.0 / 21).epsilon(0.01));
    }
    int sixes = 0;
    for (std::uint64_t seed = 0; seed < 2100; ++seed) sixes += random_move(game.start(), seed).name() == "6";
    CHECK(std::abs(sixes - 600) < 90);
    CHECK(game.fallbacks() == 0);
}

TEST_CASE("weights that differ across the board break its symmetry") {
    const auto symmetries_with = [](const std::string& weight) {
        return symmetries(
            Game::parse("(define (game g) (:board 2 1) (:predicates (on ?c - cell)) (:chance drop "
                        ":parameters (?c - cell) :precondition (not (on ?c)) :effect (on ?c) :weight " +
                        weight + "))"));
    };
    CHECK(symmetries_with("(file ?c)").size() < symmetries_with("2").size());
}

TEST_CASE("an end rule pays numbers, and the highest wins") {
    const Game game =
        game_with(R"((:action bet :effect (done)) (:end (done) (pays (?p - player) (if (= ?p a) -3 3))))");
    const Position ended = match_after(game, "bet").position();
    CHECK(ended.payoffs() == std::vector<double>{-3, 3});
    CHECK(ended.outcome() == Outcome{Status::won, 1});
    const Game alone = Game::parse("(define (game g) (:end (and) (pays (?p - player) -2)))");
    CHECK(alone.start().outcome().status == Status::lost);
}

TEST_CASE("what chance cannot do is refused") {
    CHECK_INPUT_ERROR(game_with("(:action m :weight 2)"), "only a :chance has a weight");
    CHECK_INPUT_ERROR(game_with("(:step s) (:chance c :effect (then (s)))"), "chance cannot start a step");
    CHECK_INPUT_ERROR(game_with("(:step s) (:chance c :after (then (s)))"), "chance cannot start a step");
    CHECK_INPUT_ERROR(game_with("(:chance c :leaves (lit))"), "not a :chance");
    CHECK_INPUT_ERROR(game_with("(:match (lit) (pays (?p - player) 1))"), "only an :end rule can give payoffs");
    CHECK_INPUT_ERROR(solve(bundled_game("pig").start()), "call expectation");
}

TEST_CASE("a probabilistic effect becomes chance, and all of it reads the position before the move") {
    const Game game = game_with(R"((:requirements :probabilistic-effects)
        (:action try :parameters (?n - pips) :notation ("try" ?n) :precondition (not (done))
          :effect (and (done) (probabilistic 0.25 (when (not (done)) (seen ?n)) 1/2 (probabilistic 0.5 (lit))))))");
    CHECK(odds_at(match_after(game, "try3").position()) == "try-1=1/4 try-2=1/4 try-3=1/4 try-4=1/4");
    const Position first = match_after(game, "try3 try-1").position();
    CHECK(in_one_line(first.facts()) == "(done) (seen 3)");
    CHECK(first.turn() == 1);
    CHECK(in_one_line(match_after(game, "try3 try-2").position().facts()) == "(done) (lit)");
    CHECK(in_one_line(match_after(game, "try3 try-4").position().facts()) == "(done)");
    CHECK(Game::parse(export_rules(game)) == game);

    const Game both = game_with("(:action m :effect (and (probabilistic 0.1 (lit)) (probabilistic 1/3 (done))))");
    CHECK(odds_at(match_after(both, "m").position()) == "m-1=1/30 m-2=1/15 m-3=3/10 m-4=3/5");
}

TEST_CASE("a faulty probabilistic effect is refused at its place") {
    const auto with_effect = [](const std::string& effect) {
        return game_with("\n(:action m :effect " + effect + ")");
    };
    CHECK_INPUT_ERROR(with_effect("(probabilistic 0.7 (lit) 0.7 (done))"), "3:20: these probabilities add up to more");
    for (const std::string number : {"1.5", "-0.5", "1/0", "half", "1/", "."})
        CHECK_INPUT_ERROR(with_effect("(probabilistic " + number + " (lit))"), "3:35: expected a probability");
    CHECK_INPUT_ERROR(with_effect("(probabilistic 0.5)"), "probabilities and effects in turn");
    CHECK_INPUT_ERROR(with_effect("(probabilistic 0.123456789012 (lit))"), "too fine");
    CHECK_INPUT_ERROR(with_effect("(forall (?n - pips) (probabilistic 0.5 (seen ?n)))"), "inside 'forall'");
    CHECK_INPUT_ERROR(with_effect("(probabilistic 0.5 (lti))"), "3:40: unknown predicate 'lti'");
    CHECK_INPUT_ERROR(game_with("(:step s :effect (probabilistic 0.5 (lit)))"), "belongs in the :effect of an :action");
    CHECK_FALSE(game_with("(:predicates (probabilistic)) (:action m :effect (probabilistic))").has_chance());
}

TEST_CASE("backgammon has 447 opening plays, each of the whole roll, and routes to one position are one move") {
    CHECK(perft(bundled_game("backgammon").start(), 2).leaves == 447);
    CHECK(position_after("backgammon", "3-1 8/7&7/4") == position_after("backgammon", "3-1 8/5&5/4"));
    CHECK(position_after("backgammon", "3-1").check("8/5").refusal().kind == Refusal::Kind::unfinished);
    CHECK(position_after("backgammon", "3-1").check("13/12&12/9").refusal().reason == "that point is blocked");
}

TEST_CASE("in 2048 the foremost pair joins first, and a tile joins only once") {
    const auto row_after = [](const std::string& row) {
        const std::string board = R"({"board": [". . . .", ". . . .", ". . . .", ")" + row + R"("]})";
        std::string glyphs;
        const Position after = from_json(bundled_game("twenty48"), board).position().check("west")->apply();
        for (const Piece& piece : after.pieces()) glyphs += piece.glyph;
        return glyphs.substr(12);
    };
    CHECK(row_after("2 2 2 2") == "44..");
    CHECK(row_after(". 2 2 2") == "42..");
    CHECK(row_after("2 . 2 4") == "44..");
    CHECK(row_after("4 2 2 .") == "44..");
}

}  // namespace
}  // namespace outcomes_tests
