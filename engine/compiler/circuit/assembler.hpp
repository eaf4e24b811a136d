// What the translators from a kernel to x86-64 machine code have in common. Only they include this.
#pragma once

#include <precept/engine/compiler/circuit/registers.hpp>
#include <precept/engine/compiler/circuit/routine.hpp>

#if PRECEPT_HAS_ASSEMBLER

#include <xbyak/xbyak.h>

#include <deque>
#include <map>

namespace precept::detail {

/// Writes a loop over the lanes, one vector at a time, whose body is the kernel. A vector register holds one value for
/// several lanes, so most gates are a single instruction. Registers decides which values are in registers, and the rest
/// are read from their homes: a column of the input, the pool of constants, or a slot in the scratch.
///
/// The code's arguments are rdi = in, rsi = out, edx = lanes, rcx = scratch and r8 = pool.
class Assembler : protected Xbyak::CodeGenerator {
public:
    /// Enough room for a kernel's code.
    static std::size_t most_bytes(const Kernel& kernel);

    /// Writes the code.
    void run();

    /// The constants that the code reads. It needs a copy that is aligned for a vector.
    const std::vector<Word>& pool() const { return pool_; }
    std::size_t scratch_words() const { return static_cast<std::size_t>(kernel_.slots + staging_vectors) * lanes_; }

protected:
    using Instruction = Kernel::Instruction;
    using Operand = Xbyak::Operand;
    using Vector = Xbyak::Xmm;  // of any width

    /// The start of the scratch, through which lanes reach scalar instructions.
    static constexpr int staging_vectors = 2;

    /// The last of the `registers` is left to the translator as a temporary.
    Assembler(const Kernel& kernel, int stride, std::span<std::uint8_t> memory, int lanes, int registers);

    /// Translates a gate that has no single instruction common to all processors.
    virtual void translate_special(const Instruction& instruction) = 0;

    /// A word in every lane, as an operand that may be read from memory.
    virtual Xbyak::Address pooled(Word word) = 0;
    virtual void read(const Vector& to, const Xbyak::Address& from) = 0;
    virtual void write(const Xbyak::Address& to, const Vector& from) = 0;

    /// Sets the zero flag if every lane is 0.
    virtual void test_lanes(const Vector& vector) = 0;

    Vector vector(int index) const { return {lanes_ == 8 ? Operand::ZMM : Operand::YMM, index}; }

    /// Where these words are in the pool, which gains them if they are new.
    Xbyak::RegExp place_in_pool(const std::vector<Word>& words);

    Xbyak::Address home(int value);
    Vector load(int value);
    Vector result(const Instruction& instruction) { return vector(registers_.result(instruction)); }
    Vector temporary() { return vector(registers_.claim(-1)); }

    template <class Emit>
    void unary(const Instruction& instruction, Emit emit) {
        const Vector a = load(instruction.operands[0]);
        emit(result(instruction), a);
    }

    // The second operand may come straight from memory, so a gate that commutes puts there one that is in no register.
    // The processor's and-not complements its first operand, where the gate complements its second.
    template <class Emit>
    void binary(const Instruction& instruction, Emit emit) {
        int left = instruction.operands[0];
        int right = instruction.operands[1];
        const bool commutes = info_of(instruction.gate).has(GateInfo::commutes);
        if (instruction.gate == Gate::and_not || (commutes && registers_.find(left) < 0)) std::swap(left, right);
        const Vector a = load(left);
        const int b = registers_.find(right);
        if (b < 0) return emit(result(instruction), a, home(right));
        emit(result(instruction), a, vector(b));
    }

    const int lanes_;
    Registers registers_;
    const Vector spare_;

private:
    struct LoopLabels {
        Xbyak::Label body, after;
    };

    void translate(const Instruction& instruction);
    Vector take_operand(const Instruction& instruction);
    void assign(const Instruction& instruction);
    void test_condition(const Instruction& instruction);
    void begin_loop(const Instruction& instruction);
    void end_loop(const Instruction& instruction);

    const Kernel& kernel_;
    std::size_t column_bytes_;
    std::deque<LoopLabels> open_loops_;
    std::vector<Word> pool_;
    std::map<std::vector<Word>, std::size_t> pool_places_;
};

/// Four lanes a vector, in 16 registers.
std::unique_ptr<Assembler> avx2_assembler(const Kernel& kernel, int stride, std::span<std::uint8_t> memory);

/// Eight lanes a vector, in 32 registers. The kernel must be fused.
std::unique_ptr<Assembler> avx512_assembler(const Kernel& kernel, int stride, std::span<std::uint8_t> memory);

}  // namespace precept::detail

#endif
