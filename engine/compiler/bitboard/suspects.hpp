#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

namespace precept::detail::bitboard {

/// The moves of a stage that might break an invariant. The others need no test.
struct Suspects {
    std::vector<Cells> anchors;  // by family

    /// True where the position itself may put a move under suspicion: it is already broken, or it has a bit whose
    /// clearing could break it. Where this is false, only the families that are always suspects need a test.
    Wire any_by_chance = Circuit::zero;
};

/// Adds the gates that find the suspects to `circuit`, whose inputs must be a batch's columns.
Suspects find_suspects(const Program& program, const Stage& stage, Circuit& circuit);

}  // namespace precept::detail::bitboard
