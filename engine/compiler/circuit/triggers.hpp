#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

namespace precept::detail {

/// Bits that are sure to be set in a word both before and after some change, and bits that may be.
struct BitBounds {
    Wire low = Circuit::zero;
    Wire high = Circuit::ones;
};

/// The bits of a word whose being set, and whose being cleared, matters.
struct Triggers {
    Wire rise = Circuit::zero;
    Wire fall = Circuit::zero;
};

/// For each input of `source`, gates in `target` that say which changes could set a bit of its first output. A change
/// that keeps within `bounds` and touches no trigger sets none. It is differentiation in reverse mode, for bits.
std::vector<Triggers> find_triggers(Circuit& target, const Circuit& source, std::span<const BitBounds> bounds);

}  // namespace precept::detail
