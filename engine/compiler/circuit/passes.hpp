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

}  // namespace precept::detail
