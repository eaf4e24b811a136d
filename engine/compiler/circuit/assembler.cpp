// Translates a kernel to AVX2 in one pass. A vector register holds one value for four lanes, so most gates are a single
// instruction. Registers decides which values are in registers, and the rest are read from their homes: a column of the
// input, the pool of constants, or a slot in the scratch.
#include <precept/engine/compiler/circuit/registers.hpp>
#include <precept/engine/compiler/circuit/routine.hpp>

#if defined(__x86_64__) && defined(__linux__)

#include <xbyak/xbyak.h>

#include <deque>

namespace precept::detail {
namespace {

using Xbyak::Operand;
using Xbyak::Ymm;

constexpr int vector_lanes = 4;
constexpr int vector_bytes = 32;
constexpr int staging_vectors = 2;  // the start of the scratch, through which lanes reach scalar instructions

// UndefinedBehaviorSanitizer reads the bytes before a function that is called through a pointer.
constexpr std::size_t entry_offset = 64;

struct alignas(vector_bytes) PoolVector {
    Word lanes[vector_lanes];
};

/// The first vectors of the pool, before the kernel's constants.
enum PoolEntry { nibble_counts, low_nibbles, zeros, units, first_constant };

std::vector<PoolVector> pool_for(const Kernel& kernel) {
    constexpr Word counts_0_to_7 = 0x0302020102010100;
    constexpr Word counts_8_to_15 = 0x0403030203020201;
    std::vector<PoolVector> pool = {{{counts_0_to_7, counts_8_to_15, counts_0_to_7, counts_8_to_15}}};
    const auto add = [&](Word word) { pool.push_back({{word, word, word, word}}); };
    for (const Word word : {Word{0x0f0f0f0f0f0f0f0f}, Word{0}, Word{1}}) add(word);
    for (const Word word : kernel.constants) add(word);
    return pool;
}

/// Writes a loop over the lanes, four at a time, whose body is the kernel.
/// Its arguments are rdi = in, rsi = out, edx = lanes, rcx = scratch and r8 = pool. ymm15 is a temporary.
class Assembler : private Xbyak::CodeGenerator {
public:
    Assembler(const Kernel& kernel, int stride, std::uint8_t* memory, std::size_t bytes)
        : CodeGenerator(bytes, memory),
          kernel_(kernel),
          column_bytes_(stride * sizeof(Word)),
          registers_(kernel, 15, [this](int value, int index) { vmovdqu(home(value), Ymm(index)); }) {
        Xbyak::Label next_vector;
        L(next_vector);
        for (const Kernel::Instruction& instruction : kernel.code) translate(instruction);
        add(rdi, vector_bytes);
        add(rsi, vector_bytes);
        sub(edx, vector_lanes);
        jg(next_vector, T_NEAR);
        vzeroupper();
        ret();
    }

    /// Enough room for a kernel's code. An instruction is long if it goes lane by lane, or may store every register.
    static std::size_t most_bytes(const Kernel& kernel) {
        std::size_t bytes = 256;
        for (const Kernel::Instruction& instruction : kernel.code) {
            const Gate gate = instruction.gate;
            bytes += gate == Gate::nth_bit || gate == Gate::loop_while || gate == Gate::loop_end ? 320 : 128;
        }
        return bytes;
    }

private:
    Xbyak::Address pooled(int entry) { return yword[r8 + entry * vector_bytes]; }

    Xbyak::Address home(int value) {
        const auto [kind, index] = kernel_.homes[value];
        if (kind == Kernel::Home::Kind::constant) return pooled(first_constant + index);
        if (kind == Kernel::Home::Kind::input) return yword[rdi + index * column_bytes_];
        return yword[rcx + (staging_vectors + index) * vector_bytes];
    }

    Ymm load(int value) {
        if (const int index = registers_.find(value); index >= 0) return Ymm(index);
        const Ymm fresh(registers_.claim(value));
        vmovdqu(fresh, home(value));
        return fresh;
    }

    Ymm result(const Kernel::Instruction& instruction) { return Ymm(registers_.result(instruction)); }

