#include <precept/engine/compiler/circuit/triggers.hpp>

namespace precept::detail {
namespace {

bool is_complement(const Circuit::Element& element) {
    return element.gate == Gate::bit_xor && element.operands[0] == Circuit::ones;
}

bool is_zero_test(const Circuit::Element& element) {
    return element.gate == Gate::equal && element.operands[0] == Circuit::zero;
}

Bounds bounds_of(Circuit& target, const Circuit::Element& element, const std::vector<Bounds>& known) {
    const Bounds a = known[std::max(element.operands[0], 0)];
    const Bounds b = known[std::max(element.operands[1], 0)];
    if (is_complement(element)) return {target.bit_not(b.high), target.bit_not(b.low)};
    if (is_zero_test(element)) return {target.equal(b.high, Circuit::zero), target.equal(b.low, Circuit::zero)};
    switch (element.gate) {
        case Gate::constant:
            return {target.constant(element.immediate), target.constant(element.immediate)};
        case Gate::bit_and:
            return {target.bit_and(a.low, b.low), target.bit_and(a.high, b.high)};
        case Gate::bit_or:
            return {target.bit_or(a.low, b.low), target.bit_or(a.high, b.high)};
        case Gate::and_not:
            return {target.and_not(a.low, b.high), target.and_not(a.high, b.low)};
        case Gate::shift_left:
        case Gate::shift_right:
            return {target.shift(a.low, leftward_shift(element)), target.shift(a.high, leftward_shift(element))};
        default:
            return {};
    }
}

}  // namespace

std::vector<Triggers> find_triggers(Circuit& target, const Circuit& source, std::span<const Bounds> bounds) {
    const std::vector<int> readers = source.readers(source.outputs);
    const auto matters = [&](Wire wire) { return readers[wire] > 0 && source[wire].loop < 0; };
    std::vector<Bounds> known(source.size());
    for (Wire wire = 0; wire < source.size(); ++wire)
        if (matters(wire))
            known[wire] = source[wire].gate == Gate::input ? bounds[source[wire].immediate]
                                                           : bounds_of(target, source[wire], known);

    std::vector<Triggers> triggers(source.size());
    triggers[source.outputs[0]].rise = Circuit::ones;
    for (Wire wire = source.size() - 1; wire >= 0; --wire) {
        if (!matters(wire)) continue;
        const Circuit::Element& element = source[wire];
        const Wire a = element.operands[0];
        const Wire b = element.operands[1];
        const auto [rise, fall] = triggers[wire];
        const auto pass = [&](Wire to, Wire rising, Wire falling, Wire where = Circuit::ones) {
            triggers[to] = {target.bit_or(triggers[to].rise, target.bit_and(rising, where)),
                            target.bit_or(triggers[to].fall, target.bit_and(falling, where))};
        };
        if (is_complement(element)) {
            pass(b, fall, rise);
        } else if (is_zero_test(element)) {
            pass(b, target.any(fall), target.any(rise));
        } else if (element.gate == Gate::bit_and) {
            pass(a, rise, fall, known[b].high);
            pass(b, rise, fall, known[a].high);
        } else if (element.gate == Gate::and_not) {
            pass(a, rise, fall, target.bit_not(known[b].low));
            pass(b, fall, rise, known[a].high);
        } else if (element.gate == Gate::bit_or) {
            pass(a, rise, fall);
            pass(b, rise, fall);
        } else if (element.gate == Gate::shift_left || element.gate == Gate::shift_right) {
            pass(a, target.shift(rise, -leftward_shift(element)), target.shift(fall, -leftward_shift(element)));
        } else {
            const Wire at_all = target.any(target.bit_or(rise, fall));
            for (const Wire operand : source.needs(wire)) pass(operand, at_all, at_all);
        }
    }

    std::vector<Triggers> of_inputs;
    for (const Wire input : source.inputs()) of_inputs.push_back(triggers[input]);
    return of_inputs;
}

}  // namespace precept::detail
