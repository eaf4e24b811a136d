#include <precept/engine/compiler/circuit/rebuild.hpp>

#include <map>

namespace precept::detail {

Wires copy_into(Circuit& target, const Circuit& source, std::span<const Wire> inputs, const Rewrite& rewrite) {
    const std::vector<int> readers = source.readers(source.outputs);
    Wires copies(source.size(), Circuit::none);
    const auto copy_of = [&](Wire wire) { return wire == Circuit::none ? wire : copies[wire]; };
    const auto copies_of = [&](const Wires& wires) {
        Wires mapped;
        for (const Wire wire : wires) mapped.push_back(copies[wire]);
        return mapped;
    };
    struct LoopCopy {
        int index = -1;
        Wires results;
    };
    std::map<int, LoopCopy> loops;

    for (Wire wire = 0; wire < source.size(); ++wire) {
        if (readers[wire] == 0) continue;
        const Circuit::Element& element = source[wire];
        const auto [a, b, c] = element.operands;
        Wire& copy = copies[wire];
        if (element.gate == Gate::constant) {
            copy = target.constant(element.immediate);
        } else if (element.gate == Gate::input) {
            copy = inputs[element.immediate];
        } else if (element.gate == Gate::carried) {
            LoopCopy& loop = loops[element.loop];
            if (loop.index < 0) loop.index = target.open_loop();
            const Wire initial = copies[source.loop(element.loop).initial[element.immediate]];
            copy = target.loop_variable(loop.index, initial, element.possible);
        } else if (element.gate == Gate::result) {
            LoopCopy& loop = loops[source[a].loop];
            if (loop.results.empty()) {
                // The new inputs may have bits that the old ones could not, and a variable must keep to its own.
                const Circuit::Loop& original = source.loop(source[a].loop);
                Wires next = copies_of(original.next);
                for (std::size_t i = 0; i < next.size(); ++i)
                    next[i] = target.mask(next[i], source[original.variables[i]].possible);
                loop.results = target.close_loop(loop.index, next);
            }
            copy = loop.results[source[a].immediate];
        } else {
            if (rewrite) copy = rewrite(wire, copies);
            if (copy == Circuit::none)
                copy = target.apply(element.gate, copy_of(a), copy_of(b), copy_of(c), element.immediate);
        }
    }
    return copies_of(source.outputs);
}

Circuit with_inputs_of(const Circuit& source) {
    Circuit circuit;
    for (const Wire input : source.inputs()) circuit.input(source[input].possible);
    return circuit;
}

Circuit live_part_of(const Circuit& source) {
    Circuit circuit = with_inputs_of(source);
    circuit.outputs = copy_into(circuit, source, Wires(circuit.inputs()));
    return circuit;
}

Wires Circuit::embed(const Circuit& other, std::span<const Wire> inputs) { return copy_into(*this, other, inputs); }

}  // namespace precept::detail
