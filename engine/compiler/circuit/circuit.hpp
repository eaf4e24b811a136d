#pragma once

#include <precept/engine/compiler/circuit/gate.hpp>
#include <precept/rules/model/hash_index.hpp>

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

namespace precept::detail {

/// Rules that have no bitboard program, and why.
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The value of one gate in a circuit.
using Wire = int;
using Wires = std::vector<Wire>;

/// A pure function from words to words, as a graph of gates in which each comes after its operands.
///
/// Building one also simplifies it: equal gates are shared, constants are folded, and a mask is dropped when the bits
/// that it would clear are known to be clear.
class Circuit {
public:
    static constexpr Wire none = -1;
    static constexpr Wire zero = 0;
    static constexpr Wire ones = 1;
    static constexpr int max_gates = 1'500'000;

    struct Element {
        Gate gate = Gate::constant;
        bool is_truth = false;                              // all ones or none
        int loop = -1;                                      // the innermost loop whose variables it depends on
        std::array<Wire, 3> operands = {none, none, none};  // a result's is its `carried`
        Word immediate = 0;        // a constant, a shift, or the number of an input or variable
        Word possible = all_bits;  // the bits that can be set
    };

    /// While the first variable is not 0, each takes its next value. Lanes run a loop together, so it must leave the
    /// results of a finished lane alone.
    struct Loop {
        Wires initial, variables, next;
        Wires externals;  // what it reads from outside
    };

    Circuit();

    Wire constant(Word value);
    Wire number(std::int64_t value) { return constant(static_cast<Word>(value)); }
    Wire input(Word possible = all_bits);

    Wire bit_and(Wire a, Wire b);
    Wire bit_or(Wire a, Wire b);
    Wire bit_xor(Wire a, Wire b);
    Wire bit_not(Wire a);
    Wire and_not(Wire a, Wire b) { return bit_and(a, bit_not(b)); }
    Wire mask(Wire a, Word bits);
    Wire shift(Wire a, int left);  // right if negative
    Wire add(Wire a, Wire b);
    Wire subtract(Wire a, Wire b) { return b == zero ? a : make(Gate::subtract, a, b); }
    Wire equal(Wire a, Wire b);
    Wire greater(Wire a, Wire b) { return a == b ? zero : make(Gate::greater, a, b); }
    Wire any(Wire a) { return bit_not(equal(a, zero)); }
    Wire select(Wire condition, Wire yes, Wire no);
    Wire popcount(Wire a);

    /// A wire as another one and the mask that is put on it.
    struct Masked {
        Wire wire;
        Word bits;
    };
    Masked split_mask(Wire wire);

    /// Any computing gate, simplified.
    Wire apply(Gate gate, Wire a, Wire b = none, Wire c = none, Word immediate = 0);

    /// Loops nest in the order in which they are opened. What does not depend on a loop's variables stays outside it.
    int open_loop();
    Wire loop_variable(int loop, Wire initial, Word possible = all_bits);
    Wires close_loop(int loop, Wires next);

    /// Copies in another circuit with its inputs connected, and gives its outputs.
    Wires embed(const Circuit& other, std::span<const Wire> inputs);

    const Element& operator[](Wire wire) const { return elements_[wire]; }
    const Loop& loop(int index) const { return loops_[index]; }
    int size() const { return static_cast<int>(elements_.size()); }
    int loop_count() const { return static_cast<int>(loops_.size()); }
    const Wires& inputs() const { return inputs_; }
    bool is_constant(Wire wire) const { return elements_[wire].gate == Gate::constant; }

    /// The wires that must be known before this one: for a result, all that its loop reads.
    std::span<const Wire> needs(Wire wire) const;

    /// For each wire, how many gates that `roots` depend on read it. A root counts as read once more.
    std::vector<int> readers(std::span<const Wire> roots) const;

    /// Works out a computing gate's `possible` and `is_truth` from those of its operands.
    void infer(Element& element) const;

    /// Credits the gates that follow to an author, which is any number that the caller chooses. Returns the author
    /// until now.
    int credit(int author);

    /// Gives one author's gates, from `first` on, to another.
    void recredit(Wire first, int old_author, int new_author);
    int author_of(Wire wire) const;

    Wires outputs;

private:
    Wire make(Gate gate, Wire a, Wire b = none, Wire c = none, Word immediate = 0);
    Wire intern(const Element& element);
    Wire append(const Element& element);
    Wire inverse(Wire wire) const;  // x if the wire is ~x, and otherwise none

    std::vector<Element> elements_;
    std::vector<Loop> loops_;
    Wires inputs_;
    std::vector<std::pair<Wire, int>> authors_ = {{0, -1}};  // each from that wire on
    HashIndex<> index_;                                      // of the interned elements_
};

/// Whether a gate is `~x`. Its second operand is then x.
inline bool is_complement(const Circuit::Element& element) {
    return element.gate == Gate::bit_xor && element.operands[0] == Circuit::ones;
}

/// Whether a gate is `x == 0`. Its second operand is then x.
inline bool is_zero_test(const Circuit::Element& element) {
    return element.gate == Gate::equal && element.operands[0] == Circuit::zero;
}

/// How far a shift moves bits to the left.
inline int leftward_shift(const Circuit::Element& shift) {
    return static_cast<int>(shift.immediate) * (shift.gate == Gate::shift_left ? 1 : -1);
}

}  // namespace precept::detail
