#pragma once

#include <precept/engine/mirror/formats/positions.hpp>

#include <string>
#include <string_view>

namespace precept::tests {

inline const Game& chess() {
    static const Game game = Game::open("chess");
    return game;
}

inline constexpr std::string_view first_position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The match that `moves` make from `fen`. Throws Refused if one is illegal.
inline Match played(std::string_view moves, std::string_view fen = first_position) {
    Match match = from_fen(chess(), fen);
    if (const auto refusal = match.replay(moves)) throw Refused(*refusal);
    return match;
}

/// The positions by which move generators are usually tested, with Stockfish's perft at a small depth.
struct Landmark {
    std::string_view fen;
    int depth;
    unsigned leaves;
};

inline constexpr Landmark landmarks[] = {
    {first_position, 4, 197'281},
    {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97'862},
    {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43'238},
    {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9'467},
    {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62'379},
    {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89'890},
};

}  // namespace precept::tests
