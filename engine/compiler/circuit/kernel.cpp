#include <precept/engine/compiler/circuit/kernel.hpp>

#include <precept/engine/compiler/circuit/guards.hpp>
#include <precept/engine/compiler/circuit/verify.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::detail {
namespace {

class Scheduler {
public:
    explicit Scheduler(const Circuit& circuit) : circuit_(circuit), guards_(circuit), values_(circuit.size(), -1) {}

    Kernel run() {
        for (const Wire output : circuit_.outputs) {
            const int number = kernel_.outputs++;
            if (output == Circuit::none) continue;
            kernel_.code.push_back({.gate = Gate::output, .operands = {compute(output), -1, -1}, .immediate = number});
        }
        return std::move(kernel_);
    }

private:
    // Chains of gates can be far deeper than the call stack allows.
    int compute(Wire root) {
        Wires pending = {root};
        while (!pending.empty()) {
            const Wire wire = pending.back();
            const std::size_t waiting = pending.size();
            if (values_[wire] < 0) {
                const Guards::Guard guard = guards_.of(wire);
                if (guard.part != Circuit::none && values_[guard.part] < 0) {
                    wait_for(guards_.shared_by(guard.part), pending);
                    wait_for({&guard.condition, 1}, pending);
                    if (pending.size() > waiting) continue;
                    emit_guarded(guard);
                }
                wait_for(circuit_.needs(wire), pending);
                if (pending.size() > waiting) continue;
                values_[wire] = emit(circuit_[wire]);
            }
            pending.pop_back();
        }
        return values_[root];
    }

    void wait_for(std::span<const Wire> needs, Wires& pending) const {
        std::copy_if(needs.rbegin(), needs.rend(), std::back_inserter(pending),
                     [&](Wire need) { return values_[need] < 0; });
    }

    int emit(const Circuit::Element& element) {
        const int immediate = static_cast<int>(element.immediate);
        if (element.gate == Gate::input) return new_value({Kernel::Home::Kind::input, immediate});
        if (element.gate == Gate::constant) {
            kernel_.constants.push_back(element.immediate);
            return new_value({Kernel::Home::Kind::constant, static_cast<int>(kernel_.constants.size()) - 1});
        }
        if (element.gate == Gate::result) {
            const Wire variable = element.operands[0];
            if (values_[variable] < 0) emit_loop(circuit_.loop(circuit_[variable].loop));
            return values_[variable];
        }
        Kernel::Instruction instruction{.gate = element.gate, .target = new_value({}), .immediate = immediate};
        if (element.gate == Gate::nth_bit)
            instruction.immediate = static_cast<int>(std::bit_width(circuit_[element.operands[0]].possible));
        for (int i = 0; i < 3; ++i)
            if (element.operands[i] != Circuit::none) instruction.operands[i] = values_[element.operands[i]];
        kernel_.code.push_back(instruction);
        return instruction.target;
    }

    void emit_loop(const Circuit::Loop& loop) {
        const std::size_t count = loop.variables.size();
        for (std::size_t i = 0; i < count; ++i)
            values_[loop.variables[i]] = copy(new_value({}), values_[loop.initial[i]]);
        const int top = begin_loop(values_[loop.variables[0]]);

        std::vector<int> next;
        for (const Wire wire : loop.next) {
            // A variable that another takes its value from must be read before either changes.
            const bool is_variable = circuit_[wire].gate == Gate::carried;
            next.push_back(is_variable ? duplicate(compute(wire)) : compute(wire));
        }
        for (std::size_t i = 0; i < count; ++i) copy(values_[loop.variables[i]], next[i]);
        end_loop(top);
    }

    /// A jump is written as a loop that runs at most once. A part that is skipped gives 0.
    void emit_guarded(Guards::Guard guard) {
        const int zero = compute(Circuit::zero);
        const int once = copy(new_value({}), values_[guard.condition]);
        const int result = copy(new_value({}), zero);
        const int top = begin_loop(once);
        copy(result, compute(guard.part));
        copy(once, zero);
        end_loop(top);
        values_[guard.part] = result;
    }

    int begin_loop(int condition) {
        kernel_.code.push_back({.gate = Gate::loop_while, .operands = {condition, -1, -1}});
        return static_cast<int>(kernel_.code.size()) - 1;
    }

