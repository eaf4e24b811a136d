#include <doctest/doctest.h>

#include <precept/engine/compiler/circuit/fusion.hpp>

#include <map>

#include "circuits.hpp"
#include "machines.hpp"

namespace {

using namespace circuits;

/// A random circuit, and beside it what each gate should give, worked out with no simplification.
struct RandomCircuit {
    static constexpr int lanes = 13;

    explicit RandomCircuit(unsigned seed) : random(seed) {
        for (int i = 0; i < 4; ++i) circuit.input(i == 0 ? 0x00ff00ff00ff00ff : all_bits);
        inputs = random_inputs(circuit, lanes, seed);
        expected.resize(lanes);
        for (int i = 0; i < 4; ++i) add(circuit.inputs()[i], [&](int lane) { return inputs[lane][i]; });
        for (const Word constant : {Word{0}, all_bits, Word{5}, Word{0xf0f0}, Word{random()}})
            add(circuit.constant(constant), [&](int) { return constant; });
        for (int i = 0; i < 300; ++i) add_gate();
    }

    template <class Value>
    void add(Wire wire, Value value) {
        circuit.outputs.push_back(wire);
        for (int lane = 0; lane < lanes; ++lane) expected[lane].push_back(value(lane));
    }

    std::size_t apply(Gate gate, std::size_t a, std::size_t b = 0, std::size_t c = 0, Word shift = 0) {
        const int arity = info_of(gate).arity;
        const Wires& wires = circuit.outputs;
        add(circuit.apply(gate, wires[a], arity > 1 ? wires[b] : Circuit::none, arity > 2 ? wires[c] : Circuit::none,
                          shift),
            [&](int lane) { return evaluate(gate, expected[lane][a], expected[lane][b], expected[lane][c], shift); });
        return wires.size() - 1;
    }

    /// Any computing gate, but most often one that the simplifier knows much about.
    Gate random_gate() {
        const bool any_kind = random() % 3 == 0;
        std::vector<Gate> choices;
        for (const GateInfo& info : gate_table)
            if (any_kind ? info.role == GateInfo::Role::computing
                         : info.has(GateInfo::bitwise) || info.has(GateInfo::shifts))
                choices.push_back(info.gate);
        return choices[random() % choices.size()];
    }

    void add_gate() {
        const auto any = [&] {
            const std::size_t count = circuit.outputs.size();
            return random() % 2 == 0 ? random() % count : count - 1 - random() % 5;
        };
        constexpr std::size_t five = 6;
        const Gate gate = random_gate();
        const std::size_t a = any();
        const std::size_t b = any();
        if (gate == Gate::select)
            apply(gate, apply(Gate::greater, any(), any()), a, b);
        else if (gate == Gate::divide)
            apply(gate, a, apply(Gate::bit_or, b, five));
        else
            apply(gate, a, b, 0, info_of(gate).has(GateInfo::shifts) ? 1 + random() % 40 : 0);
    }

    std::mt19937_64 random;
    Circuit circuit;
    std::vector<std::vector<Word>> inputs;
    std::vector<std::vector<Word>> expected;
};

void check_every_backend(const Circuit& circuit, const std::vector<std::vector<Word>>& inputs,
                         const std::vector<std::vector<Word>>& expected) {
    for_each_vector_width([&] { CHECK(run(circuit, inputs) == expected); });
    const int stride = static_cast<int>(inputs.size()) + spare_lanes;
    REQUIRE(can_assemble() == (fastest_backend() == precept::Backend::assembler));
    for (const Vectors vectors : {Vectors::avx2, Vectors::avx512}) {
        CAPTURE(vectors);
        const auto assembled = assemble(schedule(circuit), stride, vectors);
        REQUIRE((assembled != nullptr) == processor_has(vectors));
        if (assembled) CHECK(run(*assembled, stride, circuit.outputs.size(), inputs) == expected);
    }
}

}  // namespace

TEST_CASE("simplified random circuits compute what their gates say, on every backend") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        RandomCircuit made(seed);
        check_every_backend(made.circuit, made.inputs, made.expected);

        // With few outputs most gates have one reader, which is when the passes act.
        made.circuit.outputs.erase(made.circuit.outputs.begin(), made.circuit.outputs.end() - 12);
        for (std::vector<Word>& lane : made.expected) lane.erase(lane.begin(), lane.end() - 12);
        check_every_backend(optimise(made.circuit), made.inputs, made.expected);
    }
}

TEST_CASE("the table says which gates commute and which are bitwise") {
    std::mt19937_64 random(1);
    for (const GateInfo& info : gate_table) {
        if (info.role != GateInfo::Role::computing || info.arity != 2) continue;
        CAPTURE(info.name);
        const auto of = [&](Word a, Word b) { return evaluate(info.gate, a, b, 0, 0); };
        bool commutes = true;
        bool bitwise = true;
        for (int trial = 0; trial < 100; ++trial) {
            const Word a = random();
            const Word b = random();
            commutes = commutes && of(a, b) == of(b, a);
            for (const Word bit : {Word{1}, Word{1} << 40})
                bitwise = bitwise && (of(a & bit, b & bit) & bit) == (of(a, b) & bit);
        }
        CHECK(info.has(GateInfo::commutes) == commutes);
        CHECK(info.has(GateInfo::bitwise) == bitwise);
    }
}

