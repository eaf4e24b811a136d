#include <precept/engine/compiler/circuit/registers.hpp>
#include <precept/engine/compiler/circuit/routine.hpp>

#if defined(__x86_64__) && defined(__linux__)

#include <xbyak/xbyak.h>

#include <deque>

namespace precept::detail {
namespace {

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

    static std::size_t most_bytes(const Kernel& kernel) {
        std::size_t bytes = 256;
        for (const Kernel::Instruction& instruction : kernel.code)
            bytes += instruction.gate == Gate::nth_bit || instruction.gate >= Gate::loop_while ? 320 : 128;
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
        const Gate gate = instruction.gate;
        if (gate >= Gate::copy) return control(instruction);
        if (gate == Gate::nth_bit) return nth_bit_of(instruction);
        if (gate == Gate::select) return select(instruction);
        if (instruction.operands[1] < 0) return unary(instruction);

        // The second operand may come straight from memory.
        int left = instruction.operands[0];
        int right = instruction.operands[1];
        const bool commutes = gate != Gate::subtract && gate != Gate::greater && gate != Gate::divide;
        if (gate == Gate::and_not || (commutes && registers_.find(left) < 0)) std::swap(left, right);
        const Ymm a = load(left);
        const int b = registers_.find(right);
        if (b < 0) return binary(gate, result(instruction), a, home(right));
        binary(gate, result(instruction), a, Ymm(b));
    }

    void binary(Gate gate, const Ymm& to, const Ymm& a, const Xbyak::Operand& b) {
        switch (gate) {
            case Gate::bit_and:
                return vpand(to, a, b);
            case Gate::bit_or:
                return vpor(to, a, b);
            case Gate::bit_xor:
                return vpxor(to, a, b);
            case Gate::and_not:
                return vpandn(to, a, b);
            case Gate::add:
                return vpaddq(to, a, b);
            case Gate::subtract:
                return vpsubq(to, a, b);
            case Gate::multiply:
                return vpmuldq(to, a, b);
            case Gate::equal:
                return vpcmpeqq(to, a, b);
            case Gate::greater:
                return vpcmpgtq(to, a, b);
            default:
                return divide(to, a, b);
        }
    }

    // There is no vector division of integers, but doubles divide 32-bit ones exactly.
    void divide(const Ymm& to, const Ymm& a, const Xbyak::Operand& b) {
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

    void unary(const Kernel::Instruction& instruction) {
        const Ymm a = load(instruction.operands[0]);
        if (instruction.gate == Gate::popcount) return popcount(instruction, a);
        const Ymm to = result(instruction);
        const auto distance = static_cast<std::uint8_t>(instruction.immediate);
        if (instruction.gate == Gate::shift_left) return vpsllq(to, a, distance);
        if (instruction.gate == Gate::shift_right) return vpsrlq(to, a, distance);
        vmovdqu(ymm15, pooled(units));
        vpsllvq(to, ymm15, a);
    }

    // Looks up each half of each byte in a table, and adds up the bytes.
    void popcount(const Kernel::Instruction& instruction, const Ymm& a) {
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

    void select(const Kernel::Instruction& instruction) {
        const Ymm condition = load(instruction.operands[0]);
        const Ymm yes = load(instruction.operands[1]);
        const Ymm no = load(instruction.operands[2]);
        vblendvpd(result(instruction), no, yes, condition);
    }

    // Bit deposit exists only for scalars. Each answer fits a byte, so the four return in one register.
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

    void control(const Kernel::Instruction& instruction) {
        const Ymm source = load(instruction.operands[0]);
        registers_.consume(instruction);
        if (instruction.gate == Gate::output)
            return vmovdqu(yword[rsi + instruction.immediate * column_bytes_], source);
        if (instruction.gate == Gate::copy) {
            const int index = registers_.variable(instruction.target);
            return index >= 0 ? vmovdqa(Ymm(index), source) : vmovdqu(home(instruction.target), source);
        }

        registers_.save_all();
        vptest(source, source);
        if (instruction.gate == Gate::loop_while) {
            LoopLabels& loop = open_loops_.emplace_back();
            jz(loop.after, T_NEAR);
            return L(loop.body);
        }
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
