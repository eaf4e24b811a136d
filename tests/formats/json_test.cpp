#include "positions.hpp"
#include "scratch.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

using namespace precept;

namespace {

Match loaded(const std::string& game, std::string_view text, bool unchecked = false) {
    return from_json(bundled_game(game), text, {"in.json", unchecked});
}

Position loaded_position(const std::string& game, std::string_view text) { return loaded(game, text).position(); }

}  // namespace

TEST_CASE("every way to write a position gives the same one") {
    const Position expected = position_after("tictactoe", "a3 b3 a2 a1");
    for (const char* text : {
             R"({"format": 1, "game": "tictactoe", "turn": "x", "facts": [["mark", "x", "a3"], ["mark", "x", "a2"],
                 ["mark", "o", "b3"], ["mark", "o", "a1"]]})",
             R"({"game": " TicTacToe ", "board": ["XO.", "x..", "O.."]})",
             R"({"board": ["X O .", "X . .", "O . ."]})",
             R"({"board": ["XO ", "X  ", "O  "], "history": null})",
             R"({"board": [["X", "O", " "], ["X", null, ""], ["O", " ", " "]], "turn": "X"})",
             R"({"Board": ["X", "O", null, "X", null, null, "O", null, null]})",
             R"({"moves": ["a3", "b3", 4, "A1"]})",
             R"({"moves": "1. a3 b3 2. a2 a1"})",
             R"({"board": ["XO.", "...", "..."], "moves": ["a2", "a1"]})",
             "\xef\xbb\xbf{\r\n\t\"board\": [\"XO.\", \"X..\", \"O..\"]\r\n}\r\n",
         }) {
        CAPTURE(text);
        CHECK(loaded_position("tictactoe", text) == expected);
    }
}

TEST_CASE("holes may be blanks, dots or left out") {
    for (const char* text : {
             R"({"board": ["  ooo  ", "  ooo  ", "ooooooo", "ooo.ooo", "ooooooo", "..ooo..", "  ooo"]})",
             R"({"board": ["ooo", "    o o o", "ooooooo", "ooo ooo", "ooooooo", "ooo", ["o", "o", "o"]]})",
         })
        CHECK(loaded_position("pegs", text) == bundled_game("pegs").start());
    CHECK_INPUT_ERROR(loaded("pegs", R"({"board": ["ooooooo", "", "", "", "", "", ""]})"), "row 7 has a glyph where");
}

TEST_CASE("a board may give a function's values") {
    for (const char* text : {R"({"board": ["867", "254", "3.1"]})", R"({"board": [8, 6, 7, 2, 5, 4, 3, 0, 1.0]})"})
        CHECK(loaded_position("puzzle8", text) == bundled_game("puzzle8").start());
    CHECK_INPUT_ERROR(loaded("puzzle8", R"({"board": ["967", "254", "3.1"]})"), "unknown glyph '9' on a3");
}

TEST_CASE("a board leaves false what no glyph shows, unless no move changes it") {
    const std::string rooks = R"({"board": ["....k...", "........", "........", "........", "........", "........",
                                            "........", "R...K..R"])";
    CHECK(to_fen(loaded("chess", rooks + "}")) == "4k3/8/8/8/8/8/8/R3K2R w - - 0 1");
    CHECK(to_fen(loaded("chess", rooks + R"(, "facts": [["may-castle", "h1"], ["passed", "a6"]]})")) ==
          "4k3/8/8/8/8/8/8/R3K2R w K - 0 1");

    const Game walk = Game::parse(R"((define (game walk) (:board 3 1)
        (:predicates (at ?c - cell) (home ?c - cell) (tired)) (:functions (fuel) - (range 0 9))
        (:legend ("@" (at ?c)) (".")) (:init (at a1) (home c1) (tired) (assign (fuel) 7))
        (:action rest :precondition (tired) :effect (not (tired)))))");
    const Position position = from_json(walk, R"({"board": [".@."]})").position();
    CHECK(in_one_line(position.facts()) == "(at b1) (home c1)");
    CHECK(in_one_line(position.values()) == "(= (fuel) 7)");
}

TEST_CASE("a missing turn is the first player for whom the position is valid") {
    CHECK(loaded_position("tictactoe", R"({"board": ["X..", "...", "..."]})").turn() == 1);
    CHECK(loaded_position("nim", R"({"values": [["size", 4, 0]]})").turn() == 0);
}

