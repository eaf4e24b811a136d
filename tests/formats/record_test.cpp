#include "positions.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

using namespace precept;

namespace {

const std::string tagged_record = "[FEN  \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. e4 *";
const std::string after_tagged_record = "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1";

}  // namespace

TEST_CASE("from_record plays the chosen game from its own tag") {
    const Game& chess = bundled_game("chess");
    CHECK(to_fen(from_record(chess, "1. d4 * " + tagged_record, {}, 2)) == after_tagged_record);
    CHECK_INPUT_ERROR(from_record(chess, "1. d4 *\n" + tagged_record, {"my.pgn"}), "my.pgn:2:1: ");
    CHECK_INPUT_ERROR(from_record(chess, "1. d4", {}, -1), "there is no game -1");
    CHECK_THROWS_AS(from_record(chess, "1. d5"), Refused);
}

TEST_CASE("replay takes a FEN tag for a new match, and holds any other to it") {
    Match match(bundled_game("chess"));
    CHECK(match.replay("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"] d4"));
    CHECK(match.position() == match.game().start());
    CHECK_FALSE(match.replay(tagged_record));
    CHECK(to_fen(match) == after_tagged_record);
    CHECK(match.replay(tagged_record).value().reason == "the FEN tag gives another position than the match is in");
    match.undo();
    CHECK_FALSE(match.replay(tagged_record));
}

TEST_CASE("replay refuses a record with a flaw, and plays none of it") {
    Match match(bundled_game("tictactoe"));
    CHECK(match.replay("a1 b2; c3").value().message().starts_with("move 3, '; c3', is refused: it reads as a comment"));
    CHECK(match.history().empty());
}

TEST_CASE("the moves of a JSON position are read as any record is") {
    const Game& chess = bundled_game("chess");
    CHECK(from_json(chess, R"({"moves": "{[FEN \"8/8\"]} 1 e4$1"})").position() == position_after("chess", "e4"));
    CHECK_INPUT_ERROR(from_json(chess, R"({"moves": ["e4", "e5; Nf3"]})"), "1:11: moves:2:3: '; Nf3'");
    CHECK_INPUT_ERROR(
        from_json(chess, R"({"fen": "3k4/8/8/8/8/8/4P3/4K3 w - -", "moves": "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"]"})"),
        "the FEN tag gives another position");
}

TEST_CASE("a record in SGF is refused, and is not taken for a remark") {
    for (const char* record : {"(;GM[1]SZ[9];B[ee];W[cc])", "(;GM[1]\nPB[a]\n;B[ee]\n;W[cc]\n)\n"})
        CHECK_INPUT_ERROR(from_record(bundled_game("go"), record), "looks like SGF");
}

TEST_CASE("a numbered cell may have a leading zero") {
    CHECK(position_after("draughts", "1. 09-14 22-18 2. 05-09") == position_after("draughts", "9-14 22-18 5-9"));
    CHECK(bundled_game("draughts").start().check("009-14").refusal().kind == Refusal::Kind::not_a_move);
}

TEST_CASE("where moves have spaces, a full stop ends one only at the end of a line, and a bracket needs no partner") {
    const Game game = Game::parse(R"pddl((define (game g) (:action a :notation ("go on"))
        (:action b :notation ("(go")) (:action c :notation ("[a, b]"))))pddl");
    CHECK(match_after(game, "go on.\r\ngo on.\n(go\n(go\n[a, b] go on.").history().size() == 6);
    CHECK(Match(game).replay("go on. go on").value().move == "go on. go on");
}

TEST_CASE("a record of too many moves is refused by its name") {
    std::string record;
    for (int ply = 0; ply <= Match::max_recorded_plies; ++ply) record += "a1 ";
    CHECK_INPUT_ERROR(from_record(bundled_game("tictactoe"), record, {"long.txt"}), "long.txt: 100001 moves are more");
}
