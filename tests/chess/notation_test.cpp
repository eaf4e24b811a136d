#include <doctest/doctest.h>

#include "chess/chess.hpp"

namespace precept::tests {
namespace {

constexpr std::string_view busy = "r3k2r/1P6/8/3pP3/8/2p2N2/1P1B4/RN2K2R w KQkq d6 0 1";

std::string read_as(std::string_view move, std::string_view fen = busy) {
    const auto decision = from_fen(chess(), fen).position().check(move);
    return decision ? decision->name() : "refused";
}

Refusal refusal_of(std::string_view moves, std::string_view fen = first_position) {
    return from_fen(chess(), fen).replay(moves).value();
}

TEST_CASE("moves are written in SAN, with no more than tells them apart") {
    const auto written = [](std::string_view move, std::string_view fen = busy) {
        return from_fen(chess(), fen).position().check(move)->written();
    };
    for (const char* move : {"Nd4", "Nxc3", "Bxc3", "bxc3", "b4", "exd6", "b8=Q+", "bxa8=N", "O-O", "Rxa8+"})
        CHECK(written(move) == move);
    constexpr std::string_view queens = "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1";
    CHECK(written("e4e1", queens) == "Qee1");
    CHECK(written("h1e1", queens) == "Q1e1");
    CHECK(written("h4e1", queens) == "Qh4e1");
    CHECK(written("b1d2", "4r2k/8/8/8/4N3/8/8/1N2K3 w - - 0 1") == "Nd2");  // the other knight is pinned
    CHECK(played("f3 e5 g4 d8h4").history().back().written() == "Qh4#");
}

TEST_CASE("moves read as UCI, SAN and long algebraic, and print as UCI") {
    const std::pair<const char*, const char*> readings[] = {
        {"f3d4", "f3d4"},     {"Nd4", "f3d4"},   {"Nf3-d4", "f3d4"},   {"Nd4!?", "f3d4"},  {"Nxc3", "b1c3"},
        {"Bxc3", "d2c3"},     {"bxc3", "b2c3"},  {"b2xc3", "b2c3"},    {"b3", "b2b3"},     {"b4", "b2b4"},
        {"b2-b4", "b2b4"},    {"B2B4", "b2b4"},  {"E5E6", "e5e6"},     {"exd6", "e5d6"},   {"e5d6", "e5d6"},
        {"b8=Q+", "b7b8q"},   {"b8N", "b7b8n"},  {"bxa8=R+", "b7a8r"}, {"b7a8q", "b7a8q"}, {"b8", "refused"},
        {"b8=K", "refused"},  {"O-O", "e1g1"},   {"0-0", "e1g1"},      {"o-o", "e1g1"},    {"e1g1", "e1g1"},
        {"O-O-O", "refused"}, {"Rxa8+", "a1a8"}, {"d6", "refused"}};
    for (const auto& reading : readings) {
        CAPTURE(std::string(reading.first));
        CHECK(read_as(reading.first) == reading.second);
    }
}

TEST_CASE("a game reads as people paste it") {
    const Position plain = played("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1").position();
    CHECK(played("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0").position() == plain);
    CHECK(played("1.e4 e5 2.Nf3! 2...Nc6 3.Bc4 Bc5?! 4.O-O 1/2-1/2").position() == plain);
}

TEST_CASE("every kind of move reads from cell to cell with a sign after it") {
    CHECK(played("f2f3 e7-e5 g2g4 d8h4#").outcome().finished());
    for (const std::string move : {"f3d4", "b2c3", "e5d6", "e1g1", "b7b8q"}) CHECK(read_as(move + "+") == move);
}

TEST_CASE("a move in capitals is read as it prints before it is read as a piece's letter") {
    CHECK(refusal_of("e2e4 e7e5 B1C4").number == 3);
    CHECK(played("d2d3 e7e5 c1d2 a7a6 B2B4").history().back().name() == "b2b4");
    CHECK(played("e4 e5 BC4").history().back().name() == "f1c4");
}

TEST_CASE("a remark in a variation and a string in a tag may hold brackets") {
    CHECK(played(R"([Event "a [b] c"] 1. e4 (1. d4 {a) b} d5) e5)").history().size() == 2);
}

TEST_CASE("a promotion without its piece is refused with the choices") {
    const Refusal refusal = refusal_of("a7a8", "7k/P7/8/8/8/8/8/K7 w - -");
    CHECK(refusal.kind == Refusal::Kind::unfinished);
    CHECK(refusal.candidates == std::vector<std::string>{"a7a8b", "a7a8n", "a7a8q", "a7a8r"});
}

TEST_CASE("an ambiguous move is refused with its candidates") {
    const Refusal refusal = refusal_of("Nf3 a6 d4 a5 Nd2");
    CHECK(refusal.kind == Refusal::Kind::ambiguous);
    CHECK(refusal.candidates == std::vector<std::string>{"b1d2", "f3d2"});
    CHECK(played("Nf3 a6 d4 a5 Nfd2").history().back().name() == "f3d2");
    CHECK(played("Nf3 a6 d4 a5 N1d2").history().back().name() == "b1d2");
}

TEST_CASE("a pinned piece makes no move ambiguous") {
    CHECK(read_as("Ne2", "4k3/8/8/b7/8/2N5/8/4K1N1 w - -") == "g1e2");
}

TEST_CASE("a refusal names the rule") {
    CHECK(refusal_of("e4 f5 Qh5+ a6").condition == "king-is-safe");
    CHECK(refusal_of("Bc4").message().find("the path is blocked") != std::string::npos);
    CHECK(refusal_of("O-O", "4k3/8/8/8/8/8/8/R3K2R w Q -").condition == "(may-castle h1)");
}

TEST_CASE("FEN prints as it reads, and has counters if it had none") {
    CHECK(to_fen(Match(chess())) == first_position);
    CHECK(to_fen(played("", busy)) == busy);
    CHECK(to_fen(played("", "4k3/8/8/8/8/8/8/4K2R b K -")) == "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
    CHECK(to_fen(played("e4 c5 Nf3")) == "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
}

TEST_CASE("an en passant cell with no legal capture is dropped on load") {
    CHECK(played("", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3").position() == played("e4").position());
    CHECK(to_fen(played("", "8/8/8/8/k2pP2R/8/8/4K3 b - e3")) == "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1");
}

TEST_CASE("an impossible position is refused by the condition that it breaks") {
    const std::pair<const char*, const char*> positions[] = {
        {"4k3/8/8/8/8/8/8/K3K3 w - -", "one-king-each"},
        {"8/8/8/8/8/8/8/4K3 w - -", "one-king-each"},
        {"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "at-most-eight-pawns"},
        {"4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w - -", "at-most-sixteen-men"},
        {"P3k3/8/8/8/8/8/8/4K3 w - -", "no-pawn-on-an-end-rank"},
        {"4k3/4R3/8/8/8/8/8/4K3 w - -", "waiting-side-not-in-check"},
        {"4k3/8/8/8/8/8/8/4K3 w K -", "castling-pieces-at-home"},
        {"4k3/8/8/8/8/8/8/3K3R w K -", "castling-pieces-at-home"},
        {"4k3/8/8/8/3pP3/8/8/4K3 w - d5", "passed-by-a-pawn"},
        {"4k3/3p4/8/3pP3/8/8/8/4K3 w - d6", "passed-by-a-pawn"}};
    for (const auto& position : positions) {
        CHECK_THROWS_WITH_AS(from_fen(chess(), position.first), doctest::Contains(position.second), InputError);
    }
}

}  // namespace
}  // namespace precept::tests
