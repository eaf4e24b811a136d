#include "playing.hpp"

#include <fmt/ranges.h>

namespace plain_tests {
namespace {

/// A record's moves with `|` between them, or its flaw after a `!`.
std::string cut(const Playing& table, std::string_view text, int chosen = 0) {
    const plain::Record record = plain::read_record(table.rules, text, chosen);
    if (record.flaw)
        return fmt::format("! {} {}", text.substr(record.flaw.place.first, record.flaw.place.count), record.flaw.cause);
    Strings moves;
    for (const Range move : record.moves) moves.emplace_back(text.substr(move.first, move.count));
    return fmt::to_string(fmt::join(moves, "|"));
}

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

/// Of a flaw, only the beginning is compared.
void check_cuts(const Playing& table, Cases cases) {
    for (const auto& each : cases) {
        CAPTURE(each.first);
        const std::string found = cut(table, each.first);
        CHECK((each.second.starts_with("! ") ? found.substr(0, each.second.size()) : found) == each.second);
    }
}

void check_all_give(const Playing& table, const std::string& moves, const Strings& records) {
    for (const std::string& record : records) check_cuts(table, {{record, moves}});
}

Playing written_as(const std::string& parts) {
    return Playing(game_of("(:types n - (range 0 9)) (:action go :parameters (?a ?b - n) :notation (" + parts + "))"));
}

}  // namespace

TEST_CASE("the standard's import format is read") {
    check_all_give(Playing("chess"), "e4|e5|Nf3",
                   {"1. e4$1 e5$2$14 2. Nf3*", "1 e4 e5 2 Nf3", "1 . e4 1 ... e5 2.Nf3 1-0",
                    "1.e4{a (b}e5(1...c5{)}(1...e6))2.Nf3", "% 1. d4\n1. e4 e5\n%x\n2. Nf3",
                    "1. e4 ; a {note\r1... e5 2. Nf3", "1. e4 (1. d4 ; :)\n d5) e5 2. Nf3",
                    "1. e4 {a { b; c} e5 2. Nf3 1/2-1/2", R"([Event "12\" [board\"]"][Site "\\"] e4 e5 Nf3)",
                    "[ Event\n\"a\"\n]\v\te4 e5 Nf3", "{[Variant \"Atomic\"]} e4 e5 Nf3"});
}

TEST_CASE("what people and careless programs add is passed over") {
    check_all_give(Playing("chess"), "e4|e5|Nf3",
                   {"\ufeff1.\u00a0e4\u20031\u2026e5\u200b\u2028 2．Nf3 ½–½", "e4 ± e5∓ +− Nf3 =/∞ +/- !? e.p. 0—1",
                    "1) e4, e5. 2) Nf3.", "1. e4 1. e5 2. Nf3", "e4 (good; safe) e5 [%clk 0:05] Nf3 [forced]",
                    R"([Site "C:\"] [Event "the "big" one"] e4 e5 Nf3)",
                    "[Event “a”] [Round 1] [Site 'b'] e4 e5 Nf3 [Result \"*\"]",
                    "[pgn]1. e4 [1. d4 d5] e5 2. Nf3[/pgn]", "“e4” ‘e5’ `Nf3`", "```pgn\n1. e4 e5 2. Nf3\n```",
                    "\"1. e4 e5 2. Nf3\"", "[Variant \"From Position\"] [Variant \"CHESS\"] e4 e5 Nf3"});
    check_all_give(Playing("chess"), "", {"", " \n *", "[]", "{a remark}", "[Event \"a\"] {e4} *"});
}

TEST_CASE("what could be a move is kept, to be refused as one") {
    check_cuts(Playing("chess"), {{"e4 -- e5", "e4|--|e5"},
                                  {"e4 7 e5", "e4|7|e5"},
                                  {"5254 5755", "5254|5755"},
                                  {"N f3", "N|f3"},
                                  {"e4 % e5", "e4|%|e5"},
                                  {"e4' $ <e5>", "e4'|$|<e5>"}});
    check_cuts(Playing("kalah"), {{"3", "3"}, {"c1 2", "c1|2"}});
    check_cuts(Playing("connect4"), {{"1 4 8 4453 2", "1|4|8|4453|2"}});
}

TEST_CASE("a list is read as its moves") {
    check_all_give(Playing("tictactoe"), "a1|b2",
                   {R"(["a1","b2"])", "[\n  \"a1\",\n  \"b2\"\n]\n", "['a1', 'b2']", "[a1 b2]", "[a1, b2] 1-0",
                    R"(["1. a1 b2"])", "[“a1”, “b2”]"});
    check_cuts(Playing("tictactoe"), {{"[5, 1]", "5|1"},
                                      {R"(["a1", null, "zz"])", "a1|null|zz"},
                                      {"[[1, 2], [3, 1]]", "! [1, 2] is a list within a list"},
                                      {"[a1] [b2]", "! b2 begins a second game"},
                                      {"a1 [b2, c3]", "! [b2, c3] could be moves to play"},
                                      {"[foo, bar]", "! [foo, bar] reads as a remark"},
                                      {"{a1, b2}", "! {a1, b2} reads as a remark"},
                                      {R"({"moves": ["a1"]})", R"(! {"moves": ["a1"]} reads as a remark)"},
                                      {"('a1', 'b2')", "! ('a1', 'b2') reads as a remark"},
                                      {"(a1 b2) c3", "! (a1 b2) reads as a variation"}});
}

