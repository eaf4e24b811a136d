#include "effort.hpp"
#include "playing.hpp"

#include <algorithm>
#include <random>

namespace plain_tests {

using Kind = plain::Refusal::Kind;

TEST_CASE("every printed move reads back, and nothing else that was ever printed does") {
    std::mt19937 random(3);
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        Playing table(name.c_str());
        Strings earlier;
        for (int ply = 0; ply < plies_for_plain(name, 24); ++ply) {
            const Table<Successor> moves = plain::legal_moves(table.rules, table.position.data);
            const Strings names = table.moves();
            for (int i = 0; i < 3 && !earlier.empty(); ++i) {
                const std::string& old = earlier[random() % earlier.size()];
                const plain::Reading reading = table.read(old);
                REQUIRE(reading.legal == std::binary_search(names.begin(), names.end(), old));
                REQUIRE(reading.legal == reading.refusal.message.empty());
            }
            if (moves.empty()) break;
            const Successor& move = moves[static_cast<int>(random() % moves.size)];
            REQUIRE(table.read(view(move.name)).move.position == move.position);
            earlier.insert(earlier.end(), names.begin(), names.end());
            table.position = move.position;
        }
    }
}

TEST_CASE("case is ignored where that leaves one meaning") {
    const Playing both("chess", "d4 e6 Nc3 Bb4 Bd2 Bxc3");
    CHECK(both.answer("bxc3") == "b2c3");
    CHECK(both.answer("Bxc3") == "d2c3");
    CHECK(strings(both.read("BXC3").refusal.candidates) == Strings{"b2c3", "d2c3"});
    CHECK(both.answer("nf3") == "g1f3");
    CHECK(both.answer("E2E4") == "e2e4");
    CHECK_FALSE(Playing("chess", "e4 e5 Nf3 Nc6 Bb5 a6").read("bxc6").legal);
}

TEST_CASE("what people add to a move is ignored") {
    CHECK(Playing("chess").answer(" e4!? ") == "e2e4");
    CHECK(Playing("tictactoe").answer("5#") == "b2");
    CHECK(Playing(game_of("(:action castle :notation (\"O-O\"))")).answer("0-0+") == "O-O");
}

TEST_CASE("numbers, names and directions are read by their types") {
    const Playing table(
        game_of("(:board 1 1) (:types n - (range -12 12) tool) (:constants axe axel - tool)"
                "(:action use :parameters (?t - tool ?a ?b - n ?d - direction) :notation (?t ?a ?b ?d)"
                " :precondition (> ?a ?b))"));
    CHECK(table.answer("axel3-12northeast") == "axel3-12northeast");
    CHECK(table.answer("AXE121North") == "axe121north");
    CHECK(table.answer("axe112north") == "axe112north");
    CHECK(table.answer("axe-0-1north") == "it is not a move of this game");
    CHECK(table.read("axe99999999999999999999north").refusal.kind == Kind::not_a_move);
}

TEST_CASE("a notation that gives the same arguments as an earlier one still finds the moves that it alone means") {
    const std::string start = "(:types n - (range 1 3)) (:action take :parameters (?a ?b - n) :notation (?a \"-\" ?b)";
    const Playing two(game_of(start + R"( :reads ("t" ?a (when (= ?b 2) "!")) :reads ("t" ?a (when (= ?b 3) "!"))))"));
    CHECK(strings(two.read("t1!").refusal.candidates) == Strings{"1-2", "1-3"});
    const Playing same(game_of(start + R"( :precondition (= ?b 2) :reads ("t" ?a) :reads ("t" ?a (maybe "+"))))"));
    CHECK(same.answer("t1") == "1-2");
}

TEST_CASE("a move may begin with the notation of a step") {
    const Playing table(game_of(R"((:action begin :notation () :effect (then (go))) (:step go :notation ("go")))"));
    CHECK(table.answer("go") == "go");
}

TEST_CASE("naming a move makes none of the effects that come after its last printed part") {
    const Playing table(game_of(
        "(:predicates (done)) (:functions (n) - (range 0 1)) (:action up :effect (increase (n) 2) :after (done))"));
    const Value up_and_after[] = {0, 1};
    const Binding move(up_and_after, 2);
    CHECK_THROWS_AS(plain::position_after(table.rules, table.position.data, move), RulesError);
    CHECK(str(plain::name_of(table.rules, table.position.data, move)) == "up");
}

TEST_CASE("a refusal has a kind") {
    const Playing start("chess");
    for (const char* text : {"", "hello", "e", "e2e4e5", "\xff\xfe"})
        CHECK(start.read(text).refusal.kind == Kind::not_a_move);
    CHECK(start.read(std::string(2'000'000, 'e')).refusal.kind == Kind::not_a_move);
    CHECK(start.read("e2e9").refusal.kind == Kind::off_board);
    CHECK(start.answer("e2e9") == "e9 is off the board");
    CHECK(Playing("pegs").answer("a1a3") == "a1 is off the board");
    CHECK(Playing("connect4").answer("8") == "8 is off the board");
    CHECK(Playing("draughts").answer("11x33") == "33 is off the board");
    CHECK(Playing("nim").answer("9:1") == "9 is outside the range from 1 to 4");
    CHECK(Playing("tictactoe", "a1 b1 a2 b2 a3").read("c3").refusal.kind == Kind::game_over);
    CHECK(Playing("chess", "f3 e5 g4 Qh4").read("a3").refusal.kind == Kind::game_over);
    CHECK(Playing("chess", "Nf3 a6 d4 a5").answer("Nd2") == "it is ambiguous, and could mean b1d2 or f3d2");
}

