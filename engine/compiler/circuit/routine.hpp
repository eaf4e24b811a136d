#pragma once

#include <precept/engine/compiler/circuit/kernel.hpp>

#include <memory>

namespace precept::detail {

/// Lanes that a routine may read and write past those it is asked for, since it works on whole vectors.
inline constexpr int spare_lanes = 8;

/// A kernel ready to run. Its inputs and outputs are columns of lanes, each `stride` words after the last.
class Routine {
public:
    virtual ~Routine() = default;

    /// `in` and `out` must not overlap. `scratch` has scratch_words() words, aligned to 64 bytes.
    virtual void run(const Word* in, Word* out, int lanes, Word* scratch) const = 0;
    virtual std::size_t scratch_words() const = 0;
};

/// Runs one instruction at a time over all lanes, with the widest vectors that the processor has.
std::unique_ptr<Routine> interpret(Kernel kernel, int stride);

/// Translates to machine code. Null without AVX2, BMI1 and BMI2, or where the system forbids generated code.
std::unique_ptr<Routine> assemble(const Kernel& kernel, int stride);

/// Whether `assemble` works on this processor and system.
inline bool can_assemble() {
    static const bool works = assemble(Kernel{}, spare_lanes) != nullptr;
    return works;
}

}  // namespace precept::detail