    void end_loop(int top) {
        kernel_.code[top].immediate = static_cast<int>(kernel_.code.size());
        kernel_.code.push_back({.gate = Gate::loop_end, .operands = kernel_.code[top].operands, .immediate = top});
    }

    int duplicate(int value) {
        kernel_.code.push_back({.gate = Gate::bit_or, .target = new_value({}), .operands = {value, value, -1}});
        return kernel_.code.back().target;
    }

    int copy(int target, int source) {
        kernel_.code.push_back({.gate = Gate::copy, .target = target, .operands = {source, -1, -1}});
        return target;
    }

    int new_value(Kernel::Home home) {
        kernel_.homes.push_back(home);
        return static_cast<int>(kernel_.homes.size()) - 1;
    }

    const Circuit& circuit_;
    const Guards guards_;
    std::vector<int> values_;
    Kernel kernel_;
};

/// For each instruction, the values that are not needed after it. What enters a loop lasts to the loop's end.
std::vector<std::vector<int>> deaths(const Kernel& kernel) {
    std::vector<int> birth(kernel.homes.size(), -1);
    std::vector<int> death(kernel.homes.size(), -1);
    std::vector<int> open_loops;
    for (int at = 0; at < std::ssize(kernel.code); ++at) {
        const Kernel::Instruction& instruction = kernel.code[at];
        if (instruction.gate == Gate::loop_while) open_loops.push_back(at);
        if (instruction.target >= 0 && birth[instruction.target] < 0) birth[instruction.target] = at;
        const auto [a, b, c] = instruction.operands;
        for (const int value : {a, b, c, instruction.target}) {
            if (value < 0 || birth[value] < 0) continue;
            const auto entered = std::upper_bound(open_loops.begin(), open_loops.end(), birth[value]);
            death[value] = std::max(death[value], entered == open_loops.end() ? at : kernel.code[*entered].immediate);
        }
        if (instruction.gate == Gate::loop_end) open_loops.pop_back();
    }
    std::vector<std::vector<int>> dying(kernel.code.size());
    for (int value = 0; value < std::ssize(death); ++value)
        if (death[value] >= 0) dying[death[value]].push_back(value);
    return dying;
}

}  // namespace

void assign_slots(Kernel& kernel) {
    kernel.slots = 0;
    const std::vector<std::vector<int>> dying = deaths(kernel);
    std::vector<bool> placed(kernel.homes.size());
    std::vector<int> vacant;
    for (std::size_t at = 0; at < kernel.code.size(); ++at) {
        if (const int target = kernel.code[at].target; target >= 0 && !placed[target]) {
            placed[target] = true;
            if (vacant.empty()) vacant.push_back(kernel.slots++);
            kernel.homes[target].index = vacant.back();
            vacant.pop_back();
        }
        for (const int value : dying[at]) vacant.push_back(kernel.homes[value].index);
    }
}

Kernel schedule(const Circuit& circuit) {
    if (verifying) verify(circuit, "before scheduling", Outputs::may_be_none);
    Kernel kernel = Scheduler(circuit).run();
    assign_slots(kernel);
    if (verifying) verify(kernel, "after scheduling");
    return kernel;
}

std::string to_string(const Kernel& kernel) {
    const auto name = [&](int value) {
        const auto [kind, index] = kernel.homes[value];
        if (kind == Kernel::Home::Kind::constant) return fmt::format("{:#x}", kernel.constants[index]);
        return fmt::format("{}{}", kind == Kernel::Home::Kind::input ? "in" : "r", index);
    };
    std::string text;
    std::size_t indent = 4;
    for (const Kernel::Instruction& instruction : kernel.code) {
        const Gate gate = instruction.gate;
        if (gate == Gate::loop_end) indent -= 4;
        text.append(indent, ' ');
        if (instruction.target >= 0) text += name(instruction.target) + " = ";
        text += info_of(gate).name;
        if (gate == Gate::output) text += fmt::format(" {} =", instruction.immediate);
        for (const int operand : instruction.operands)
            if (operand >= 0 && gate != Gate::loop_end) text += " " + name(operand);
        if (info_of(gate).has(GateInfo::shifts)) text += fmt::format(" {}", instruction.immediate);
        text += '\n';
        if (gate == Gate::loop_while) indent += 4;
    }
    return text;
}

}  // namespace precept::detail