    void translate(const Kernel::Instruction& instruction) {
        registers_.begin(instruction);
        const auto distance = static_cast<std::uint8_t>(instruction.immediate);
        switch (instruction.gate) {
            case Gate::bit_and:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpand(to, a, b); });
            case Gate::bit_or:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpor(to, a, b); });
            case Gate::bit_xor:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpxor(to, a, b); });
            case Gate::and_not:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpandn(to, a, b); });
            case Gate::add:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpaddq(to, a, b); });
            case Gate::subtract:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpsubq(to, a, b); });
            case Gate::multiply:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpmuldq(to, a, b); });
            case Gate::divide:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { divide(to, a, b); });
            case Gate::equal:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpcmpeqq(to, a, b); });
            case Gate::greater:
                return binary(instruction, [&](Ymm to, Ymm a, const Operand& b) { vpcmpgtq(to, a, b); });
            case Gate::shift_left:
                return unary(instruction, [&](Ymm to, Ymm a) { vpsllq(to, a, distance); });
            case Gate::shift_right:
                return unary(instruction, [&](Ymm to, Ymm a) { vpsrlq(to, a, distance); });
            case Gate::one_hot:
                return unary(instruction, [&](Ymm to, Ymm a) { one_hot(to, a); });
            case Gate::popcount:
                return popcount(instruction);
            case Gate::nth_bit:
                return nth_bit_of(instruction);
            case Gate::select:
                return select(instruction);
            case Gate::copy:
                return assign(instruction);
            case Gate::output:
                return vmovdqu(yword[rsi + instruction.immediate * column_bytes_], take_operand(instruction));
            case Gate::loop_while:
                return begin_loop(instruction);
            case Gate::loop_end:
                return end_loop(instruction);
            case Gate::constant:
            case Gate::input:
            case Gate::carried:
            case Gate::result:
                throw std::logic_error("a kernel has a gate that belongs in a circuit");
        }
    }

    template <class Emit>
    void unary(const Kernel::Instruction& instruction, Emit emit) {
        const Ymm a = load(instruction.operands[0]);
        emit(result(instruction), a);
    }

    // The second operand may come straight from memory, so a gate that commutes puts there one that is in no register.
    // vpandn complements its first operand, where and_not complements its second.
    template <class Emit>
    void binary(const Kernel::Instruction& instruction, Emit emit) {
        int left = instruction.operands[0];
        int right = instruction.operands[1];
        const bool commutes = info_of(instruction.gate).has(GateInfo::commutes);
        if (instruction.gate == Gate::and_not || (commutes && registers_.find(left) < 0)) std::swap(left, right);
        const Ymm a = load(left);
        const int b = registers_.find(right);
        if (b < 0) return emit(result(instruction), a, home(right));
        emit(result(instruction), a, Ymm(b));
    }

    // There is no vector division of integers, but doubles divide 32-bit ones exactly. The shuffles gather the low
    // halves of the four lanes, which is where the conversion reads them. `b` is read first, since `to` may be its
    // register.
    void divide(const Ymm& to, const Ymm& a, const Operand& b) {
        const Xbyak::Xmm low(to.getIdx());
        vpshufd(ymm15, b, 0b1000);
        vpshufd(to, a, 0b1000);
        for (const Ymm& number : {ymm15, to}) {
            vpermq(number, number, 0b1000);
            vcvtdq2pd(number, Xbyak::Xmm(number.getIdx()));
        }
        vdivpd(to, to, ymm15);
        vcvttpd2dq(low, to);
        vpmovsxdq(to, low);
    }

    // A shift by 64 or more gives 0 here, just as the gate requires.
    void one_hot(const Ymm& to, const Ymm& a) {
        vmovdqu(ymm15, pooled(units));
        vpsllvq(to, ymm15, a);
    }

    // Looks up each half of each byte in a table, and adds up the bytes.
    void popcount(const Kernel::Instruction& instruction) {
        const Ymm a = load(instruction.operands[0]);
        const Ymm table(registers_.claim(-1));
        const Ymm to = result(instruction);
        vmovdqu(table, pooled(nibble_counts));
        vpsrlq(ymm15, a, 4);
        vpand(to, a, pooled(low_nibbles));
        vpand(ymm15, ymm15, pooled(low_nibbles));
        vpshufb(to, table, to);
        vpshufb(ymm15, table, ymm15);
        vpaddb(to, to, ymm15);
        vpsadbw(to, to, pooled(zeros));
    }

    // The blend reads only the top bit of each lane, which is enough because the condition is a truth value.
    void select(const Kernel::Instruction& instruction) {
        const Ymm condition = load(instruction.operands[0]);
        const Ymm yes = load(instruction.operands[1]);
        const Ymm no = load(instruction.operands[2]);
        vblendvpd(result(instruction), no, yes, condition);
    }

    // Depositing `1 << n` into the set bits of a word leaves only the nth of them. Bit deposit exists only for scalars,
    // so the lanes go through memory. Each answer fits a byte, so the four return in one register.
    void nth_bit_of(const Kernel::Instruction& instruction) {
        for (int i = 0; i < 2; ++i) vmovdqu(yword[rcx + i * vector_bytes], load(instruction.operands[i]));
        mov(r9d, 1);
        for (int lane = 0; lane < vector_lanes; ++lane) {
            const Xbyak::Reg64& index = lane == 0 ? rax : r10;
            mov(index, qword[rcx + vector_bytes + lane * sizeof(Word)]);
            shlx(index, r9, index);
            pdep(index, index, qword[rcx + lane * sizeof(Word)]);
            tzcnt(index, index);
            if (lane == 0) continue;
            shl(r10d, 8 * lane);
            or_(eax, r10d);
        }
        vmovd(xmm15, eax);
        vpmovzxbq(result(instruction), xmm15);
    }

    /// The operand of an instruction that has no result. Its register may be free now, but still holds the value.
    Ymm take_operand(const Kernel::Instruction& instruction) {
        const Ymm source = load(instruction.operands[0]);
        registers_.consume(instruction);
        return source;
    }

    void assign(const Kernel::Instruction& instruction) {
        const Ymm source = take_operand(instruction);
        const int index = registers_.variable(instruction.target);
        return index >= 0 ? vmovdqa(Ymm(index), source) : vmovdqu(home(instruction.target), source);
    }

    // Both ends of a loop test whether any lane goes on, and leave the registers in the same state for the jump.
    void test_condition(const Kernel::Instruction& instruction) {
        const Ymm condition = take_operand(instruction);
        registers_.save_all();
        vptest(condition, condition);
    }

    void begin_loop(const Kernel::Instruction& instruction) {
        test_condition(instruction);
        LoopLabels& loop = open_loops_.emplace_back();
        jz(loop.after, T_NEAR);
        L(loop.body);
    }

    void end_loop(const Kernel::Instruction& instruction) {
        test_condition(instruction);
        jnz(open_loops_.back().body, T_NEAR);
        L(open_loops_.back().after);
        open_loops_.pop_back();
        // The copies that end a loop's body are to its variables.
        for (const Kernel::Instruction* before = &instruction - 1; before->gate == Gate::copy; --before)
            registers_.release_variable(before->target);
    }

    struct LoopLabels {
        Xbyak::Label body, after;
    };

    const Kernel& kernel_;
    std::size_t column_bytes_;
    Registers registers_;
    std::deque<LoopLabels> open_loops_;
};

