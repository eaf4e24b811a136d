#include <precept/engine/compiler/circuit/verify.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace precept::detail {
namespace {

/// Keeps track of the place that is being checked, for the message.
class Verifier {
protected:
    explicit Verifier(std::string_view when) : when_(when) {}

    void visit(std::string_view kind, int number) {
        kind_ = kind;
        number_ = number;
    }

    void require(bool holds, const char* fault) const {
        if (!holds) throw Malformed(fmt::format("{}: {} {} {}", when_, kind_, number_, fault));
    }

    /// Circuits and kernels both mark an absent operand with -1.
    void check_operands(Gate gate, const std::array<int, 3>& operands, Word immediate) const {
        const GateInfo& info = info_of(gate);
        for (int i = 0; i < std::ssize(operands); ++i)
            require((operands[i] != -1) == (i < info.arity), "has the wrong number of operands");
        if (info.has(GateInfo::shifts))
            require(immediate >= 1 && immediate <= 63, "shifts by a distance outside 1..63");
    }

    static bool below(std::int64_t index, std::int64_t end) { return index >= 0 && index < end; }

private:
    std::string_view when_;
    std::string_view kind_;
    int number_ = 0;
};

/// Walks back from the outputs. It does not use Circuit::readers, which trusts what is checked here.
///
/// A wire's `loop` is the innermost loop that it depends on, and a loop's results depend on what the loop reads from
/// outside. So a variable that escapes from its loop shows in an output, or in a first or next value of an outer loop.
class CircuitVerifier : Verifier {
public:
    CircuitVerifier(const Circuit& circuit, std::string_view when)
        : Verifier(when), circuit_(circuit), needed_(circuit.size()), loop_checked_(circuit.loop_count()) {}

    void run(Outputs outputs) {
        for (int number = 0; number < std::ssize(circuit_.outputs); ++number) {
            visit("output", number);
            const Wire wire = circuit_.outputs[number];
            if (wire == Circuit::none && outputs == Outputs::may_be_none) continue;
            require(below(wire, circuit_.size()), "is not a wire of the circuit");
            check_scope(wire, -1);
            needed_[wire] = true;
        }
        for (Wire wire = circuit_.size() - 1; wire >= 0; --wire)
            if (needed_[wire]) check_gate(wire);
        check_conditions();
    }

private:
    static bool covers(Word possible, Word bits) { return (bits & ~possible) == 0; }

    void need(Wire wire, Wire reader) {
        require(below(wire, reader), "reads a wire that does not come before it");
        needed_[wire] = true;
    }

    void check_scope(Wire wire, int innermost) const {
        const int loop = circuit_[wire].loop;
        if (loop <= innermost) return;
        require(loop < circuit_.loop_count() && !circuit_.loop(loop).next.empty(), "reads a loop that is never closed");
        require(false, "reads a loop's variable outside its loop");
    }

    void check_gate(Wire wire) {
        visit("wire", wire);
        const Circuit::Element& element = circuit_[wire];
        const GateInfo& info = info_of(element.gate);
        require(info.role != GateInfo::Role::control && info.role != GateInfo::Role::fused,
                "is a gate that belongs in a kernel");
        check_operands(element.gate, element.operands, element.immediate);
        for (int i = 0; i < info.arity; ++i) need(element.operands[i], wire);

        const Circuit::Element justified =
            info.role == GateInfo::Role::source ? check_source(wire) : check_computing(wire);
        require(element.loop == justified.loop, "is marked with the wrong loop");
        require(covers(element.possible, justified.possible), "can have a bit that is not among its possible ones");
        require(!element.is_truth || justified.is_truth, "is marked as a truth value, but need not be one");
        require(!element.is_truth || element.possible == 0 || element.possible == all_bits,
                "is a truth value with only some bits possible");
    }

    /// This and check_source give the `loop`, `possible` and `is_truth` that the wire is entitled to.
    Circuit::Element check_computing(Wire wire) const {
        const Circuit::Element& element = circuit_[wire];
        Circuit::Element justified{.gate = element.gate, .operands = element.operands, .immediate = element.immediate};
        circuit_.infer(justified);
        for (const Wire operand : circuit_.needs(wire))
            justified.loop = std::max(justified.loop, circuit_[operand].loop);
        return justified;
    }