TEST_CASE("an impossible position is refused by the condition's name, unless unchecked") {
    const std::string_view two_crosses = R"({"board": ["XX.", "...", "..."]})";
    CHECK_INPUT_ERROR(loaded("tictactoe", two_crosses),
                      "in.json:1:1: this position is not valid: it fails turns-alternate");
    CHECK(loaded("tictactoe", two_crosses, true).position().faults() == std::vector<std::string>{"turns-alternate"});
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"board": ["XXX", "OO.", "OOX"]})"),
                      "with x to move it fails no-play-after-a-win; with o to move it fails turns-alternate");
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"turn": "o"})"), "turns-alternate");
}

TEST_CASE("every cell must match one glyph, even unchecked") {
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"facts": [["mark", "x", "a1"], ["mark", "o", "a1"]]})", true),
                      "none matches a1, which has (mark x a1) and (mark o a1)");
    CHECK_INPUT_ERROR(loaded("frog", R"({"facts": [["has-frog", "white", "a1"]]})"), "a8, which has no facts");
}

TEST_CASE("a position's settings configure the game") {
    const Match match = loaded("connect4", R"({"settings": {"width": 2, "height": 2}, "board": ["..", "R."]})");
    CHECK(match.game() == Game::open("connect4", {{"width", 2}, {"height", 2}}));
    CHECK(loaded_position("connect4", to_json(match.position())) == match.position());
    CHECK_INPUT_ERROR(loaded("connect4", R"({"settings": {"widht": 5}})"),
                      "1:15: unknown setting 'widht'; did you mean");
    CHECK_INPUT_ERROR(loaded("connect4", R"({"settings": {"width": 0}})"), "width");
    CHECK_INPUT_ERROR(loaded("connect4", R"({"settings": {"width": 2.5}})"), "a whole number for width, not '2.5'");
}

TEST_CASE("a default that depends on another setting follows a position's choice of it") {
    const Game game = Game::parse("(define (game g) (:settings (n 3 (range 1 9)) (k n (range 1 n))) (:board n 1))");
    CHECK(from_json(game, R"({"settings": {"n": 5}})").game().settings()[1].value == 5);
    CHECK(from_json(game, R"({"settings": {"n": 2}})").game().settings()[1].value == 2);
    CHECK(game.with({{"k", 2}}).with({{"n", 5}}).settings()[1].value == 2);
}

TEST_CASE("a FEN in a position is used, or refused if the other keys disagree") {
    CHECK(to_fen(loaded("chess", R"({"moves": "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. e4"})")) ==
          "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1");
    CHECK_INPUT_ERROR(loaded("chess", R"({"fen": "4k3/8/8/8/8/8/4P3/4K3 b - -", "history": {"moves": ["e2e4"]}})"),
                      "the FEN gives another position");
    CHECK_INPUT_ERROR(
        loaded(
            "chess",
            R"({"fen": "4k3/8/8/8/8/8/4P3/4K3 w - -", "facts": [["at", "white", "k", "e1"], ["at", "black", "k", "e8"]]})"),
        "the FEN gives another position");
}

TEST_CASE("a saved match keeps its start, its counters and its moves") {
    Match match = from_fen(bundled_game("chess"), "4k3/8/8/8/8/8/8/R3K3 b Q - 7 40");
    REQUIRE_FALSE(match.replay("Kd8 Ra2 Ke8 Ra1 Kd8 Ra2"));
    const Scratch files;
    save_match(match, files.path("a game.json"));
    Match again = load_match(bundled_game("chess"), files.path("a game.json"));
    CHECK(to_fen(again) == "3k4/8/8/8/8/8/R7/4K3 b - - 13 43");
    CHECK(again.repeats() == 2);
    CHECK(again.start() == match.start());
}

TEST_CASE("two accounts of a position must agree") {
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"board": ["X..", "...", "..."], "history": {"moves": ["b2"]}})"),
                      "\"history\" gives another position");
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"turn": "x", "history": {"moves": ["b2"]}})"), "another position");
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"history": {"moves": ["b2", "b2"]}})"), "1:30: in the history, 'b2'");
    CHECK_INPUT_ERROR(loaded("tictactoe", R"({"board": ["...", "...", "..."], "facts": [["mark", "x", "a1"]]})"),
                      "the board has '.' on a1, but the facts and values there make it 'X'");
    CHECK_INPUT_ERROR(loaded("nim", R"({"values": [["size", 2, 1], ["SIZE", 2, 0]]})"), "is given two values");
}