TEST_CASE("a comment that may hold moves is refused, unless the record shows that none is missing") {
    check_cuts(Playing("chess"), {{"e4; e5; Nf3", "! ; e5; Nf3 reads as a comment"},
                                  {"e4 ; e9", "! ; e9 reads as a comment"},
                                  {"e4; then e5", "! ; then e5 reads as a comment"},
                                  {";e4;e5", "! ;e4;e5 reads as a comment"},
                                  {"1. e4 e5; 2. Nf3 Nc6\n3. Bb5", "! ; 2. Nf3 Nc6 reads as a comment"},
                                  {"1. e4 {good e5 2. Nf3 {safe} Nc6", "! {good e5 2. Nf3 {safe} may lack its '}'"},
                                  {"1. e4 ; d4\n1... e5", "e4|e5"},
                                  {"[Event \"a\"] 1. e4 ; d4\ne5 *", "e4|e5"},
                                  {"e4 ; e5 is the usual reply\nc5;\n; Nf3 d6\n", "e4|c5"},
                                  {"1. e4 {or d4 {sic} 1... e5", "e4|e5"}});
    check_cuts(Playing("connect4"), {{"4;4;5", "! ;4;5 reads as a comment"}});
}

TEST_CASE("a bracket with no partner is a flaw") {
    check_cuts(Playing("chess"), {{"e4 {never e5", "! { is never closed"},
                                  {"e4 (d4 e5", "! ( is never closed"},
                                  {"e4 (d4\n\n[Event \"b\"] d4 )", "! ( is never closed"},
                                  {"[Event \"a\" e4 [Site \"b\"]", "! [ is never closed"},
                                  {"\"e4 e5", "! \" is never closed"},
                                  {"e4 d4) e5", "! ) closes nothing"}});
}

TEST_CASE("a number is told from a move that is one") {
    const Playing columns("connect4");
    check_all_give(columns, "4|4|5|3",
                   {"4,4,5,3.", "4 4 5 3 .", "1. 4 4 2. 5 3", "1.4 4 2.5 3", "1. 4 4 2. 5 3 3. *",
                    "1. 4 2. 4 3. 5 4. 3", "7. 4 4 8. 5 3", "1 . 4 4 2 . 5 3", "[4, 4, 5, 3]"});
    check_cuts(columns, {{"4.", "4"},
                         {"1. 4 4 2. 3 1.", "4|4|3|1"},
                         {"4,4,2.", "4|4|2"},
                         {"4. 4. 5. 3.", "! 4. could be a move or a move number"},
                         {"1.2.3.4", "! 2. could be"},
                         {"4.5", "! 4. could be"},
                         {"4, 4, 5. 3, 2", "! 5. could be"},
                         {"1. 4 4 2. 5 3.", "! 3. could be"},
                         {"1.", "! 1. could be"}});
    check_cuts(Playing("tictactoe"), {{"a1 b2 2. c3", "a1|b2|c3"}, {"a1 b2 2.", "! 2. could be"}});
    check_all_give(Playing("draughts"), "11-15|22-18|15x22",
                   {"1. 11-15 22-18 2.15x22 0-1", "1 11-15 22-18 2 15x22", "1. 11-15 22-18 9. 15x22 10.",
                    "[Result \"1-1\"] 11-15 22-18 15x22 1-1"});
    check_cuts(Playing("nim"),
               {{"1. 2:3 1:1.", "2:3|1:1"}, {"23 1:1", "! 23 could be"}, {"7 2:3 1:1 8 3:1", "2:3|1:1|3:1"}});
}

TEST_CASE("games are counted, and one can be chosen") {
    const Playing chess("chess");
    for (const char* two : {"[Event \"a\"] e4 e5 [Event \"b\"] d4 d5 *", "e4 e5 1-0 d4 d5", "1. e4 e5\n\n1. d4 d5",
                            "1 e4 e5 * 1 d4 d5 *", "[\"e4\", \"e5\"]\n[\"d4\", \"d5\"]"}) {
        CAPTURE(std::string(two));
        CHECK(plain::read_record(chess.rules, two).games == 2);
        CHECK(cut(chess, two).ends_with("begins a second game"));
        CHECK(cut(chess, two, 1) == "e4|e5");
        CHECK(cut(chess, two, 2) == "d4|d5");
    }
    const std::string mixed = "[Variant \"Atomic\"] [FEN \"x\"] e4; e5\n* [Event \"b\"] * [Event \"c\"] c4 * d4 {";
    CHECK(cut(chess, mixed, 1).starts_with("! [Variant \"Atomic\"] is for other rules"));
    CHECK(cut(chess, mixed, 2).empty());
    CHECK(cut(chess, mixed, 3) == "c4");
    CHECK_FALSE(plain::read_record(chess.rules, mixed, 3).has_fen);
    CHECK(cut(chess, "e4 {a *\n[Event \"b\"] d4 {b} *\n[Event \"c\"] c4", 2).starts_with("! {a"));
}

