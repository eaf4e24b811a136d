#pragma once

#include <precept/rules/model/rules.hpp>

#include <bit>
#include <cstdint>
#include <string_view>

namespace precept::detail {

inline constexpr Word all_bits = ~Word{0};

/// An operation on 64-bit words. A truth value is a word of all ones or of none.
enum class Gate : std::uint8_t {
    constant,
    input,
    carried,  // a loop's variable, seen from inside
    result,   // the same after the loop

    bit_and,
    bit_or,
    bit_xor,
    and_not,      // a & ~b
    shift_left,   // by the immediate
    shift_right,  // by the immediate
    one_hot,      // bit a, or no bit if a is not in 0..63
    popcount,
    nth_bit,  // the index of a's set bit number b, from 0; 64 if there is none
    add,
    subtract,
    multiply,  // of numbers that fit 32 bits with their sign, as for the next
    divide,    // towards zero; b is not 0
    equal,
    greater,  // signed
    select,   // a ? b : c, for a truth value a

    // Only in kernels.
    copy,
    output,
    loop_while,  // runs up to the matching loop_end for as long as any lane of a is not 0
    loop_end,
};

inline constexpr std::string_view gate_names[] = {
    "constant",   "input",       "carried", "result",   "and",     "or",     "xor",      "and-not",
    "shift-left", "shift-right", "one-hot", "popcount", "nth-bit", "add",    "subtract", "multiply",
    "divide",     "equal",       "greater", "select",   "copy",    "output", "while",    "end"};

constexpr Word truth(bool holds) { return holds ? all_bits : 0; }

constexpr Word nth_bit(Word bits, Word n) {
    for (n &= 63; n > 0; --n) bits &= bits - 1;
    return static_cast<Word>(std::countr_zero(bits));
}

/// What a gate means. The constant folder and the backends' rarer operations share this.
constexpr Word evaluate(Gate gate, Word a, Word b, Word c, Word immediate) {
    const std::int64_t left = static_cast<std::int32_t>(a);
    const std::int64_t right = static_cast<std::int32_t>(b);
    switch (gate) {
        case Gate::bit_and:
            return a & b;
        case Gate::bit_or:
            return a | b;
        case Gate::bit_xor:
            return a ^ b;
        case Gate::and_not:
            return a & ~b;
        case Gate::shift_left:
            return a << immediate;
        case Gate::shift_right:
            return a >> immediate;
        case Gate::one_hot:
            return a < 64 ? Word{1} << a : 0;
        case Gate::popcount:
            return static_cast<Word>(std::popcount(a));
        case Gate::nth_bit:
            return nth_bit(a, b);
        case Gate::add:
            return a + b;
        case Gate::subtract:
            return a - b;
        case Gate::multiply:
            return static_cast<Word>(left * right);
        case Gate::divide:
            return right == 0 ? 0 : static_cast<Word>(static_cast<std::int32_t>(left / right));
        case Gate::equal:
            return truth(a == b);
        case Gate::greater:
            return truth(static_cast<std::int64_t>(a) > static_cast<std::int64_t>(b));
        case Gate::select:
            return a != 0 ? b : c;
        default:
            return a;
    }
}

}  // namespace precept::detail