TEST_CASE("an illegal move in a position is a refusal, and not bad input") {
    CHECK_THROWS_WITH_AS(loaded("tictactoe", R"({"moves": ["b2", "b2"]})"), doctest::Contains("move 2, 'b2'"), Refused);
}

TEST_CASE("each mistake is reported with its place and cause") {
    const std::pair<const char*, const char*> mistakes[] = {
        {"", "in.json: this is empty"},
        {"{\"board\": [\"X.O\",\n  \".X.\"", "in.json:2:8: this is not JSON: unexpected end of input"},
        {R"({"turn": "x"} x)", "1:15: this is not JSON"},
        {R"({"turn": 1e999})", "this is not JSON: number overflow"},
        {"// mine\n{}", "1:1: this is not JSON: it cannot have comments"},
        {"```json\n{}", "remove the Markdown fence"},
        {"{'turn': 'x'}", "1:2: this is not JSON: strings take straight double quotes"},
        {R"({"turn": "x", })", "a comma cannot follow the last item"},
        {"[1]", "1:1: expected a position, as a JSON object, not a list"},
        {"{}", "this gives no position"},
        {"{\"turn\": \"x\",\n \"bord\": []}", "2:2: unknown key 'bord'; did you mean 'board'?"},
        {R"({"turn": "x", "turn": "o"})", "1:15: the key 'turn' is given twice"},
        {R"({"format": 2, "novelty": 1})", "1:12: this position is in format 2, and needs a newer version"},
        {R"({"format": 0})", "expected a format number"},
        {R"({"game": "frog"})", "1:10: this is a position of 'frog', not of tictactoe"},
        {R"({"turn": "z"})", "'z' cannot be the turn"},
        {R"({"turn": true})", "expected a player's name, not 'true'"},
        {R"({"settings": {"k": 3}})", "unknown setting 'k'; there are none"},
        {R"({"board": "X"})", "expected the board as a list"},
        {R"({"board": ["X.O", ".X."]})", "1:11: the board must list 3 rows or 9 cells, but lists 2"},
        {R"({"board": ["X.O", ".X", "..."]})", "1:19: row 2 must have 3 cells, not 2"},
        {R"({"board": ["X.é", "...", "..."]})", "1:12: unknown glyph 'é' on c3; expected 'X', 'O' or '.'"},
        {R"({"board": ["...", 7, "..."]})", "1:19: expected a row"},
        {R"({"facts": [[]]})", "1:12: expected a fact"},
        {R"({"facts": [["mark", "x", "a1"], ["mark", "x", "d9"]]})", "1:33: 'd9' cannot be argument 2 of mark"},
        {R"({"facts": [["line", "x"]]})", "line is derived"},
        {R"({"values": [["mark", "x", "a1", 1]]})", "mark is a fact, so it belongs under \"facts\""},
        {R"({"history": {"mvoes": []}})", "unknown key 'mvoes'"},
        {R"({"\u001b[2J": 1})", "unknown key '\\x1b[2J'"},
    };
    for (const auto& mistake : mistakes) CHECK_INPUT_ERROR(loaded("tictactoe", mistake.first), mistake.second);
    CHECK_INPUT_ERROR(loaded("nim", R"({"board": []})"), "nim has no board");
    CHECK_INPUT_ERROR(loaded("nim", R"({"values": [["size", 1, 8]]})"), "expected a number from 0 to 7");
}

TEST_CASE("a position past a limit is refused by that limit") {
    CHECK_INPUT_ERROR(loaded("tictactoe", std::string(1'000'000, '[')), "nested deeper than the limit of 16");
    CHECK_INPUT_ERROR(loaded("tictactoe", std::string((16 << 20) + 1, ' ')), "larger than the limit of 16 MiB");
    std::string zeros = "[0";
    for (int i = 0; i < 1'000'000; ++i) zeros += ",0";
    CHECK_INPUT_ERROR(loaded("tictactoe", zeros + "]"), "more values than the limit");
}
