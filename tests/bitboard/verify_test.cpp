#include <doctest/doctest.h>

#include <precept/engine/compiler/circuit/verify.hpp>

#include <precept/engine/compiler/circuit/passes.hpp>

#include <algorithm>

namespace verify_test {

using namespace precept::detail;

/// The verifier's message, or nothing if it accepts.
template <class Subject>
std::string fault_in(const Subject& subject) {
    try {
        verify(subject, "now");
        return "";
    } catch (const Malformed& malformed) {
        return malformed.what();
    }
}

template <class Subject>
void check_refused(const Subject& subject, const std::string& fault) {
    const std::string message = fault_in(subject);
    CAPTURE(fault);
    CAPTURE(message);
    CHECK(message.find(fault) != std::string::npos);
}

/// A sound circuit to break. It shifts `a` away, and adds `step` to a sum in each round.
struct Sound {
    Circuit circuit;
    Wire a = circuit.input();
    Wire b = circuit.input(0xff);
    Wire step = circuit.popcount(b);
    int loop = circuit.open_loop();
    Wire left = circuit.loop_variable(loop, a);
    Wire sum = circuit.loop_variable(loop, Circuit::zero);
    Wire more = circuit.add(sum, step);
    Wire shifted = circuit.shift(left, 1);
    Wires results = circuit.close_loop(loop, {shifted, circuit.bit_xor(more, shifted)});

    Sound() { circuit.outputs = {results[1]}; }

    /// Circuit's own functions cannot make most of the faults.
    Circuit::Element& edit(Wire wire) { return const_cast<Circuit::Element&>(circuit[wire]); }
};

TEST_CASE_FIXTURE(Sound, "the verifier accepts a sound circuit, even with a loop that was abandoned") {
    circuit.loop_variable(circuit.open_loop(), a);
    CHECK(fault_in(circuit) == "");
    CHECK(fault_in(schedule(circuit)) == "");
}

TEST_CASE_FIXTURE(Sound, "a loop's result is a condition if every round keeps it a truth value") {
    const auto select_after_adding = [&](Wire addition) {
        const int second = circuit.open_loop();
        const Wire rest = circuit.loop_variable(second, a);
        const Wire found = circuit.loop_variable(second, Circuit::zero);
        const Wires ends = circuit.close_loop(second, {circuit.shift(rest, 1), circuit.bit_or(found, addition)});
        circuit.outputs = {circuit.select(ends[1], a, b)};
    };
    select_after_adding(circuit.any(b));
    CHECK(fault_in(circuit) == "");
    select_after_adding(b);
    check_refused(circuit, "condition that is not a truth value");
}

TEST_CASE_FIXTURE(Sound, "the verifier refuses a broken gate") {
    std::string fault;
    SUBCASE("order") {
        edit(step).operands[0] = more;
        fault = "now: wire 4 reads a wire that does not come before it";
    }
    SUBCASE("arity") {
        circuit.outputs = {circuit.apply(Gate::one_hot, a, b)};
        fault = "wrong number of operands";
    }
    SUBCASE("distance") {
        edit(shifted).immediate = 64;
        fault = "outside 1..63";
    }
    SUBCASE("role") {
        edit(step).gate = Gate::copy;
        fault = "belongs in a kernel";
    }
    SUBCASE("possible") {
        edit(step).possible = 7;
        fault = "not among its possible";
    }
    SUBCASE("truth") {
        edit(more).is_truth = true;
        fault = "marked as a truth value";
    }
    SUBCASE("condition") {
        circuit.outputs = {circuit.select(a, b, step)};
        fault = "condition that is not a truth value";
    }
    SUBCASE("output") {
        circuit.outputs.push_back(circuit.size());
        fault = "output 1 is not a wire";
    }
    check_refused(circuit, fault);
}

TEST_CASE_FIXTURE(Sound, "the verifier refuses a broken loop") {
    const int second = circuit.open_loop();
    const Wire variable = circuit.loop_variable(second, b, 0xff);
    std::string fault = "variable outside its loop";
    SUBCASE("read by an output") { circuit.outputs = {more}; }
    SUBCASE("read by a later loop") { circuit.outputs = circuit.close_loop(second, {circuit.bit_and(variable, left)}); }
    SUBCASE("not nested") {
        const int third = circuit.open_loop();
        const Wire inner = circuit.loop_variable(third, b, 0xff);
        circuit.outputs = {circuit.close_loop(third, {circuit.close_loop(second, {inner})[0]})};
    }
    SUBCASE("open") {
        circuit.outputs = {variable};
        fault = "never closed";
    }
    SUBCASE("too many next values") {
        circuit.outputs = circuit.close_loop(second, {b, b});
        fault = "one next value for each variable";
    }
    SUBCASE("a variable outgrows its bits") {
        circuit.outputs = circuit.close_loop(second, {circuit.shift(variable, 1)});
        fault = "not among its possible";
    }
    SUBCASE("mark") {
        edit(more).loop = -1;
        fault = "wrong loop";
    }
    check_refused(circuit, fault);
}

TEST_CASE_FIXTURE(Sound, "the verifier refuses a broken kernel") {
    Kernel kernel = schedule(circuit);
    const auto first = [&](Gate gate) -> Kernel::Instruction& {
        return *std::ranges::find(kernel.code, gate, &Kernel::Instruction::gate);
    };
    const auto slot_of = [&](Gate gate) -> int& { return kernel.homes[first(gate).target].index; };
    std::string fault;
    SUBCASE("unwritten") {
        first(Gate::popcount).operands[0] = first(Gate::add).target;
        fault = "before it is written";
    }
    SUBCASE("shared slot") {
        slot_of(Gate::add) = slot_of(Gate::shift_left);
        fault = "no longer be in its slot";
    }
    SUBCASE("a slot that only the next round misses") {
        slot_of(Gate::bit_xor) = slot_of(Gate::popcount);
        fault = "its next round reads";
    }
    SUBCASE("written only by a loop that may not run") {
        first(Gate::output).operands[0] = first(Gate::bit_xor).target;
        fault = "no longer be in its slot";
    }
    SUBCASE("written twice") {
        first(Gate::add).target = first(Gate::popcount).target;
        fault = "writes again";
    }
    SUBCASE("no such slot") {
        slot_of(Gate::add) = kernel.slots;
        fault = "home that does not exist";
    }
    SUBCASE("no such output") {
        first(Gate::output).immediate = 1;
        fault = "output that does not exist";
    }
    SUBCASE("unmatched") {
        ++first(Gate::loop_while).immediate;
        fault = "does not match";
    }
    SUBCASE("unended") {
        kernel.code.resize(first(Gate::loop_while).immediate);
        fault = "never ends";
    }
    SUBCASE("not begun") {
        first(Gate::loop_while).gate = Gate::loop_end;
        fault = "has not begun";
    }
    check_refused(kernel, fault);
}

TEST_CASE_FIXTURE(Sound,
                  "in tests the passes and the scheduler verify, and only the scheduler takes an absent output") {
    circuit.outputs.push_back(Circuit::none);
    CHECK_THROWS_WITH_AS(optimise(circuit), "before the passes: output 1 is not a wire of the circuit", Malformed);
    CHECK(schedule(circuit).outputs == 2);
    circuit.outputs = {more};
    CHECK_THROWS_AS(schedule(circuit), Malformed);
}

}  // namespace verify_test
