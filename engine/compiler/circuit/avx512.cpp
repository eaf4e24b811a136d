#include <precept/engine/compiler/circuit/assembler.hpp>
#include <precept/engine/compiler/circuit/fusion.hpp>

#include <algorithm>

#if PRECEPT_HAS_ASSEMBLER

namespace precept::detail {
namespace {

class Avx512 final : public Assembler {
public:
    Avx512(const Kernel& kernel, int stride, std::span<std::uint8_t> memory)
        : Assembler(kernel, stride, memory, 8, 32) {}

private:
    // The pool has each word once, and the instruction that reads it copies it to every lane.
    Xbyak::Address pooled(Word word) override { return ptr_b[place_in_pool({word})]; }

    void read(const Vector& to, const Xbyak::Address& from) override {
        if (from.isBroadcast()) return vpbroadcastq(to, ptr[from.getRegExp()]);
        vmovdqu64(to, from);
    }

    void write(const Xbyak::Address& to, const Vector& from) override { vmovdqu64(to, from); }

    void test_lanes(const Vector& vector) override {
        vptestmq(k1, vector, vector);
        kortestb(k1, k1);
    }

    void translate_special(const Instruction& instruction) override {
        const Gate gate = instruction.gate;
        if (gate == Gate::popcount) return unary(instruction, [&](Vector to, Vector a) { vpopcntq(to, a); });
        if (gate == Gate::nth_bit) return nth_bit_of(instruction);
        if (gate == Gate::logic) return logic(instruction);
        binary(instruction, [&](Vector to, Vector a, const Operand& b) {
            if (gate == Gate::bit_and) return vpandq(to, a, b);
            if (gate == Gate::bit_or) return vporq(to, a, b);
            if (gate == Gate::bit_xor) return vpxorq(to, a, b);
            if (gate == Gate::and_not) return vpandnq(to, a, b);
            if (gate == Gate::funnel) return vpshldq(to, a, b, static_cast<std::uint8_t>(instruction.immediate));
            if (gate == Gate::divide) return divide(to, a, b);
            if (gate == Gate::select) throw std::logic_error("a kernel for AVX-512 was not fused");
            if (gate == Gate::equal)
                vpcmpeqq(k1, a, b);
            else
                vpcmpgtq(k1, a, b);
            vpmovm2q(to, k1);
        });
    }

    // The instruction overwrites its first operand, and may read its last from memory. So the operands are put in the
    // order that saves a copy and a load, and the truth table is rearranged to match.
    void logic(const Instruction& instruction) {
        const std::array<int, 3>& values = instruction.operands;
        std::array<int, 3> order = {0, 1, 2};
        const auto in_memory = std::ranges::find_if(order, [&](int i) { return registers_.find(values[i]) < 0; });
        if (in_memory != order.end()) std::swap(*in_memory, order[2]);
        std::array<int, 3> places = {load(values[order[0]]).getIdx(), load(values[order[1]]).getIdx(),
                                     registers_.find(values[order[2]])};
        const Vector to = result(instruction);
        if (const auto shared = std::ranges::find(places, to.getIdx()); shared == places.end()) {
            vmovaps(to, vector(places[0]));
        } else {
            std::swap(order[0], order[shared - places.begin()]);
            std::swap(places[0], *shared);
        }
        std::array<int, 3> tables = {};
        for (int place = 0; place < 3; ++place) tables[order[place]] = operand_tables[place];
        const auto table = static_cast<std::uint8_t>(compose(instruction.immediate, tables));
        if (places[2] < 0) return vpternlogq(to, vector(places[1]), home(values[order[2]]), table);
        vpternlogq(to, vector(places[1]), vector(places[2]), table);
    }

    // There is no vector division of integers, but doubles divide 32-bit ones exactly. `b` is read first, since `to`
    // may be its register.
    void divide(const Vector& to, const Vector& a, const Operand& b) {
        vpsllq(spare_, b, 32);
        vpsllq(to, a, 32);
        for (const Vector& number : {spare_, to}) vcvtqq2pd(number, number);
        vdivpd(to, to, spare_);
        vcvttpd2qq(to, to);
        vpmuldq(to, to, pooled(1));  // only the low half counts, as in the gate
    }

    // A binary search for the longest run of low bits that has no more than n set. Its length is the answer. `excess`
    // is how many bits lie above the run, which a shift to the left drops.
    void nth_bit_of(const Instruction& instruction) {
        const Vector bits = load(instruction.operands[0]);
        const Vector given = load(instruction.operands[1]);
        const Vector n = temporary();
        const Vector excess = temporary();
        vpandq(n, given, pooled(63));
        read(excess, pooled(64));
        for (Word step = std::bit_ceil(static_cast<Word>(instruction.immediate)) / 2; step > 0; step /= 2) {
            vpsubq(spare_, excess, pooled(step));
            vpsllvq(spare_, bits, spare_);
            vpopcntq(spare_, spare_);
            vpcmpq(k1, spare_, n, not_greater);
            vpsubq(excess | k1, excess, pooled(step));
        }
        vpopcntq(spare_, bits);
        vpcmpgtq(k1, spare_, n);
        const Vector to = result(instruction);
        read(to, pooled(64));
        vpsubq(to | k1, to, excess);
    }

    static constexpr std::uint8_t not_greater = 2;
};

}  // namespace

std::unique_ptr<Assembler> avx512_assembler(const Kernel& kernel, int stride, std::span<std::uint8_t> memory) {
    return std::make_unique<Avx512>(kernel, stride, memory);
}

}  // namespace precept::detail

#endif
