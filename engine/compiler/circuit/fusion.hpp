#pragma once

#include <precept/engine/compiler/circuit/kernel.hpp>

namespace precept::detail {

/// A `logic` instruction's immediate is its truth table: bit 4a + 2b + c is its result for those bits of its operands.
/// These are the tables of the three operands themselves.
inline constexpr std::array<int, 3> operand_tables = {0xf0, 0xcc, 0xaa};

/// The table of a function whose operands are given as tables.
constexpr int compose(int table, const std::array<int, 3>& operands) {
    int composed = 0;
    for (int row = 0; row < 8; ++row) {
        const auto bit = [&](int operand) { return operands[operand] >> row & 1; };
        composed |= (table >> (4 * bit(0) + 2 * bit(1) + bit(2)) & 1) << row;
    }
    return composed;
}

/// The same kernel in fewer instructions, for a processor that has `logic` and `funnel`. No `select` is left.
Kernel fuse(Kernel kernel);

}  // namespace precept::detail