/// Machine code, in memory that is never writable and executable at once.
class Assembly final : public Routine {
public:
    Assembly(const Kernel& kernel, int stride)
        : bytes_(Assembler::most_bytes(kernel)),
          code_(entry_offset + bytes_, Xbyak::DontSetProtectRWE),
          slots_(kernel.slots),
          pool_(pool_for(kernel)) {
        const Assembler assembler(kernel, stride, entry(), bytes_);
        code_.setProtectModeRE();
    }

    void run(const Word* in, Word* out, int lanes, Word* scratch) const override {
        using Function = void (*)(const Word*, Word*, int, Word*, const PoolVector*);
        reinterpret_cast<Function>(entry())(in, out, lanes, scratch, pool_.data());
    }

    std::size_t scratch_words() const override { return (slots_ + staging_vectors) * vector_lanes; }

private:
    std::uint8_t* entry() const { return code_.getCode<std::uint8_t*>() + entry_offset; }

    std::size_t bytes_;
    Xbyak::CodeArray code_;
    std::size_t slots_;
    std::vector<PoolVector> pool_;
};

/// None of these implies another: a virtual machine can offer any mix. tzcnt is from BMI1, and shlx and pdep from BMI2.
bool has_every_instruction() {
    __builtin_cpu_init();  // a game may be compiled by a static initialiser that runs before the runtime's own
    return __builtin_cpu_supports("avx") != 0 && __builtin_cpu_supports("avx2") != 0 &&
           __builtin_cpu_supports("bmi") != 0 && __builtin_cpu_supports("bmi2") != 0;
}

}  // namespace

std::unique_ptr<Routine> assemble(const Kernel& kernel, int stride) {
    if (!has_every_instruction()) return nullptr;
    try {
        return std::make_unique<Assembly>(kernel, stride);
    } catch (const Xbyak::Error& error) {
        if (static_cast<int>(error) == Xbyak::ERR_CANT_PROTECT) return nullptr;
        if (static_cast<int>(error) == Xbyak::ERR_CANT_ALLOC) throw std::bad_alloc();
        throw;
    }
}

}  // namespace precept::detail

#else

std::unique_ptr<precept::detail::Routine> precept::detail::assemble(const Kernel&, int) { return nullptr; }

#endif
