#pragma once

#include <precept/rules/model/rules.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace precept::detail {

inline constexpr Word all_bits = ~Word{0};

// Every gate: its enumerator, its name in listings, how many operands (a, b, c) it has, its role and its traits.
// Switches over gates have no `default`, so a new row stops the build wherever it needs a case.
// clang-format off
#define PRECEPT_GATES(ROW)                                                                                        \
    ROW(constant,    "constant",    0, source,    none)                                                           \
    ROW(input,       "input",       0, source,    none)                                                           \
    ROW(carried,     "carried",     0, source,    none)       /* a loop's variable, seen from inside */           \
    ROW(result,      "result",      1, source,    none)       /* the variable a, after its loop */                \
    ROW(bit_and,     "and",         2, computing, bitwise | commutes)                                             \
    ROW(bit_or,      "or",          2, computing, bitwise | commutes)                                             \
    ROW(bit_xor,     "xor",         2, computing, bitwise | commutes)                                             \
    ROW(and_not,     "and-not",     2, computing, bitwise)    /* a & ~b */                                        \
    ROW(shift_left,  "shift-left",  1, computing, shifts)                                                         \
    ROW(shift_right, "shift-right", 1, computing, shifts)                                                         \
    ROW(one_hot,     "one-hot",     1, computing, none)       /* bit a, or no bit if a is not in 0..63 */         \
    ROW(popcount,    "popcount",    1, computing, none)                                                           \
    ROW(nth_bit,     "nth-bit",     2, computing, none)       /* where a's set bit number b is, from 0; or 64 */  \
    ROW(add,         "add",         2, computing, commutes)                                                       \
    ROW(subtract,    "subtract",    2, computing, none)                                                           \
    ROW(multiply,    "multiply",    2, computing, commutes)   /* of signed 32-bit numbers */                      \
    ROW(divide,      "divide",      2, computing, none)       /* of the same, towards zero; b is not 0 */         \
    ROW(equal,       "equal",       2, computing, commutes)                                                       \
    ROW(greater,     "greater",     2, computing, none)       /* signed */                                        \
    ROW(select,      "select",      3, computing, none)       /* a ? b : c, for a truth value a */                \
    ROW(logic,       "logic",       3, fused,     none)       /* any bitwise function, as a truth table */        \
    ROW(funnel,      "funnel",      2, fused,     none)       /* a shifted left, and filled from the top of b */  \
    ROW(copy,        "copy",        1, control,   none)       /* sets a loop's variable */                        \
    ROW(output,      "output",      1, control,   none)                                                           \
    ROW(loop_while,  "while",       1, control,   none)       /* repeats while any lane of a is not 0 */          \
    ROW(loop_end,    "end",         1, control,   none)
// clang-format on

/// An operation on 64-bit words. A truth value is a word of all ones or of none.
enum class Gate : std::uint8_t {
#define PRECEPT_GATE_NAME(gate, ...) gate,
    PRECEPT_GATES(PRECEPT_GATE_NAME)
#undef PRECEPT_GATE_NAME
};

/// A row of the table of gates.
struct GateInfo {
    enum class Role : std::uint8_t {
        source,     ///< gives a value without computing it, and is only in circuits
        computing,  ///< is a function of its operands, which `evaluate` defines
        fused,      ///< does the work of several gates, and is only in kernels that `fuse` made
        control,    ///< is only in kernels
    };
    enum Trait : std::uint8_t {
        none = 0,
        bitwise = 1,   ///< each bit of the result depends only on the same bit of the operands
        commutes = 2,  ///< its two operands may be swapped
        shifts = 4,    ///< it moves its operand by the immediate, which is from 1 to 63
    };

    Gate gate;
    std::string_view name;
    int arity;
    Role role;
    int traits;

    constexpr bool has(Trait trait) const { return (traits & trait) != 0; }
};

inline constexpr auto gate_table = [] {
    using enum GateInfo::Role;
    using enum GateInfo::Trait;
#define PRECEPT_GATE_INFO(gate, ...) GateInfo{Gate::gate, __VA_ARGS__},
    return std::array{PRECEPT_GATES(PRECEPT_GATE_INFO)};
#undef PRECEPT_GATE_INFO
}();
#undef PRECEPT_GATES

constexpr const GateInfo& info_of(Gate gate) { return gate_table[static_cast<std::size_t>(gate)]; }

/// About how many machine instructions a gate takes.
constexpr int cost_of(Gate gate) {
    if (info_of(gate).role == GateInfo::Role::source) return 0;
    return gate == Gate::nth_bit ? 24 : gate == Gate::popcount || gate == Gate::divide ? 8 : 1;
}

/// How often a loop is taken to run, when costs are estimated.
inline constexpr int usual_rounds = 6;

constexpr Word truth(bool holds) { return holds ? all_bits : 0; }

constexpr Word nth_bit(Word bits, Word n) {
    for (n &= 63; n > 0; --n) bits &= bits - 1;
    return static_cast<Word>(std::countr_zero(bits));
}

/// What a computing gate means. The constant folder and the backends' rarer operations share this.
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
    return a;
}

}  // namespace precept::detail
