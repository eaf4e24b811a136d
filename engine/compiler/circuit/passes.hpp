// Each pass gives a circuit that computes the same with fewer gates.
#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

namespace precept::detail {

/// Where it only matters whether a pattern occurs anywhere, drops those that are another one moved, such as a line
/// read from its other end, and finds a line by doubling.
Circuit merge_patterns(const Circuit& source);

/// Takes common operands and shifts out of unions: `a & b | a & c` is `a & (b | c)`.
Circuit factor_unions(const Circuit& source);

/// All the passes, in a good order.
Circuit optimise(const Circuit& source);

/// Keeps 64 separate sums, one at each bit, as at most two words for each power of two. Adds `word` times 2^`power`.
void add_bitwise(Circuit& circuit, std::vector<Wires>& by_weight, Wire word, std::size_t power);

/// The number of bits in all these words. Words whose bits cannot meet are counted together.
Wire count_bits(Circuit& circuit, std::span<const Wire> words);

}  // namespace precept::detail
