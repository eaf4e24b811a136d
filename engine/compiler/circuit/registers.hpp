#pragma once

#include <precept/engine/compiler/circuit/kernel.hpp>

#include <functional>

namespace precept::detail {

/// Decides which of a kernel's values are in registers as its instructions are translated in order. When registers run
/// out, the value that is needed last goes to its home in memory. At both ends of a loop, every value goes there except
/// the loop's variables.
class Registers {
public:
    /// Writes the code that stores a register at a value's home.
    using Save = std::function<void(int value, int index)>;

    Registers(const Kernel& kernel, int count, Save save);

    /// The register that holds a value, or -1.
    int find(int value) const;

    /// Starts on an instruction: the registers that its operands are in stay theirs.
    void begin(const Kernel::Instruction& instruction);

    /// A register to load a value into. For the value -1 it is a temporary, which lasts for this instruction.
    int claim(int value);

    /// Marks the operands as read, which frees the registers of those that nothing reads again.
    void consume(const Kernel::Instruction& instruction);

    /// Consumes the operands, and gives the register for the result. That may be an operand's, so write it last.
    int result(const Kernel::Instruction& instruction);

    /// The register in which a loop's variable is to be set, or -1 if there are too few and it lives in memory.
    int variable(int value);

    /// Empties every register that is not reserved for a variable, and stores the values that are not yet in memory.
    void save_all();

    /// A variable's loop has ended, so it is a value like any other.
    void release_variable(int value);

private:
    struct Register {
        int value = -1;
        bool pinned = false;    // the current instruction needs it
        bool reserved = false;  // for the variable of an open loop
    };
    struct Usage {
        std::vector<int> reads;  // those still to come, the next last
        bool unsaved = false;    // it is in a register, and its home does not have it yet
        bool assigned = false;   // it is a variable that has been given its first value
    };

    void evict(int index);
    void release_if_dead(int value);

    std::vector<Register> registers_;
    std::vector<Usage> values_;
    Save save_;
};

}  // namespace precept::detail
