#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

namespace precept::detail {

/// Finds the costly parts of a circuit that matter only where some cheaper wire is not 0, such as the scoring of a game
/// that may not be over. A kernel jumps over such a part when that wire is 0 in every lane.
class Guards {
public:
    struct Guard {
        Wire condition = Circuit::none;
        Wire part = Circuit::none;  // an operand that nothing else reads; none if the gate has no guard
    };

    explicit Guards(const Circuit& circuit);

    Guard of(Wire gate) const { return guards_[gate]; }

    /// What a guarded part reads that other gates need too, and so must be computed whether or not it is skipped.
    Wires shared_by(Wire part) const;

private:
    Wire first_result(Wire result) const;
    Wires sources_of(Wire wire) const;
    void add_reader(Wire wire, Wire reader);
    Guard choose_guard(Wire gate, const std::vector<int>& costs) const;

    const Circuit& circuit_;
    Wires owners_;  // for each wire, the nearest gate on every path from it to an output; none if it is not needed
    std::vector<int> readers_;
    std::vector<Guard> guards_;
};

}  // namespace precept::detail
