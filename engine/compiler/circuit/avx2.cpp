#include <precept/engine/compiler/circuit/assembler.hpp>

#if PRECEPT_HAS_ASSEMBLER

namespace precept::detail {
namespace {

class Avx2 final : public Assembler {
public:
    Avx2(const Kernel& kernel, int stride, std::span<std::uint8_t> memory) : Assembler(kernel, stride, memory, 4, 16) {}

private:
    Xbyak::Address pooled(Word word) override { return ptr[place_in_pool({word, word, word, word})]; }
    void read(const Vector& to, const Xbyak::Address& from) override { vmovdqu(to, from); }
    void write(const Xbyak::Address& to, const Vector& from) override { vmovdqu(to, from); }
    void test_lanes(const Vector& vector) override { vptest(vector, vector); }

    void translate_special(const Instruction& instruction) override {
        const Gate gate = instruction.gate;
        if (gate == Gate::popcount) return popcount(instruction);
        if (gate == Gate::nth_bit) return nth_bit_of(instruction);
        if (gate == Gate::select) return select(instruction);
        binary(instruction, [&](Vector to, Vector a, const Operand& b) {
            if (gate == Gate::bit_and) return vpand(to, a, b);
            if (gate == Gate::bit_or) return vpor(to, a, b);
            if (gate == Gate::bit_xor) return vpxor(to, a, b);
            if (gate == Gate::and_not) return vpandn(to, a, b);
            if (gate == Gate::equal) return vpcmpeqq(to, a, b);
            if (gate == Gate::greater) return vpcmpgtq(to, a, b);
            if (gate == Gate::divide) return divide(Xbyak::Ymm(to.getIdx()), a, b);
            throw std::logic_error("AVX2 has no fused gates");
        });
    }

    // There is no vector division of integers, but doubles divide 32-bit ones exactly. The shuffles gather the low
    // halves of the four lanes, which is where the conversion reads them. `b` is read first, since `to` may be its
    // register.
    void divide(const Xbyak::Ymm& to, const Vector& a, const Operand& b) {
        const Xbyak::Xmm low(to.getIdx());
        vpshufd(ymm15, b, 0b1000);
        vpshufd(to, a, 0b1000);
        for (const Xbyak::Ymm& number : {ymm15, to}) {
            vpermq(number, number, 0b1000);
            vcvtdq2pd(number, Xbyak::Xmm(number.getIdx()));
        }
        vdivpd(to, to, ymm15);
        vcvttpd2dq(low, to);
        vpmovsxdq(to, low);
    }

    // Looks up each half of each byte in a table, and adds up the bytes.
    void popcount(const Instruction& instruction) {
        constexpr Word counts_0_to_7 = 0x0302020102010100;
        constexpr Word counts_8_to_15 = 0x0403030203020201;
        constexpr Word low_nibbles = 0x0f0f0f0f0f0f0f0f;
        const Vector a = load(instruction.operands[0]);
        const Vector table = temporary();
        const Vector to = result(instruction);
        vmovdqu(table, ptr[place_in_pool({counts_0_to_7, counts_8_to_15, counts_0_to_7, counts_8_to_15})]);
        vpsrlq(spare_, a, 4);
        vpand(to, a, pooled(low_nibbles));
        vpand(spare_, spare_, pooled(low_nibbles));
        vpshufb(to, table, to);
        vpshufb(spare_, table, spare_);
        vpaddb(to, to, spare_);
        vpsadbw(to, to, pooled(0));
    }

    // The blend reads only the top bit of each lane, which is enough because the condition is a truth value.
    void select(const Instruction& instruction) {
        const Vector condition = load(instruction.operands[0]);
        const Vector yes = load(instruction.operands[1]);
        const Vector no = load(instruction.operands[2]);
        vblendvpd(result(instruction), no, yes, condition);
    }

    // Depositing `1 << n` into the set bits of a word leaves only the nth of them. Bit deposit exists only for scalars,
    // so the lanes go through memory. Each answer fits a byte, so the four return in one register.
    void nth_bit_of(const Instruction& instruction) {
        const std::size_t vector_bytes = lanes_ * sizeof(Word);
        for (int i = 0; i < 2; ++i) vmovdqu(ptr[rcx + i * vector_bytes], load(instruction.operands[i]));
        mov(r9d, 1);
        for (int lane = 0; lane < lanes_; ++lane) {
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
};

}  // namespace

std::unique_ptr<Assembler> avx2_assembler(const Kernel& kernel, int stride, std::span<std::uint8_t> memory) {
    return std::make_unique<Avx2>(kernel, stride, memory);
}

}  // namespace precept::detail

#endif
