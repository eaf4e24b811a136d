#include <doctest/doctest.h>

#include <precept/engine/compiler/circuit/counting.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>
#include <precept/engine/compiler/circuit/triggers.hpp>

#include "circuits.hpp"

namespace {

using namespace circuits;

void check_same_function(const Circuit& before, const Circuit& after) {
    const auto inputs = random_inputs(before, 500);
    CHECK(run(before, inputs) == run(after, inputs));
}

}  // namespace

TEST_CASE("building a circuit shares gates, folds constants and drops idle masks") {
    Circuit circuit;
    const Wire a = circuit.input(0xff);
    const Wire b = circuit.input();
    CHECK(circuit.bit_and(a, b) == circuit.bit_and(b, a));
    CHECK(circuit.add(circuit.number(2), circuit.number(3)) == circuit.number(5));
    CHECK(circuit.mask(circuit.shift(a, 4), 0xfff0) == circuit.shift(a, 4));
    CHECK(circuit.bit_and(a, circuit.shift(b, 8)) == Circuit::zero);
    CHECK(circuit.mask(circuit.mask(b, 0x0ff), 0xff0) == circuit.mask(b, 0x0f0));
    circuit.outputs = {circuit.bit_not(circuit.bit_and(circuit.bit_not(a), circuit.bit_not(b)))};
    CHECK(length(circuit) == 1);
}

TEST_CASE("what a loop does not change is computed before it") {
    Circuit circuit;
    const Wire a = circuit.input();
    const int loop = circuit.open_loop();
    const Wire left = circuit.loop_variable(loop, a);
    circuit.outputs = circuit.close_loop(loop, {circuit.bit_and(circuit.shift(left, 1), circuit.popcount(a))});
    const std::string text = to_string(schedule(circuit));
    CHECK(text.find("popcount") < text.find("while"));
    CHECK(text.find("while") < text.find("shift-left"));
}

TEST_CASE("merge_patterns finds a line once, by doubling") {
    Circuit circuit;
    const Wire discs = circuit.input();
    Wire lines = Circuit::zero;
    for (const int step : {1, -1, 8, -8}) {
        Wire line = discs;
        for (int n = 1; n < 4; ++n) line = circuit.bit_and(line, circuit.shift(discs, n * step));
        const Word room = step == 1 ? 0xf8f8f8f8f8f8f8f8 : step == -1 ? 0x1f1f1f1f1f1f1f1f : all_bits;
        lines = circuit.bit_or(lines, circuit.mask(line, room));
    }
    circuit.outputs = {circuit.equal(lines, Circuit::zero)};
    const Circuit merged = merge_patterns(circuit);
    CHECK(length(circuit) == 30);
    CHECK(length(merged) == 11);
    check_same_function(circuit, merged);
}

TEST_CASE("factor_unions takes out common operands and shifts") {
    Circuit circuit;
    const Wires in = {circuit.input(), circuit.input(), circuit.input(), circuit.input()};
    Wire all = Circuit::zero;
    for (int i = 1; i < 4; ++i) all = circuit.bit_or(all, circuit.and_not(circuit.shift(in[i], 3), in[0]));
    circuit.outputs = {all};
    const Circuit factored = factor_unions(circuit);
    CHECK(length(circuit) == 8);
    CHECK(length(factored) == 4);
    check_same_function(circuit, factored);
}

TEST_CASE("count_bits counts words that cannot meet together") {
    Circuit circuit;
    const Wires words = {circuit.input(0x0f), circuit.input(0xff), circuit.input(0xf0)};
    circuit.outputs = {count_bits(circuit, words)};
    CHECK(length(circuit) == 4);
    CHECK(run(circuit, {{0x0f, 0x81, 0x30}}) == std::vector<std::vector<Word>>{{8}});
}

TEST_CASE("the triggers of a shielded attack are the cells between") {
    // Bit 0 of `target` is attacked by an `attacker` up to five bits away, unless a `shield` stands between.
    Circuit attack;
    const Wire target = attack.input();
    const Wire attacker = attack.input();
    const Wire shield = attack.input();
    Wire clear = Circuit::ones;
    Wire attacked = Circuit::zero;
    for (int distance = 1; distance <= 5; ++distance) {
        attacked = attack.bit_or(attacked, attack.bit_and(clear, attack.shift(attacker, -distance)));
        clear = attack.and_not(clear, attack.shift(shield, -distance));
    }
    attack.outputs = {attack.any(attack.bit_and(target, attacked))};

    Circuit circuit = with_inputs_of(attack);
    const Wires in = circuit.inputs();
    const std::vector<Triggers> triggers =
        find_triggers(circuit, attack, std::vector<BitBounds>{{in[0], in[0]}, {in[1], in[1]}, {}});
    CHECK(triggers[2].rise == Circuit::zero);
    circuit.outputs = {triggers[2].fall};
    CHECK(run(circuit, {{1, 0b10000, 0b100}, {1, 0b1000000, 0b100}}) == std::vector<std::vector<Word>>{{0b1110}, {0}});
}