TEST_CASE("the action that fits the move's shape is the one blamed") {
    const Playing frog("frog", "a1a2 h8h7");
    CHECK(frog.answer("a2b3") == "capture needs (has-frog black b3)");
    CHECK(frog.answer("a2a4") == "hop needs (beside a2 a4)");
    CHECK(frog.read("a2a4").refusal.is_never_met);
    CHECK_FALSE(frog.read("a2b3").refusal.is_never_met);
    CHECK(frog.answer("h7h6") == "hop needs (has-frog white h7)");

    const Playing start("chess");
    CHECK(start.answer("b1b3") == "piece needs (reaches n b1 b3)");
    CHECK(start.answer("e2e5") == "push needs (ahead white e2 e5)");
    CHECK(start.answer("exd3").starts_with("pawn-capture needs (occupies black d3)"));
    CHECK(start.answer("e1g1").starts_with("castling needs (path-is-clear e1 h1)"));
    CHECK(Playing("chess", "e4 e5 Ke2 a6 Ke1 a5 Nf3 h6 Be2 h5").answer("O-O") == "castling needs (may-castle h1)");
}

TEST_CASE("what the text leaves open stays open") {
    CHECK(Playing("chess").answer("e4e5") == "piece needs (at white ?kind e4)");
    CHECK(Playing("chess").answer("Nf6") == "piece needs (reaches n ?from f6)");
    CHECK(Playing("nim").answer("2:0") == "take needs (>= ?n 1)");
    CHECK(Playing("nim").answer("1:2") == "take needs (<= 2 (size 1))");
}

TEST_CASE("a refusal follows derived facts down to the one that is to blame") {
    const Playing start("chess");
    const plain::Refusal refusal = start.read("Bh6").refusal;
    CHECK(refusal.kind == Kind::precondition);
    CHECK(str(refusal.rule) == "piece");
    CHECK(str(refusal.message) ==
          "piece needs (path-is-clear c1 h6), which needs (empty d2), but (at white p d2) holds");
    CHECK(strings(refusal.trail) == Strings{"(path-is-clear c1 h6)", "(empty d2)", "(not (occupies white d2))"});
    CHECK(str(refusal.unmet) == "(not (at white p d2))");
    REQUIRE(refusal.cells.size == 1);
    CHECK(str(plain::cell_name(start.rules, refusal.cells[0])) == "d2");
    CHECK_FALSE(refusal.is_evidence);
}

TEST_CASE("deeply nested alternatives are explained at once") {
    std::string condition = "(q)";
    for (int depth = 0; depth < 40; ++depth) condition = fmt::format("(or (and (p) {}) (q))", condition);
    const Playing table(
        game_of("(:predicates (p) (q)) (:init (p)) (:action wait) (:action go :precondition " + condition + ")"));
    CHECK(table.answer("go") == "go needs (q)");
}

TEST_CASE("a broken invariant is named, with its witness") {
    const plain::Refusal refusal = Playing("chess", "e4 f5 Qh5+").read("a6").refusal;
    CHECK(refusal.kind == Kind::invariant);
    CHECK(str(refusal.rule) == "king-is-safe");
    CHECK(str(refusal.message).ends_with("but (attacks white e8) holds, given (at white q h5)"));
    CHECK(refusal.is_evidence);
}

TEST_CASE("a move of several steps must be written to its end") {
    const Playing table("draughts",
                        "11-15 22-18 15x22 25x18 9-14 18x9 6x13 30-25 8-11 24-19 5-9 19-16 12x19 23x16 11x20 26-22 "
                        "20-24 28x19 7-11 22-18 2-7 25-22 1-5 27-23 3-8 18-14");
    CHECK(table.answer("9x18x25") == "9x18x25");
    CHECK(table.read("9x18").refusal.kind == Kind::unfinished);
    CHECK(table.answer("9x18") == "the move must go on: jump from 18, as in 9x18x25 or 9x18x27");
    CHECK(str(table.read("9x18x25x18").refusal.rule) == "leg");
    CHECK(table.answer("11-15") == "slide needs (not (can (jump)))");
    CHECK(table.answer("9zz") == "it is not a move of this game");
}

TEST_CASE("a move that is given by its arguments is explained as a written one is") {
    const Playing frog("frog");
    const Value hop[] = {0, plain::cell_named(frog.rules, "a1"), plain::cell_named(frog.rules, "a3")};
    CHECK(str(plain::explain_attempt(frog.rules, frog.position.data, {hop, 3}).message) == frog.answer("a1a3"));
}

}  // namespace plain_tests
