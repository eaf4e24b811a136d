// Each pass gives a circuit that computes the same with fewer gates.
#pragma once

#include <precept/engine/circuit/circuit.hpp>

namespace precept::detail {

/// Takes common operands and shifts out of unions: `a & b | a & c` is `a & (b | c)`.
Circuit factor_unions(const Circuit& source);

/// All the passes, in a good order.
Circuit optimise(const Circuit& source);

/// The number of bits in all these words. Words whose bits cannot meet are counted together.
Wire count_bits(Circuit& circuit, std::span<const Wire> words);

}  // namespace precept::detail
