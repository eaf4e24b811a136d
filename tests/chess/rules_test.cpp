#include <doctest/doctest.h>

#include <precept/engine/search/walks/perft.hpp>

#include "chess/chess.hpp"

namespace precept::tests {
namespace {

std::string status(const Match& match) { return describe(chess(), match.outcome()); }

/// Whether the position after `moves` remembers that a pawn passed `cell`.
bool remembers(std::string_view fen, std::string_view moves, const std::string& cell) {
    return played(moves, fen).position().holds({"passed", {cell}});
}

TEST_CASE("perft of the standard positions") {
    for (const Landmark& landmark : landmarks) {
        CAPTURE(landmark.fen);
        CHECK(perft(from_fen(chess(), landmark.fen).position(), landmark.depth).leaves == landmark.leaves);
    }
}

TEST_CASE("mate and stalemate") {
    CHECK(status(played("f3 e5 g4 Qh4#")) == "black wins");
    CHECK(status(played("", "7k/5Q2/6K1/8/8/8/8/8 b - -")) == "draw");
    CHECK(status(played("e4 f5 Qh5+")) == "playing");
}

TEST_CASE("a passed cell is remembered exactly when the capture is legal") {
    CHECK(remembers("4k3/8/8/8/3p4/8/4P3/4K3 w - -", "e4", "e3"));
    CHECK_FALSE(remembers("4k3/8/8/8/8/8/4P3/4K3 w - -", "e4", "e3"));        // nothing can take
    CHECK_FALSE(remembers("3k4/8/8/8/3p4/8/4P3/3RK3 w - -", "e4", "e3"));     // pinned on its file
    CHECK_FALSE(remembers("8/8/8/8/k2p3R/8/4P3/4K3 w - -", "e4", "e3"));      // both pawns leave the rank
    CHECK_FALSE(remembers("8/6k1/8/8/3p4/8/1B2P3/4K3 w - -", "e4", "e3"));    // pinned across its way
    CHECK(remembers("8/k7/8/8/3p4/8/4P3/4K1B1 w - -", "e4", "e3"));           // pinned along its way
    CHECK(remembers("8/8/8/3k4/3p4/8/4P3/4K3 w - -", "e4", "e3"));            // takes the pawn that checks
    CHECK_FALSE(remembers("8/8/8/7k/3p4/8/4P3/3BK3 w - -", "e4", "e3"));      // leaves a discovered check
    CHECK(remembers("3k4/8/8/8/3p1p2/8/4P3/3RK3 w - -", "e4", "e3"));         // the second pawn is free
    CHECK_FALSE(remembers("4k3/8/8/8/3p4/8/4P3/4K3 w - -", "e4 Kd8", "e3"));  // it lapses
}

TEST_CASE("castling rights go with the king, the rook, or the rook's capture") {
    const auto rights_after = [](std::string_view moves) {
        const std::string fen = to_fen(played(moves, "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq -"));
        const auto first = fen.find(' ') + 3;
        return fen.substr(first, fen.find(' ', first) - first);
    };
    CHECK(rights_after("Kd1") == "kq");
    CHECK(rights_after("Rb1") == "Kkq");
    CHECK(rights_after("Rxh8+") == "Qq");
    CHECK(rights_after("bxa8=N") == "KQk");
    CHECK(rights_after("O-O-O") == "kq");
}

TEST_CASE("a fifth repetition ends the game, and a third does not") {
    Match match(chess());
    for (int round = 1; round <= 4; ++round) {
        CHECK(status(match) == "playing");
        CHECK_FALSE(match.replay("Nf3 Nf6 Ng1 Ng8"));
    }
    CHECK(status(match) == "draw");
}

TEST_CASE("75 quiet moves end the game unless the last mates, and 50 do not") {
    CHECK(status(played("Ra2", "6k1/5ppp/8/8/8/8/1P6/R3K3 w - - 99 80")) == "playing");
    CHECK(status(played("Ra2", "6k1/5ppp/8/8/8/8/1P6/R3K3 w - - 148 80")) == "playing");
    CHECK(status(played("Ra2", "6k1/5ppp/8/8/8/8/1P6/R3K3 w - - 149 80")) == "draw");
    CHECK(status(played("b3", "6k1/5ppp/8/8/8/8/1P6/R3K3 w - - 149 80")) == "playing");
    CHECK(status(played("Rxa7", "6k1/n4ppp/8/8/8/8/1P6/R3K3 w - - 149 80")) == "playing");
    CHECK(status(played("Ra8#", "6k1/5ppp/8/8/8/8/1P6/R3K3 w - - 149 80")) == "white wins");
}

TEST_CASE("too little material ends the game") {
    for (const char* fen : {"4k3/8/8/8/8/8/8/4K3 w - -", "4k3/8/8/8/8/8/8/4KN2 w - -", "4k3/8/8/8/8/8/8/4KB2 w - -",
                            "2b1k3/8/8/8/8/8/8/3BKB2 w - -"}) {
        CAPTURE(fen);
        CHECK(status(played("", fen)) == "draw");
    }
    for (const char* fen : {"4k3/8/8/8/8/8/4P3/4K3 w - -", "4k3/8/8/8/8/8/8/3NKN2 w - -", "4kb2/8/8/8/8/8/8/4KB2 w - -",
                            "4kn2/8/8/8/8/8/8/4KB2 w - -"}) {
        CAPTURE(fen);
        CHECK(status(played("", fen)) == "playing");
    }
}

}  // namespace
}  // namespace precept::tests
