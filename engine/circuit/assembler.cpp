#include <precept/engine/circuit/routine.hpp>

#if defined(__x86_64__) && defined(__linux__)

#include <xbyak/xbyak.h>

#include <algorithm>
#include <deque>

namespace precept::detail {
namespace {

using Xbyak::Ymm;

constexpr int vector_lanes = 4;
constexpr int vector_bytes = 32;

/// A loop over the lanes, four at a time, whose body is the kernel with its values in registers. When registers run
/// out, the value that is needed last goes to its home in memory; at the ends of a loop all do but its variables.
class Assembly final : public Routine, private Xbyak::CodeGenerator {
public:
    Assembly(const Kernel& kernel, int stride)
        : CodeGenerator(code_bytes(kernel), Xbyak::DontSetProtectRWE), slots_(kernel.slots), stride_(stride) {
        for (const Word constant : kernel.constants) pool_.push_back({{constant, constant, constant, constant}});
        Allocation allocation(kernel);
        allocation_ = &allocation;

        // Arguments: rdi = in, rsi = out, rdx = lanes, rcx = scratch, r8 = constants.
        Xbyak::Label next_vector;
        L(next_vector);
        for (const Kernel::Instruction& instruction : kernel.code) translate(instruction);
        add(rdi, vector_bytes);
        add(rsi, vector_bytes);
        sub(edx, vector_lanes);
        jg(next_vector, T_NEAR);
        vzeroupper();
        ret();
        setProtectModeRE();
        allocation_ = nullptr;
    }

    void run(const Word* in, Word* out, int lanes, Word* scratch) const override {
        getCode<void (*)(const Word*, Word*, int, Word*, const Vector*)>()(in, out, lanes, scratch, pool_.data());
    }

    std::size_t scratch_words() const override { return (slots_ + staging_vectors) * vector_lanes; }

private:
    struct alignas(vector_bytes) Vector {
        Word lanes[vector_lanes];
    };

    // The first entries of the pool, before the kernel's constants.
    enum Fixed { nibble_counts, low_nibbles, zeros, units, fixed_count };

    static constexpr int staging_vectors = 2;  // scratch through which lanes reach scalar instructions
    static constexpr int registers = 15;       // ymm15 is a temporary
    static constexpr int max_reserved = 8;

    struct Allocation {
        explicit Allocation(const Kernel& of)
            : kernel(of), uses(of.homes.size()), unsaved(of.homes.size()), assigned(of.homes.size()) {
            for (int at = static_cast<int>(of.code.size()) - 1; at >= 0; --at)
                for (const int value : of.code[at].operands)
                    if (value >= 0) uses[value].push_back(at);
            held.fill(-1);
        }

        const Kernel& kernel;
        std::vector<std::vector<int>> uses;  // those still to come, the next last
        std::vector<bool> unsaved;
        std::vector<char> assigned;
        std::array<int, registers> held{};
        unsigned pinned = 0;    // registers that the current instruction needs
        unsigned reserved = 0;  // registers that hold the variables of open loops
        std::deque<Xbyak::Label> loop_labels;
    };

    static std::size_t code_bytes(const Kernel& kernel) {
        std::size_t bytes = 256;
        for (const Kernel::Instruction& instruction : kernel.code)
            bytes += instruction.gate == Gate::nth_bit ? 320 : 128;
        return bytes;
    }

    Xbyak::Address fixed(int entry) { return yword[r8 + entry * vector_bytes]; }

    Xbyak::Address home(int value) {
        const auto [kind, index] = allocation_->kernel.homes[value];
        if (kind == Kernel::Home::Kind::constant) return fixed(fixed_count + index);
        if (kind == Kernel::Home::Kind::input) return yword[rdi + index * stride_ * sizeof(Word)];
        return yword[rcx + (staging_vectors + index) * vector_bytes];
    }

    int register_of(int value) const {
        const auto found = std::find(allocation_->held.begin(), allocation_->held.end(), value);
        return found == allocation_->held.end() ? -1 : static_cast<int>(found - allocation_->held.begin());
    }

    void evict(int index) {
        const int value = std::exchange(allocation_->held[index], -1);
        if (value < 0 || !allocation_->unsaved[value]) return;
        vmovdqu(home(value), Ymm(index));
        allocation_->unsaved[value] = false;
    }

    void evict_all() {
        for (int index = 0; index < registers; ++index)
            if ((allocation_->reserved >> index & 1) == 0) evict(index);
    }

    Ymm claim(int value) {
        int best = -1;
        int latest = -1;
        for (int index = 0; index < registers; ++index) {
            if (((allocation_->pinned | allocation_->reserved) >> index & 1) != 0) continue;
            const int held = allocation_->held[index];
            const int needed = held < 0 ? std::numeric_limits<int>::max() : allocation_->uses[held].back();
            if (needed > latest) std::tie(best, latest) = std::pair(index, needed);
        }
        evict(best);
        allocation_->held[best] = value;
        allocation_->pinned |= 1U << best;
        return Ymm(best);
    }

    Ymm load(int value) {
        if (const int index = register_of(value); index >= 0) return Ymm(index);
        const Ymm fresh = claim(value);
        vmovdqu(fresh, home(value));
        return fresh;
    }

