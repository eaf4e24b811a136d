#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

#include <functional>

namespace precept::detail {

/// Offers a replacement for one wire of the source, given the copies of the wires before it, or Circuit::none.
using Rewrite = std::function<Wire(Wire wire, const Wires& copies)>;

/// Copies what the outputs of `source` need into `target`, and gives the copies of those outputs.
Wires copy_into(Circuit& target, const Circuit& source, std::span<const Wire> inputs, const Rewrite& rewrite = {});

/// A circuit with the same inputs as `source`, and no gates yet.
Circuit with_inputs_of(const Circuit& source);

/// The same circuit without the gates that no output needs.
Circuit live_part_of(const Circuit& source);

}  // namespace precept::detail