TEST_CASE("nested loops run until every lane is done, with more variables than registers") {
    // For each bit of a, for each bit of b: add to twelve totals.
    constexpr int totals = 12;
    Circuit circuit;
    const Wire a = circuit.input();
    const Wire b = circuit.input();
    const auto without_lowest = [&](Wire bits) {
        return circuit.bit_and(bits, circuit.subtract(bits, circuit.number(1)));
    };
    const int outer = circuit.open_loop();
    const Wire left = circuit.loop_variable(outer, a);
    Wires sums;
    for (int i = 0; i < totals; ++i) sums.push_back(circuit.loop_variable(outer, Circuit::zero));
    const int inner = circuit.open_loop();
    const Wire right = circuit.loop_variable(inner, circuit.bit_and(b, circuit.any(left)));
    Wires next = {without_lowest(right)};
    for (int i = 0; i < totals; ++i)
        next.push_back(circuit.add(circuit.loop_variable(inner, sums[i]), circuit.mask(circuit.any(right), i + 1)));
    Wires results = circuit.close_loop(inner, next);
    results[0] = without_lowest(left);
    circuit.outputs = circuit.close_loop(outer, results);

    const auto inputs = random_inputs(circuit, 11);
    std::vector<std::vector<Word>> expected;
    for (const std::vector<Word>& lane : inputs) {
        expected.push_back({0});
        for (Word i = 1; i <= totals; ++i)
            expected.back().push_back(i * std::popcount(lane[0]) * std::popcount(lane[1]));
    }
    check_every_backend(circuit, inputs, expected);
    check_every_backend(optimise(circuit), inputs, expected);
}

TEST_CASE("loop variables take their next values all at once") {
    Circuit circuit;
    const Wires inputs = {circuit.input(), circuit.input()};
    const int loop = circuit.open_loop();
    const Wire rounds = circuit.loop_variable(loop, circuit.number(3));
    const Wire first = circuit.loop_variable(loop, inputs[0]);
    const Wire second = circuit.loop_variable(loop, inputs[1]);
    circuit.outputs = circuit.close_loop(loop, {circuit.subtract(rounds, circuit.number(1)), second, first});
    check_every_backend(circuit, {{7, 9}}, {{0, 9, 7}});
}

TEST_CASE("fusing joins bitwise gates and the halves of a wide shift, but not across the start of a loop") {
    Circuit circuit;
    const Wires in = {circuit.input(), circuit.input(), circuit.input()};
    const Wire joined = circuit.bit_or(circuit.shift(in[0], 5), circuit.shift(in[1], -59));
    const Wire mixed = circuit.bit_xor(circuit.and_not(in[0], in[1]), circuit.bit_or(in[1], in[2]));
    const Wire before = circuit.bit_and(in[0], in[2]);
    const int loop = circuit.open_loop();
    const Wire rounds = circuit.loop_variable(loop, circuit.number(3));
    const Wire sum = circuit.loop_variable(loop, in[1]);
    const Wires next = {circuit.subtract(rounds, circuit.number(1)), circuit.bit_xor(circuit.shift(sum, 1), before)};
    circuit.outputs = {joined, mixed, circuit.close_loop(loop, next)[1]};

    std::map<Gate, int> gates;
    for (const Kernel::Instruction& instruction : fuse(schedule(circuit)).code) ++gates[instruction.gate];
    CHECK(gates[Gate::funnel] == 1);
    CHECK(gates[Gate::logic] == 1);
    CHECK(gates[Gate::bit_and] == 1);
    CHECK(gates[Gate::bit_or] == 0);
    const auto inputs = random_inputs(circuit, 11);
    check_every_backend(circuit, inputs, run(circuit, inputs));
}

TEST_CASE("the nth bit is found in words of every width, and is 64 where there is none") {
    for (const int width : {1, 2, 3, 9, 16, 17, 33, 64}) {
        CAPTURE(width);
        Circuit circuit;
        const Wires in = {circuit.input(all_bits >> (64 - width)), circuit.input()};
        circuit.outputs = {circuit.apply(Gate::nth_bit, in[0], in[1])};
        auto inputs = random_inputs(circuit, 200);
        std::vector<std::vector<Word>> expected;
        for (std::vector<Word>& lane : inputs) {
            lane[1] = expected.size() % (std::popcount(lane[0]) + 2);
            expected.push_back({nth_bit(lane[0], lane[1])});
        }
        check_every_backend(circuit, inputs, expected);
    }
}