    /// Marks the operands as read, which frees the registers of those that nothing reads again.
    void consume(const Kernel::Instruction& instruction) {
        for (const int value : instruction.operands) {
            if (value < 0) continue;
            allocation_->uses[value].pop_back();
            release_if_dead(value);
        }
    }

    void release_if_dead(int value) {
        const int index = register_of(value);
        if (index < 0 || !allocation_->uses[value].empty() || (allocation_->reserved >> index & 1) != 0) return;
        allocation_->held[index] = -1;
        allocation_->pinned &= ~(1U << index);
    }

    /// The register for the result, which may be an operand's: write it only once they are all read.
    Ymm result(const Kernel::Instruction& instruction) {
        consume(instruction);
        allocation_->unsaved[instruction.target] = true;
        return claim(instruction.target);
    }

    void translate(const Kernel::Instruction& instruction) {
        allocation_->pinned = 0;
        for (const int value : instruction.operands)
            if (const int index = value < 0 ? -1 : register_of(value); index >= 0) allocation_->pinned |= 1U << index;
        if (instruction.gate >= Gate::copy) return control(instruction);
        if (instruction.gate == Gate::nth_bit) return nth_bit_of(instruction);
        if (instruction.gate == Gate::select) return select(instruction);
        if (instruction.operands[1] < 0) return unary(instruction);

        int left = instruction.operands[0];
        int right = instruction.operands[1];
        const Gate gate = instruction.gate;
        const bool commutes =
            gate != Gate::and_not && gate != Gate::subtract && gate != Gate::greater && gate != Gate::divide;
        if (gate == Gate::and_not || (commutes && register_of(left) < 0)) std::swap(left, right);
        const Ymm a = load(left);
        if (register_of(right) < 0 && gate != Gate::divide) {
            const Xbyak::Address b = home(right);
            return binary(gate, result(instruction), a, b);
        }
        const Ymm b = load(right);
        binary(gate, result(instruction), a, b);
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
        vmovdqu(ymm15, fixed(units));
        vpsllvq(to, ymm15, a);
    }

    // Looks up each half of each byte in a table, and adds up the bytes.
    void popcount(const Kernel::Instruction& instruction, const Ymm& a) {
        const Ymm table = claim(-1);
        const Ymm to = result(instruction);
        vmovdqu(table, fixed(nibble_counts));
        vpsrlq(ymm15, a, 4);
        vpand(to, a, fixed(low_nibbles));
        vpand(ymm15, ymm15, fixed(low_nibbles));
        vpshufb(to, table, to);
        vpshufb(ymm15, table, ymm15);
        vpaddb(to, to, ymm15);
        vpsadbw(to, to, fixed(zeros));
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
        consume(instruction);
        if (instruction.gate == Gate::copy) return copy(instruction.target, source);
        if (instruction.gate == Gate::output)
            return vmovdqu(yword[rsi + instruction.immediate * stride_ * sizeof(Word)], source);

        std::deque<Xbyak::Label>& labels = allocation_->loop_labels;
        evict_all();
        vptest(source, source);
        if (instruction.gate == Gate::loop_while) {
            jz(labels.emplace_back(), T_NEAR);
            return L(labels.emplace_back());
        }
        jnz(labels.back(), T_NEAR);
        labels.pop_back();
        L(labels.back());
        labels.pop_back();
        // The copies that end a loop's body are to its variables.
        for (const Kernel::Instruction* before = &instruction - 1; before->gate == Gate::copy; --before) {
            if (const int index = register_of(before->target); index >= 0) allocation_->reserved &= ~(1U << index);
            release_if_dead(before->target);
        }
    }

    /// A variable keeps a register for the length of its loop, if there are enough, and otherwise lives in memory.
    void copy(int target, const Ymm& source) {
        const bool is_first = std::exchange(allocation_->assigned[target], 1) == 0;
        int index = register_of(target);
        if (is_first && std::popcount(allocation_->reserved) < max_reserved) {
            index = claim(target).getIdx();
            allocation_->reserved |= 1U << index;
            allocation_->unsaved[target] = true;
        }
        if (index >= 0 && (allocation_->reserved >> index & 1) != 0) return vmovdqa(Ymm(index), source);
        if (index >= 0) allocation_->held[index] = -1;
        vmovdqu(home(target), source);
    }

    static constexpr Word counts_0_to_7 = 0x0302020102010100;
    static constexpr Word counts_8_to_15 = 0x0403030203020201;
    static constexpr Word nibbles = 0x0f0f0f0f0f0f0f0f;

    std::size_t slots_;
    std::size_t stride_;
    Allocation* allocation_ = nullptr;  // only while the code is being written
    std::vector<Vector> pool_ = {{{counts_0_to_7, counts_8_to_15, counts_0_to_7, counts_8_to_15}},
                                 {{nibbles, nibbles, nibbles, nibbles}},
                                 {{0, 0, 0, 0}},
                                 {{1, 1, 1, 1}}};
};

}  // namespace

std::unique_ptr<Routine> assemble(const Kernel& kernel, int stride) {
    if (__builtin_cpu_supports("avx2") == 0 || __builtin_cpu_supports("bmi2") == 0) return nullptr;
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