    Circuit::Element check_source(Wire wire) {
        const Circuit::Element& element = circuit_[wire];
        const Word immediate = element.immediate;
        const auto is_listed = [&](const Wires& wires) { return immediate < wires.size() && wires[immediate] == wire; };
        if (element.gate == Gate::constant)
            return {.is_truth = immediate == 0 || immediate == all_bits, .possible = immediate};
        if (element.gate == Gate::input) {
            require(is_listed(circuit_.inputs()), "is not the input that it says");
            return {.possible = element.possible};
        }
        if (element.gate == Gate::result) return check_result(wire);

        require(below(element.loop, circuit_.loop_count()) && loop_checked_[element.loop] &&
                    is_listed(circuit_.loop(element.loop).variables),
                "is not the variable that it says");
        const Circuit::Loop& loop = circuit_.loop(element.loop);
        need(loop.initial[immediate], wire);
        return {.loop = element.loop,
                .possible = circuit_[loop.initial[immediate]].possible | circuit_[loop.next[immediate]].possible};
    }

    Circuit::Element check_result(Wire wire) {
        const Circuit::Element& variable = circuit_[circuit_[wire].operands[0]];
        require(variable.gate == Gate::carried && below(variable.loop, circuit_.loop_count()),
                "is the result of something that is not a loop's variable");
        const Circuit::Loop& loop = circuit_.loop(variable.loop);
        require(loop.initial.size() == loop.variables.size() && loop.next.size() == loop.variables.size(),
                "ends a loop that has not one first and one next value for each variable");
        for (const Wires* part : {&loop.variables, &loop.initial, &loop.next, &loop.externals})
            for (const Wire read : *part) need(read, wire);
        for (const Wire first : loop.initial) check_scope(first, variable.loop - 1);
        for (const Wire next : loop.next) check_scope(next, variable.loop);
        loop_checked_[variable.loop] = true;

        int outer = -1;
        for (const Wire external : loop.externals) {
            check_scope(external, variable.loop - 1);
            outer = std::max(outer, circuit_[external].loop);
        }
        return {.loop = outer, .possible = variable.possible};
    }

    void check_conditions() {
        const std::vector<bool> truths = find_truths();
        for (Wire wire = 0; wire < circuit_.size(); ++wire) {
            if (!needed_[wire] || circuit_[wire].gate != Gate::select) continue;
            visit("wire", wire);
            require(truths[circuit_[wire].operands[0]], "selects by a condition that is not a truth value");
        }
    }

    /// The wires that are truth values. A loop can carry one, as it does for a recursive fact about one cell, though
    /// `is_truth` never says so. This assumes that every wire is one, and withdraws that until what is left supports
    /// itself.
    std::vector<bool> find_truths() const {
        std::vector<bool> truths(circuit_.size(), true);
        const auto is_supported = [&](const Circuit::Element& element) -> bool {
            const auto [a, b, c] = element.operands;
            if (element.gate == Gate::carried) {
                const Circuit::Loop& loop = circuit_.loop(element.loop);
                return truths[loop.initial[element.immediate]] && truths[loop.next[element.immediate]];
            }
            if (element.gate == Gate::result) return truths[a];
            if (element.gate == Gate::select) return truths[b] && truths[c];
            return info_of(element.gate).has(GateInfo::bitwise) ? truths[a] && truths[b] : element.is_truth;
        };
        for (bool changed = true; std::exchange(changed, false);) {
            for (Wire wire = 0; wire < circuit_.size(); ++wire) {
                if (!needed_[wire] || !truths[wire] || is_supported(circuit_[wire])) continue;
                truths[wire] = false;
                changed = true;
            }
        }
        return truths;
    }

    const Circuit& circuit_;
    std::vector<bool> needed_;
    std::vector<bool> loop_checked_;
};

/// Follows the code once, and notes which value each slot holds.
class KernelVerifier : Verifier {
public:
    KernelVerifier(const Kernel& kernel, std::string_view when)
        : Verifier(when),
          kernel_(kernel),
          first_write_(kernel.homes.size(), -1),
          holder_(kernel.slots, -1),
          output_written_(kernel.outputs) {}

