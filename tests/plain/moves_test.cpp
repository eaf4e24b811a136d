#include "playing.hpp"

namespace plain_tests {
namespace {

long sequences(const Rules& rules, const Word* position, int depth) {
    const Table<Successor> moves = plain::legal_moves(rules, position);
    if (depth == 1) return moves.size;
    long sum = 0;
    for (const Successor& move : moves) sum += sequences(rules, move.position.data, depth - 1);
    return sum;
}

long sequences(const char* game, int depth) {
    const Playing table(game);
    return sequences(table.rules, table.position.data, depth);
}

/// One player, a number from 0 to 9 that starts at 5, and an action `go` with this effect.
Playing going(const std::string& effect, const std::string& more = "") {
    return Playing(
        game_of("(:types digit - (range 0 9)) (:functions (n) - digit) (:predicates (a) (b) (on ?d - digit))"
                "(:init (assign (n) 5) (a)) (:action go :effect " +
                effect + ")" + more));
}

}  // namespace

TEST_CASE("known counts of move sequences") {
    CHECK(sequences("chess", 3) == 8902);
    CHECK(sequences("draughts", 4) == 1469);
    CHECK(sequences("reversi", 4) == 244);
    CHECK(sequences("pegs", 4) == 400);
}

TEST_CASE("effects read the old position, and delete before they add") {
    CHECK(going("(and (a) (not (a)))").play("go").holds("(a)"));
    CHECK(going("(and (not (a)) (when (a) (b)))").play("go").holds("(and (b) (not (a)))"));
    CHECK(going("(and (increase (n) 1) (on (n)))").play("go").holds("(and (on 5) (= (n) 6))"));
    CHECK(going("(and (on 2) (forall (?d - digit) (not (on ?d))))").play("go go").holds("(on 2)"));
    CHECK(going("(not (on (+ (n) 7)))").play("go").holds("(a)"));
}

TEST_CASE("changes to one number add up, and only the sum must be in range") {
    CHECK(going("(and (increase (n) 9) (decrease (n) 7))").play("go").holds("(= (n) 7)"));
    CHECK(going("(scale-down (n) 2)").play("go").holds("(= (n) 2)"));
    CHECK(going("(scale-up (n) 0)").play("go").holds("(= (n) 0)"));
    CHECK(going("(forall (?d - digit) (when (< ?d 3) (increase (n) 1)))").play("go").holds("(= (n) 8)"));
    CHECK(going("(and (assign (n) 2) (assign (n) (- (n) 3)))").play("go").holds("(= (n) 2)"));
}

TEST_CASE("an effect that makes no sense is a rules error") {
    const auto fails = [](const std::string& effect, const char* message) {
        CHECK_THROWS_WITH_AS(going(effect, "(:step s :parameters (?d - digit))").moves(), doctest::Contains(message),
                             RulesError);
    };
    fails("(increase (n) 5)", "takes n out of its range, to 10");
    fails("(and (assign (n) 1) (assign (n) (n)))", "gives n two values");
    fails("(and (assign (n) 1) (increase (n) 1))", "gives n two values");
    fails("(assign (n) (/ 1 (- (n) 5)))", "no value");
    fails("(on (+ (n) 7))", "(on 12)");
    fails("(and (then (s 1)) (then (s (n))))", "two steps");
}

TEST_CASE("a chain of steps is one move, which invariants judge at its end") {
    const std::string drain =
        "(:step drain :notation (\"-\") :precondition (> (n) 1)"
        " :effect (and (decrease (n) 1) (progress) (then (drain))))";
    Playing table = going("(then (drain))", drain + "(:invariant odd (= (mod (n) 2) 1))");
    CHECK(table.moves() == Strings{"go----"});
    CHECK(plain::makes_progress(table.rules, table.position.data, table.read("go----").move.binding));
    CHECK(table.play("go----").moves() == Strings{"go"});
    CHECK_FALSE(table.read("go").progress);
    CHECK(going("(then (drain))", drain + "(:invariant big (> (n) 1))").moves().empty());
}

TEST_CASE("an endless chain is a rules error") {
    const Playing table = going("(then (spin))", "(:step spin :notation (\"\") :effect (then (spin)))");
    CHECK_THROWS_WITH_AS(table.moves(), doctest::Contains("spin is endless"), RulesError);
    CHECK_THROWS_WITH_AS(table.read("go"), doctest::Contains("spin is endless"), RulesError);
}

TEST_CASE("an endless chain through large positions is stopped before it fills the memory") {
    const Playing table = going("(then (spin))",
                                "(:types wide - (range 1 2000)) (:predicates (big ?a ?b - wide))"
                                "(:step spin :effect (then (spin)))");
    CHECK_THROWS_WITH_AS(table.moves(), doctest::Contains("spin is endless"), RulesError);
}

TEST_CASE("too many moves in a position are a rules error") {
    // Each position is half a megabyte, so the bound on memory comes first.
    const Playing table(
        game_of("(:types n - (range 1 2000)) (:predicates (wide ?a ?b - n))"
                "(:action go :parameters (?a - n) :notation (?a))"));
    CHECK_THROWS_WITH_AS(table.moves(), doctest::Contains("too many legal moves"), RulesError);
}

TEST_CASE("bindings with one name are one move only if they agree") {
    const std::string start =
        "(:types bit - (range 0 1)) (:predicates (on ?b - bit)) (:action go :parameters (?b - bit)";
    CHECK(Playing(game_of(start + " :effect (on 0))")).moves() == Strings{"go"});
    CHECK(Playing(game_of(start + " :effect (on 0))")).answer("go") == "go");
    CHECK_THROWS_WITH_AS(Playing(game_of(start + " :effect (on ?b))")).moves(),
                         doctest::Contains("two moves are named 'go'"), RulesError);
}

TEST_CASE("a later step's turn outranks an earlier one's") {
    Playing table(
        game_of("(:players a b c) (:predicates (out ?p - player)) (:init (out b))"
                "(:action go :effect (and (turn (next mover)) (then (skip (next mover)))))"
                "(:step skip :parameters (?p - player) :notation (\"\") :precondition (out ?p)"
                " :effect (and (turn (next ?p)) (then (skip (next ?p)))))"));
    CHECK(table.play("go").holds("(= mover c)"));
    CHECK(table.play("go").holds("(= mover a)"));
}

TEST_CASE("each kind of result gives its outcome") {
    const auto result = [](const std::string& players, const std::string& rule) {
        return Playing(game_of("(:players " + players + ") (:action go) (:end (and) " + rule + ")"));
    };
    CHECK(result("a b", "(loses a)").outcome() == Outcome{Status::won, 1});
    CHECK(result("a b c", "(loses b)").outcome() == Outcome{Status::lost, 1});
    CHECK(result("a b", "(draw)").moves().empty());
    CHECK(result("a b", "(highest (?p - player) 3)").outcome() == Outcome{Status::drawn});
    const Playing scored = result("a b c", "(highest (?p - player) (count (?q - player) (and (= ?q ?p) (= ?q c))))");
    CHECK(scored.outcome() == Outcome{Status::won, 2});
    CHECK(plain::scores(scored.rules, scored.position.data)[2] == 1);
    CHECK(Playing(game_of("(:predicates (p)) (:action go :precondition (p))")).outcome() == Outcome{Status::drawn});
}

TEST_CASE("match rules come after end rules, and only when asked for") {
    const Playing mate("chess", "f3 e5 g4 Qh4#");
    CHECK(plain::match_outcome(mate.rules, mate.position.data, {5, 150}) == Outcome{Status::won, 1});
    const Playing start("chess");
    CHECK(plain::match_outcome(start.rules, start.position.data, {4, 149}) == Outcome{});
    CHECK(plain::match_outcome(start.rules, start.position.data, {5, 0}) == Outcome{Status::drawn});
    CHECK(plain::match_outcome(start.rules, start.position.data, {1, 150}) == Outcome{Status::drawn});
}

TEST_CASE("boards are drawn from the legend") {
    CHECK(Playing("puzzle8").board() == "3 8 6 7\n2 2 5 4\n1 3 . 1\n  a b c\n");
    CHECK(Playing(Game::open("hex", {{"size", 2}}), "b1").board() == "1 . B\n 2 . .\n    a b\n");
    CHECK(Playing("pegs").board().starts_with("7     o o o\n6     o o o\n5 o o o o o o o\n4 o o o . o o o\n"));

    Playing table("draughts");
    const Value cell = plain::cell_named(table.rules, "D4");
    const auto glyph = [&] {
        plain::Evaluator evaluator(table.rules, table.position.data, 0);
        return str(plain::glyph_of(evaluator, cell));
    };
    CHECK_FALSE(plain::put_glyph(table.rules, table.position.data, cell, "z"));
    CHECK(plain::put_glyph(table.rules, table.position.data, cell, "B"));
    CHECK(glyph() == "B");
    CHECK(plain::put_glyph(table.rules, table.position.data, cell, "w"));
    CHECK(glyph() == "?");
}

}  // namespace plain_tests
