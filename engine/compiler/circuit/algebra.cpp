// The identities that Circuit applies as it is built.
//
// Equal gates are shared only if they are written alike, so each function here chooses one form. The operands of a gate
// that commutes are in order of age, except that a constant mask or a constant to compare with comes first. A
// complement is `ones ^ x`, and a mask is `constant & x`. Both move outwards, where they meet others and cancel or
// merge.
#include <precept/engine/compiler/circuit/circuit.hpp>

#include <algorithm>

namespace precept::detail {

Wire Circuit::inverse(Wire wire) const { return is_complement(elements_[wire]) ? elements_[wire].operands[1] : none; }

Wire Circuit::bit_not(Wire a) {
    const Wire plain = inverse(a);
    return plain != none ? plain : make(Gate::bit_xor, ones, a);
}

Circuit::Masked Circuit::split_mask(Wire wire) {
    const Element element = elements_[wire];
    const auto [a, b, c] = element.operands;
    if (element.gate == Gate::constant) return {ones, element.immediate};
    if (element.gate == Gate::bit_and && is_constant(a)) return {b, elements_[a].immediate};
    if (element.gate == Gate::and_not && is_constant(a)) return {bit_not(b), elements_[a].immediate};
    return {wire, all_bits};
}

Wire Circuit::mask(Wire a, Word bits) {
    if ((elements_[a].possible & ~bits) == 0) return a;
    // Two masks become one. It keeps only bits that can be set, so masks that differ in no other bits share a gate.
    const auto [inner, earlier] = split_mask(a);
    const Wire kept = constant(bits & earlier & elements_[inner].possible);
    if (inner == ones) return kept;
    const Wire plain = inverse(inner);
    return plain != none ? make(Gate::and_not, kept, plain) : make(Gate::bit_and, kept, inner);
}

Wire Circuit::bit_and(Wire a, Wire b) {
    if (a == ones || a == b) return b;
    if (b == ones) return a;
    if ((elements_[a].possible & elements_[b].possible) == 0 || inverse(a) == b || inverse(b) == a) return zero;
    // The masks are put on last, so that the same intersection under other masks is computed once.
    const auto [left, left_bits] = split_mask(a);
    const auto [right, right_bits] = split_mask(b);
    if (left != a || right != b) return mask(bit_and(left, right), left_bits & right_bits);

    if (a > b) std::swap(a, b);
    // `a & (a & x)` is `a & x`. Only the later wire can have the other as an operand.
    const Element& later = elements_[b];
    if (later.gate == Gate::bit_and && (later.operands[0] == a || later.operands[1] == a)) return b;
    // One complement is absorbed by `and_not`, and two become one by De Morgan's law.
    const Wire not_a = inverse(a);
    const Wire not_b = inverse(b);
    if (not_a != none && not_b != none) return bit_not(bit_or(not_a, not_b));
    if (not_a != none) return make(Gate::and_not, b, not_a);
    if (not_b != none) return make(Gate::and_not, a, not_b);
    return make(Gate::bit_and, a, b);
}

Wire Circuit::bit_or(Wire a, Wire b) {
    if (a == zero || a == b) return b;
    if (b == zero) return a;
    if (a == ones || b == ones) return ones;
    // There is no gate for `~x | y`, so it becomes `~(x & ~y)`, whose complement the next gate may absorb.
    if (inverse(a) != none || inverse(b) != none) {
        if (inverse(a) == none) std::swap(a, b);
        // Two complements must not go through and_not(), which would turn them back into this very call.
        if (inverse(b) != none) return bit_not(bit_and(inverse(a), inverse(b)));
        return bit_not(and_not(inverse(a), b));
    }
    const auto [left, left_bits] = split_mask(a);
    const auto [right, right_bits] = split_mask(b);
    // One mask serves for both sides if they share either the wire or the bits.
    if (left == right) return mask(left, left_bits | right_bits);
    if (left_bits == right_bits && left_bits != all_bits) return mask(bit_or(left, right), left_bits);
    return make(Gate::bit_or, std::min(a, b), std::max(a, b));
}

Wire Circuit::bit_xor(Wire a, Wire b) {
    if (a > b) std::swap(a, b);
    if (a == b) return zero;
    if (a == zero) return b;
    return a == ones ? bit_not(b) : make(Gate::bit_xor, a, b);
}

Wire Circuit::shift(Wire a, int left) {
    if (left == 0) return a;
    if (left >= 64 || left <= -64) return zero;
    const Gate gate = left > 0 ? Gate::shift_left : Gate::shift_right;
    const int distance = left > 0 ? left : -left;
    // Shifts the same way add up. Opposite ones do not cancel, because the first drops bits off the end of the word.
    if (const Element inner = elements_[a]; inner.gate == gate) {
        const int earlier = static_cast<int>(inner.immediate);
        return shift(inner.operands[0], left > 0 ? left + earlier : left - earlier);
    }
    // A mask moves out past the shift, unless it is on a complement: that pair is one gate, and would become two.
    if (const auto [inner, bits] = split_mask(a); inner != a && inner != ones && inverse(inner) == none)
        return mask(shift(inner, left), evaluate(gate, bits, 0, 0, static_cast<Word>(distance)));
    return make(gate, a, none, none, static_cast<Word>(distance));
}

Wire Circuit::add(Wire a, Wire b) {
    if (a > b) std::swap(a, b);
    return a == zero ? b : make(Gate::add, a, b);
}

Wire Circuit::equal(Wire a, Wire b) {
    if (a == b) return ones;
    if (is_constant(b)) std::swap(a, b);
    if (!is_constant(a)) return make(Gate::equal, std::min(a, b), std::max(a, b));
    if ((elements_[a].immediate & ~elements_[b].possible) != 0) return zero;
    // A truth value under a mask is zero exactly when it is false, since a mask always keeps some bit.
    if (a == zero && !is_constant(b))
        if (const Wire inner = split_mask(b).wire; elements_[inner].is_truth) return bit_not(inner);
    return make(Gate::equal, a, b);
}

Wire Circuit::select(Wire condition, Wire yes, Wire no) {
    if (condition == ones || yes == no) return yes;
    if (condition == zero) return no;
    if (no == zero) return bit_and(condition, yes);
    if (yes == zero) return and_not(no, condition);
    if (const Wire plain = inverse(condition); plain != none) return select(plain, no, yes);
    return make(Gate::select, condition, yes, no);
}

Wire Circuit::popcount(Wire a) {
    const Word possible = elements_[a].possible;
    // A word with one possible bit is its own count, once that bit is moved to the bottom.
    if (std::has_single_bit(possible)) return shift(a, -std::countr_zero(possible));
    return make(Gate::popcount, a);
}

Wire Circuit::apply(Gate gate, Wire a, Wire b, Wire c, Word immediate) {
    switch (gate) {
        case Gate::bit_and:
            return bit_and(a, b);
        case Gate::bit_or:
            return bit_or(a, b);
        case Gate::bit_xor:
            return bit_xor(a, b);
        case Gate::and_not:
            return and_not(a, b);
        case Gate::shift_left:
            return shift(a, static_cast<int>(immediate));
        case Gate::shift_right:
            return shift(a, -static_cast<int>(immediate));
        case Gate::popcount:
            return popcount(a);
        case Gate::add:
            return add(a, b);
        case Gate::subtract:
            return subtract(a, b);
        case Gate::equal:
            return equal(a, b);
        case Gate::greater:
            return greater(a, b);
        case Gate::select:
            return select(a, b, c);
        case Gate::one_hot:
        case Gate::nth_bit:
        case Gate::multiply:
        case Gate::divide:
            return make(gate, a, b, c, immediate);
        case Gate::constant:
        case Gate::input:
        case Gate::carried:
        case Gate::result:
        case Gate::logic:
        case Gate::funnel:
        case Gate::copy:
        case Gate::output:
        case Gate::loop_while:
        case Gate::loop_end:
            break;
    }
    throw std::logic_error("only a computing gate can be applied");
}

}  // namespace precept::detail
