// Gates that count the bits of many words.
#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

namespace precept::detail {

/// Keeps 64 separate sums, one at each bit, as at most two words for each power of two. Adds `word` times 2^`power`.
void add_bitwise(Circuit& circuit, std::vector<Wires>& by_weight, Wire word, std::size_t power);

/// The number of bits in all these words. Words whose bits cannot meet are counted together.
Wire count_bits(Circuit& circuit, std::span<const Wire> words);

}  // namespace precept::detail