TEST_CASE("a FEN tag is found in any spelling, and only as a tag") {
    const Playing chess("chess");
    const auto fen_of = [&](std::string_view text) {
        const plain::Record record = plain::read_record(chess.rules, text);
        return std::string(record.has_fen ? text.substr(record.fen.first, record.fen.count) : "none");
    };
    for (const char* tag : {"[FEN \"8/8 w\"]", "[ FEN\t\"8/8 w\" ]", "[fen\"8/8 w\"]", "[FEN\u00a0“8/8 w”]",
                            "[FEN '8/8 w']", "[FEN 8/8 w]", "[FEN: \"8/8 w\"]"})
        CHECK(fen_of(std::string(tag) + " e4") == "8/8 w");
    for (const char* remark : {"{[FEN \"8/8 w\"]} e4", "; [FEN \"8/8 w\"]\ne4", "%[FEN \"8/8 w\"]\ne4",
                               "e4 ([FEN \"8/8 w\"])", R"([Event "[FEN \"8/8 w\"]"] e4)"})
        CHECK(fen_of(remark) == "none");
    check_cuts(chess, {{"[FEN \"a\"] [FEN \"b\"] e4", "! [FEN \"b\"] is a second FEN tag"}});
}

TEST_CASE("a sign that the notation uses keeps that meaning in a record") {
    check_cuts(written_as("?a \"-\" ?b"), {{"2-1 1-0 0–1", "2-1|1-0|0–1"}});
    check_cuts(written_as("?a \".\" ?b"), {{"1. 2.3 4.5 2.6.7", "2.3|4.5|6.7"}});
    check_cuts(written_as("?a \";\" ?b"), {{"1;2 3;4", "1;2|3;4"}});
    check_cuts(written_as("?a \"*\" ?b \"'\""), {{"1*2' 3*4' *", "1*2'|3*4'"}, {"[\"1*2'\"]", "1*2'"}});
    check_cuts(written_as("\"%\" ?a \"$\" ?b"), {{"%1$2\n%3$4", "%1$2|%3$4"}});
    check_cuts(written_as("?a \"→\" ?b"), {{"1→2 ± 3→4", "1→2|3→4"}});
    check_cuts(written_as("\"[\" ?a ?b \"]\""), {{"[Event \"a\"] [12] [34]", "[12]|[34]"}});
    check_all_give(written_as("\"(\" ?a \",\" ?b \")\""), "(1,2)|(3,4)",
                   {"(1,2) (3,4)", "(1,2), (3,4)", R"j(["(1,2)","(3,4)"])j"});
    check_cuts(written_as("\"(go \" ?a \" \" ?b \")\""), {{"(go 1 2) (go 3 4) ; cost 2", "(go 1 2)|(go 3 4)"}});
    check_all_give(
        written_as("\"go \" ?a \" \" ?b"), "go 1 2|go 3 4|go 5 6",
        {"go 1 2 , go 3 4\ngo 5 6.", "1. go 1 2\r2. go 3 4 {x}\r3. go 5 6 *", R"(["go 1 2", "go 3 4", "go 5 6"])"});
}

TEST_CASE("a move is read through its typography") {
    const Playing chess("chess", "e4 d5");
    for (const char* text : {"♘f3", "♞\ufe0ff3", "Ng1–f3", "Ｎｆ３", "Nf3‼", "Nf3+-", "Nf3+/=", "\\u2658f3"})
        CHECK(chess.answer(text) == "g1f3");
    for (const char* text : {"ed5", "e×d5", "♙exd5", "Pe4xd5", "exd5e.p."}) CHECK(chess.answer(text) == "e4d5");
    CHECK(Playing("amazons").answer("d1-d7\\/g7") == "d1-d7/g7");

    const Playing own(
        game_of(R"((:board 2 1) (:predicates (horse ?c - cell)) (:legend ("s" :picture "♞" (horse ?c)) ("."))
        (:action put :parameters (?c - cell) :notation ("S" ?c))
        (:action promote :parameters (?c - cell) :notation ("S" ?c "+"))
        (:action decline :parameters (?c - cell) :notation ("S" ?c "="))
        (:action cross :parameters (?c - cell) :notation ("×" ?c)))"));
    CHECK(own.answer("♘a1") == "Sa1");
    CHECK(own.answer("Sa1+!") == "Sa1+");
    CHECK(own.answer("Sa1=?") == "Sa1=");
    CHECK(own.answer("×a1!") == "×a1");
}

TEST_CASE("a capture with no x is a pawn's or a bishop's, whichever is legal") {
    CHECK(Playing("chess", "e4 e5").answer("bc4") == "f1c4");
    CHECK(Playing("chess", "b3 c5 a3 c4").answer("bc4") == "b3c4");
    CHECK(strings(Playing("chess", "b3 c5 e3 c4").read("bc4").refusal.candidates) == Strings{"b3c4", "f1c4"});
}

}  // namespace plain_tests
