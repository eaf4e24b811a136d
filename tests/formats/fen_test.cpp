#include "positions.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

using namespace precept;

namespace {

Match chess_at(std::string_view fen) { return from_fen(bundled_game("chess"), fen, {"--fen"}); }

}  // namespace

TEST_CASE("FEN prints as the standard has it, and reads back") {
    const std::string sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    CHECK(to_fen(match_after("chess", "e4 c5 Nf3")) == sicilian);
    CHECK(chess_at(sicilian).position() == position_after("chess", "e4 c5 Nf3"));
    CHECK(to_fen(from_json(bundled_game("chess"), "{\"fen\": \"" + sicilian + "\"}")) == sicilian);
}

TEST_CASE("the counters are optional, and spacing and the order of flags are free") {
    CHECK(to_fen(chess_at(" r3k3/8/8/8/8/8/8/4K2R\tB  qK -\r\n")) == "r3k3/8/8/8/8/8/8/4K2R b Kq - 0 1");
    CHECK(to_fen(chess_at("4k3/8/8/8/8/8/8/4K2R w - - 12")) == "4k3/8/8/8/8/8/8/4K2R w - - 12 1");
    CHECK(chess_at("4k3/8/8/8/8/8/8/4K2R w - - 150 99").outcome().status == Status::drawn);
    CHECK_FALSE(chess_at("4k3/8/8/8/8/8/8/4K2R b - - 2147483647 2147483647").replay("Kd8"));
}

TEST_CASE("a line is read with what is pasted around it, and as EPD") {
    const std::string fields = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    for (const std::string& line :
         {"FEN: " + fields, "position fen " + fields, "[FEN \"" + fields + "\"]\r\n", "\ufeff“" + fields + "”",
          std::string("4k3/8/8/8/8/8/4P3/4K3\u00a0w – —"), fields + " bm e4; id \"a; hmvc 9\"; c1 \"x\";",
          fields + " bm e4", fields + " 0 1;D1 6 ;D2 30", fields + ";"})
        CHECK(to_fen(chess_at(line)) == fields + " 0 1");
    CHECK(to_fen(chess_at(fields + " hmvc 7; fmvn 30;")) == fields + " 7 30");
    CHECK_INPUT_ERROR(chess_at(fields + " hmvc x;"), "expected a whole number");
    CHECK_INPUT_ERROR(chess_at(fields + " 0 1 moves e2e4"), "--moves");
    CHECK_INPUT_ERROR(chess_at(fields + " e4 Kd7;"), "unexpected 'e4'");
    CHECK_INPUT_ERROR(chess_at(fields + " bm e4\n" + fields), "give one position");
}

TEST_CASE("a shogi position is read with the labels that its programs give it") {
    const std::string line = "4k4/9/9/9/9/9/9/9/4K4 w 2Pr 7";
    for (const std::string& pasted :
         {"sfen " + line, "position sfen " + line, "SFEN:" + line, "[Sfen \"" + line + "\"]"})
        CHECK(to_fen(from_fen(bundled_game("shogi"), pasted)) == line);
    CHECK(to_fen(from_record(bundled_game("shogi"), "[SFEN \"" + line + "\"] 5a5b")) ==
          "9/4k4/9/9/9/9/9/9/4K4 b 2Pr 8");
}

TEST_CASE("an en passant cell stays only if the capture is legal") {
    CHECK(chess_at("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1").position() ==
          position_after("chess", "e4"));
    CHECK(to_fen(chess_at("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1")) == "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1");
    CHECK(to_fen(chess_at("4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1")) == "4k3/8/8/K2pP2r/8/8/8/8 w - - 0 1");
}

TEST_CASE("a malformed line is refused with its field, and an impossible one with its condition") {
    const std::pair<const char*, const char*> mistakes[] = {
        {"", "--fen: field 1, the board: it is missing"},
        {"4k3/8/8/8/8/8/4K3 w - -", "expected 8 rows with / between them, not 7"},
        {"4k3/8/8/8/8/8/8/4K2 w - -", "row 1 must have 8 cells, but '4K2' has fewer"},
        {"4k3/99999999999999/8/8/8/8/8/4K3 w - -", "row 7 must have 8 cells"},
        {"4k3/8/8/8/8/8/8/4K2X w - -", "unknown glyph 'X' on h1"},
        {"4k3/8/8/8/8/8/8/4K3 x - -", "field 2, the turn: expected w or b, not 'x'"},
        {"4k3/8/8/8/8/8/8/4K3 w", "field 3, the flags: it is missing"},
        {"4k3/8/8/8/8/8/8/4K2R w KK -", "'K' is given twice"},
        {"4k3/8/8/8/8/8/8/4K2R w H -", "expected - or some of K, Q, k and q"},
        {"4k3/8/8/8/8/8/8/4K3 w - e9", "field 4, the cell: 'e9'"},
        {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "field 5"},
        {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 bm", "unexpected 'bm'"},
        {"4k3/8/8/8/8/8/8/K3K3 w - -", "it fails one-king-each"},
        {"4k3/8/8/8/8/8/8/4K3 w K -", "it fails castling"},
    };
    for (const auto& mistake : mistakes) CHECK_INPUT_ERROR(chess_at(mistake.first), mistake.second);
    CHECK_INPUT_ERROR(from_fen(bundled_game("frog"), "8/8"), "frog has no one-line form");
    CHECK_INPUT_ERROR(from_fen(bundled_game("xiangqi"), "4k4/9/9/9/9/9/9/9/9/3K5 w K -"), "expected -, not 'K'");
    CHECK_INPUT_ERROR(from_fen(bundled_game("quoridor"), "é1 / / e1 e9 / 9 10 / 1"), "'é1' cannot be");
}

TEST_CASE("any game may declare a one-line form") {
    const Game wide = Game::parse(R"((define (game wide) (:players a b c) (:board 13 2 :where (not (= ?c a1)))
        (:predicates (stone ?c - cell)) (:legend ("●" (stone ?c)) (".")) (:fen (turn "1" "2" "3") (board))
        (:action put :parameters (?c - cell) :precondition (not (stone ?c)) :effect (stone ?c))))");
    const Match match = match_after(wide, "b2 m1");
    CHECK(to_fen(match) == "3 1●11/11●");
    CHECK(from_fen(wide, to_fen(match)).position() == match.position());

    const Game pits = Game::parse(R"((define (game pits) (:board 3 1) (:functions (seeds ?c - cell) - (range 0 20))
        (:legend ("." (= (seeds ?c) 0)) ((seeds ?c))) (:fen (board))
        (:action add :parameters (?c - cell) :precondition (< (seeds ?c) 15) :effect (increase (seeds ?c) 6))))");
    CHECK(to_fen(match_after(pits, "a1 a1 c1")) == "(12).6");
    CHECK(from_fen(pits, "(12).6").position() == match_after(pits, "a1 a1 c1").position());
}
