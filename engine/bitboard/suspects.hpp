#pragma once

#include <precept/engine/bitboard/program.hpp>

namespace precept::detail::bitboard {

/// For each family of a stage, the anchors at which a move might break an invariant. The others need no test.
/// `circuit` is over a batch's columns.
std::vector<Cells> find_suspects(const Program& program, const Stage& stage, Circuit& circuit);

}  // namespace precept::detail::bitboard