    void run() {
        for (int value = 0; value < std::ssize(kernel_.homes); ++value) {
            visit("value", value);
            const auto [kind, index] = kernel_.homes[value];
            require(index >= 0 && (kind != Kernel::Home::Kind::slot || index < kernel_.slots) &&
                        (kind != Kernel::Home::Kind::constant || index < std::ssize(kernel_.constants)),
                    "has a home that does not exist");
        }
        for (int at = 0; at < std::ssize(kernel_.code); ++at) check_instruction(at);
        if (open_loops_.empty()) return;
        visit("instruction", open_loops_.back().top);
        require(false, "begins a loop that never ends");
    }

private:
    struct OpenLoop {
        int top;
        std::vector<int> entering;  // the values from before the loop that its body reads
    };

    bool in_slot(int value) const { return kernel_.homes[value].kind == Kernel::Home::Kind::slot; }
    int& holder_of_slot(int value) { return holder_[kernel_.homes[value].index]; }

    void check_instruction(int at) {
        visit("instruction", at);
        const Kernel::Instruction& instruction = kernel_.code[at];
        const Gate gate = instruction.gate;
        const GateInfo& info = info_of(gate);
        require(info.role != GateInfo::Role::source, "is a gate that belongs in a circuit");
        check_operands(gate, instruction.operands, static_cast<Word>(instruction.immediate));
        for (int i = 0; i < info.arity; ++i) read(instruction.operands[i]);

        if (info.role != GateInfo::Role::control || gate == Gate::copy) return write(instruction, at);
        require(instruction.target == -1, "has a target, but computes nothing");
        if (gate == Gate::output) return check_output(instruction.immediate);
        require(in_slot(instruction.operands[0]), "loops on a value that cannot change");
        if (gate == Gate::loop_end) return end_loop(instruction, at);
        open_loops_.push_back({at, {}});
    }

    void read(int value) {
        require(below(value, std::ssize(kernel_.homes)), "reads a value that does not exist");
        if (!in_slot(value)) return;
        require(first_write_[value] >= 0, "reads a value before it is written");
        require(holder_of_slot(value) == value, "reads a value that may no longer be in its slot");
        for (OpenLoop& loop : open_loops_)
            if (first_write_[value] < loop.top) loop.entering.push_back(value);
    }

    void write(const Kernel::Instruction& instruction, int at) {
        const int value = instruction.target;
        require(below(value, std::ssize(kernel_.homes)) && in_slot(value), "writes to something that is not a slot");
        if (first_write_[value] < 0) first_write_[value] = at;
        require(first_write_[value] == at ||
                    (instruction.gate == Gate::copy && kernel_.code[first_write_[value]].gate == Gate::copy),
                "writes again to a value that is not a loop's variable");
        holder_of_slot(value) = value;
    }

    void check_output(int number) {
        require(below(number, kernel_.outputs), "writes an output that does not exist");
        require(open_loops_.empty(), "writes an output inside a loop");
        require(!output_written_[number], "writes an output twice");
        output_written_[number] = true;
    }

    void end_loop(const Kernel::Instruction& instruction, int at) {
        require(!open_loops_.empty(), "ends a loop that has not begun");
        const OpenLoop& loop = open_loops_.back();
        const Kernel::Instruction& top = kernel_.code[loop.top];
        require(instruction.immediate == loop.top && top.immediate == at && top.operands == instruction.operands,
                "does not match the beginning of its loop");
        // The body may run again, and then needs all that it read from outside.
        for (const int value : loop.entering)
            require(holder_of_slot(value) == value, "ends a loop that overwrites a value which its next round reads");
        // The body may also never run, so nothing that only it writes is there afterwards.
        for (int& value : holder_)
            if (value >= 0 && first_write_[value] > loop.top) value = -1;
        open_loops_.pop_back();
    }

    const Kernel& kernel_;
    std::vector<int> first_write_;
    std::vector<int> holder_;
    std::vector<bool> output_written_;
    std::vector<OpenLoop> open_loops_;
};

}  // namespace

void verify(const Circuit& circuit, std::string_view when, Outputs outputs) {
    CircuitVerifier(circuit, when).run(outputs);
}

void verify(const Kernel& kernel, std::string_view when) { KernelVerifier(kernel, when).run(); }

}  // namespace precept::detail
