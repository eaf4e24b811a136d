// Rules as tests and changes of a position's bits, which a compiler can run many times faster than the plain evaluator.
#pragma once

#include <precept/rules/model/rules.hpp>

#include <cstdint>

namespace precept::detail::masks {

/// One step of a Program. It has no default values, so that a compiler need not store the unused ones of an array.
struct Instruction {
    enum class Kind : std::uint8_t {
        test,      // goes to `yes` if the bits `mask` of the position's word `index` are `bits`, and else to `no`
        change,    // sets those bits in the position after a move, and goes to `yes`
        evaluate,  // asks the plain evaluator for the node `index`. Its variables, `mask`, have their values at `bits`
        move,      // a move's effect starts at `yes`, and the search for moves goes on at `no`. `bits` is the next turn
        plain_move,  // the plain evaluator makes the effect of the action `index`, whose variables are as for
                     // `evaluate`
    };

    Kind kind;
    int index;
    Word mask;
    Word bits;
    int yes;
    int no;
    int name;  // a move's; those with different numbers never have the same name
};

// Where a program can end, in place of the number of an instruction.
inline constexpr int accepted = -1;
inline constexpr int rejected = -2;
inline constexpr int ask_plain = -3;  // the plain evaluator must answer for this position

/// The end that says which clause of the rules finishes the game, and the clause that such an end names.
constexpr int ended_by(int clause) { return -4 - clause; }
constexpr int clause_at(int end) { return -4 - end; }

/// All that one player can do, with every variable of the rules written out. It is a graph without cycles.
struct Program {
    static constexpr int room = 8192;

    // Where each part starts. If the rules are too large to write out, the plain evaluator does everything.
    int moves = ask_plain;
    int invariants = ask_plain;
    int ends = ask_plain;
    int query = ask_plain;

    int size = 0;
    int value_count = 0;
    int name_count = 0;  // 0 if names depend on the position, so that any two moves may share one
    Instruction code[room] = {};
    Value values[room] = {};
};

}  // namespace precept::detail::masks
