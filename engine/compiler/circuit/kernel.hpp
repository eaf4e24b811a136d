#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

#include <string>

namespace precept::detail {

/// A circuit put in order: what the backends run, once for each lane of a batch.
struct Kernel {
    /// Where a value lives.
    struct Home {
        enum class Kind : std::uint8_t { input, constant, slot };
        Kind kind = Kind::slot;
        int index = 0;
    };

    /// Operands and target index `homes`. Only a loop's variables are assigned more than once, by `copy`.
    struct Instruction {
        Gate gate = Gate::copy;
        int target = -1;
        std::array<int, 3> operands = {-1, -1, -1};

        /// A shift, a truth table, an output's number, where the other end of a loop is, or how many bits nth_bit's
        /// word can have.
        int immediate = 0;
    };

    std::vector<Instruction> code;
    std::vector<Home> homes;
    std::vector<Word> constants;
    int slots = 0;
    int outputs = 0;
};

/// Orders the gates that the outputs need, depth first so that few values are alive at once. An output that is
/// Circuit::none is not written.
Kernel schedule(const Circuit& circuit);

/// Gives each computed value a slot, which is used again once the value is dead.
void assign_slots(Kernel& kernel);

/// One instruction a line.
std::string to_string(const Kernel& kernel);

}  // namespace precept::detail
