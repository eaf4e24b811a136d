// The circuits that a machine runs, each put together from those of the program. protocol.hpp names their inputs and
// outputs.
#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

namespace precept::detail::bitboard {

/// One word of a family. A move's code is the column's plus the index of its bit.
struct MoveColumn {
    int play = 0;
    Word code = 0;
    bool suspect = false;  // its moves must be tested against the invariants
};

/// From a batch's columns to each position's moves.
struct Listing {
    Circuit circuit;
    std::vector<MoveColumn> columns;  // those of one play and kind are together
    bool has_destination = false;     // in place of an outcome
};

enum class Listed : std::uint8_t {
    all,
    doubtful,  // moves that are sure to be legal and whole are only counted

    // The same, but only the families that are always suspects are listed. A position in which any other move may be a
    // suspect is left out, and its destination is a closer look. Such positions are rare, and the others need far fewer
    // gates this way.
    doubtful_families,
};

/// Lists a stage's moves, or counts those that `listed` allows it to.
Listing list_moves(const Program& program, const Stage& stage, Listed listed);

/// How many ways there are to begin a move, whether or not the invariants allow them.
Circuit count_starts(const Program& program, const Stage& stage);

/// How each position stands, without making its moves.
Circuit judge_position(const Program& program, const Stage& stage);

/// Whether each position has a possible move of a play that is sifted.
Circuit needs_sifting(const Program& program, const Stage& stage);

/// How each position would stand if it had no legal move.
Circuit outcome_if_stuck(const Program& program, const Stage& stage);

enum class Making : std::uint8_t {
    trusted,  // the child
    tested,   // the same, discarded if it breaks an invariant
    verdict,  // only its destination and trouble
};

/// From a batch's columns and a code to the child's columns.
Circuit make_move(const Program& program, const Stage& stage, const Play& play, Making making);

/// Gives a circuit the outputs of AnswerOutput.
void set_answer(Circuit& circuit, Wire answer, Wire trouble);

/// The outputs of Stage::choices, as wires of the circuit that it was copied into. Each family has its legal anchors.
struct Choices {
    Wire outcome = Circuit::zero;
    Wire trouble = Circuit::zero;
    std::vector<Cells> families;
};
Choices choices_in(const Program& program, const Wires& wires);
Choices embed_choices(const Program& program, const Stage& stage, Circuit& circuit, std::span<const Wire> columns);

/// The columns after a family's move at the one anchor in `anchor`.
Wires embed_move(const Program& program, const Stage& stage, const Family& family, Circuit& circuit,
                 std::span<const Wire> columns, const Cells& anchor);

/// The same for the move with this code.
Wires embed_coded_move(const Program& program, const Stage& stage, const Play& play, Circuit& circuit,
                       std::span<const Wire> columns, Wire code);

/// The number of moves in a subset of each of the stage's families.
Wire count_moves(const Program& program, const Stage& stage, Circuit& circuit, std::span<const Cells> families);

}  // namespace precept::detail::bitboard
