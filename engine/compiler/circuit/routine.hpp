#pragma once

#include <precept/engine/compiler/circuit/kernel.hpp>

#include <memory>

#if defined(__x86_64__) && defined(__linux__)
#define PRECEPT_HAS_ASSEMBLER 1
#else
#define PRECEPT_HAS_ASSEMBLER 0
#endif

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

/// The instruction sets that machine code is written in.
enum class Vectors : std::uint8_t { avx2, avx512 };

bool processor_has(Vectors vectors);
inline Vectors widest_vectors() { return processor_has(Vectors::avx512) ? Vectors::avx512 : Vectors::avx2; }

/// Translates to machine code. Null if the processor lacks those instructions, or the system forbids generated code.
std::unique_ptr<Routine> assemble(const Kernel& kernel, int stride, Vectors vectors = widest_vectors());

/// Whether `assemble` works on this processor and system.
inline bool can_assemble() {
    static const bool works = assemble(Kernel{}, spare_lanes) != nullptr;
    return works;
}

}  // namespace precept::detail
