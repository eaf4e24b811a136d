#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

namespace precept::detail::bitboard {

/// The moves of a stage that might break an invariant. The others need no test.
struct Suspects {
    std::vector<Cells> anchors;  // by family

    /// False only if every family is either wholly suspect in all positions, or clear in this one.
    Wire any_by_chance = Circuit::zero;
};

/// `circuit` is over a batch's columns.
Suspects find_suspects(const Program& program, const Stage& stage, Circuit& circuit);

}  // namespace precept::detail::bitboard
