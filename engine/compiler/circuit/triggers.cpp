// Triggers are found in two sweeps. The first goes forwards and bounds every wire. The second goes back from the output
// and asks, at each gate, which changes of an operand could cause a change that matters in the result. Both may
// overestimate, which costs the caller a needless test, but neither may miss a change.
#include <precept/engine/compiler/circuit/triggers.hpp>

namespace precept::detail {
namespace {

/// A gate's bounds, from those of its operands. Where more bits in an operand mean fewer in the result, the operand's
/// high bound gives the result's low one.
BitBounds bounds_of(Circuit& target, const Circuit::Element& element, const std::vector<BitBounds>& known) {
    const BitBounds a = known[std::max(element.operands[0], 0)];
    const BitBounds b = known[std::max(element.operands[1], 0)];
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
        case Gate::input:
        case Gate::carried:
        case Gate::result:
        case Gate::bit_xor:
        case Gate::one_hot:
        case Gate::popcount:
        case Gate::nth_bit:
        case Gate::add:
        case Gate::subtract:
        case Gate::multiply:
        case Gate::divide:
        case Gate::equal:
        case Gate::greater:
        case Gate::select:
        case Gate::logic:
        case Gate::funnel:
        case Gate::copy:
        case Gate::output:
        case Gate::loop_while:
        case Gate::loop_end:
            break;
    }
    return {};  // These bounds hold of any word.
}

}  // namespace

std::vector<Triggers> find_triggers(Circuit& target, const Circuit& source, std::span<const BitBounds> bounds) {
    const std::vector<int> readers = source.readers(source.outputs);
    // A loop is treated as one opaque gate, from what it reads to its results, so the gates inside it are skipped.
    const auto matters = [&](Wire wire) { return readers[wire] > 0 && source[wire].loop < 0; };
    std::vector<BitBounds> known(source.size());
    for (Wire wire = 0; wire < source.size(); ++wire)
        if (matters(wire))
            known[wire] = source[wire].gate == Gate::input ? bounds[source[wire].immediate]
                                                           : bounds_of(target, source[wire], known);

    // Every reader of a wire comes after it, so the wire's triggers are complete when this sweep reaches it.
    std::vector<Triggers> triggers(source.size());
    triggers[source.outputs[0]].rise = Circuit::ones;
    for (Wire wire = source.size() - 1; wire >= 0; --wire) {
        if (!matters(wire)) continue;
        const Circuit::Element& element = source[wire];
        const Wire a = element.operands[0];
        const Wire b = element.operands[1];
        const auto [rise, fall] = triggers[wire];
        // Adds to the triggers of the operand `to`, at the bits `where` the other operand can let a change through.
        const auto pass = [&](Wire to, Wire rising, Wire falling, Wire where = Circuit::ones) {
            triggers[to] = {target.bit_or(triggers[to].rise, target.bit_and(rising, where)),
                            target.bit_or(triggers[to].fall, target.bit_and(falling, where))};
        };
        if (is_complement(element)) {
            pass(b, fall, rise);
        } else if (is_zero_test(element)) {
            // The test becomes false when any bit of its operand is set, and can become true when any is cleared.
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
        } else if (info_of(element.gate).has(GateInfo::shifts)) {
            pass(a, target.shift(rise, -leftward_shift(element)), target.shift(fall, -leftward_shift(element)));
        } else {
            // Nothing is known of this gate, so if its result matters at all, every change of an operand does.
            const Wire at_all = target.any(target.bit_or(rise, fall));
            for (const Wire operand : source.needs(wire)) pass(operand, at_all, at_all);
        }
    }

    std::vector<Triggers> of_inputs;
    for (const Wire input : source.inputs()) of_inputs.push_back(triggers[input]);
    return of_inputs;
}

}  // namespace precept::detail
