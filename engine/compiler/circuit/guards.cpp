// A wire belongs to a part if every path from it to an output passes through the part's last gate. So the parts are the
// subtrees of the circuit's dominator tree, and a part's cost is a sum over its subtree.
#include <precept/engine/compiler/circuit/guards.hpp>

#include <unordered_set>

namespace precept::detail {
namespace {

// In instructions. A guard stores the registers, and its jump is often mispredicted, so a short part is not worth one.
constexpr int least_guarded_cost = 120;
constexpr int cost_of_a_guard = 30;

}  // namespace

Guards::Guards(const Circuit& circuit)
    : circuit_(circuit), owners_(circuit.size(), Circuit::none), readers_(circuit.size()), guards_(circuit.size()) {
    for (const Wire output : circuit.outputs)
        if (output != Circuit::none) add_reader(output, circuit.size());
    for (Wire wire = circuit.size() - 1; wire >= 0; --wire)
        if (owners_[wire] != Circuit::none)
            for (const Wire source : sources_of(wire)) add_reader(source, wire);

    std::vector<int> costs(circuit.size() + 1);
    for (Wire wire = 0; wire < circuit.size(); ++wire) {
        const Wire owner = owners_[wire];
        if (owner == Circuit::none) continue;
        guards_[wire] = choose_guard(wire, costs);
        if (guards_[wire].part != Circuit::none) costs[wire] += cost_of_a_guard - costs[guards_[wire].part];
        costs[wire] += cost_of(circuit[wire].gate);
        if (owner == circuit.size()) continue;
        // What a loop does not change is computed before it, so no guard inside the loop can skip that.
        const bool leaves_loop = circuit[wire].loop > circuit[owner].loop;
        if (leaves_loop || circuit[wire].loop == circuit[owner].loop)
            costs[owner] = std::min(Circuit::max_gates, costs[owner] + costs[wire] * (leaves_loop ? usual_rounds : 1));
    }
}

/// A loop runs once for all its results, so the first stands for the loop, and the others read it.
Wire Guards::first_result(Wire result) const {
    return result - static_cast<Wire>(circuit_[circuit_[result].operands[0]].immediate);
}

Wires Guards::sources_of(Wire wire) const {
    const Circuit::Element& element = circuit_[wire];
    if (element.gate != Gate::result) return {circuit_.needs(wire).begin(), circuit_.needs(wire).end()};
    if (first_result(wire) != wire) return {first_result(wire)};
    const Circuit::Loop& loop = circuit_.loop(circuit_[element.operands[0]].loop);
    Wires sources = loop.next;
    sources.insert(sources.end(), loop.initial.begin(), loop.initial.end());
    return sources;
}

/// An owner comes after what it owns, so the common owner of two wires is found by moving the earlier one on.
void Guards::add_reader(Wire wire, Wire reader) {
    ++readers_[wire];
    Wire& owner = owners_[wire];
    if (owner == Circuit::none) owner = reader;
    while (owner != reader) {
        Wire& earlier = owner < reader ? owner : reader;
        earlier = owners_[earlier];
    }
}

Guards::Guard Guards::choose_guard(Wire gate, const std::vector<int>& costs) const {
    const Circuit::Element& element = circuit_[gate];
    Guard guard = {element.operands[0], element.operands[1]};
    if (element.gate != Gate::bit_and && element.gate != Gate::and_not && element.gate != Gate::select) return {};
    if (element.gate == Gate::bit_and && costs[guard.condition] > costs[guard.part])
        std::swap(guard.condition, guard.part);
    const bool pays = readers_[guard.part] == 1 && costs[guard.part] >= least_guarded_cost &&
                      !circuit_.is_constant(guard.condition) && circuit_[guard.part].loop == element.loop;
    return pays ? guard : Guard{};
}

Wires Guards::shared_by(Wire part) const {
    Wires shared;
    std::unordered_set<Wire> seen;
    for (Wires pending = {part}; !pending.empty();) {
        const Wire wire = pending.back();
        pending.pop_back();
        if (!seen.insert(wire).second) continue;
        Wire owner = wire;
        while (owner < part) owner = owners_[owner];
        if (owner != part)
            shared.push_back(wire);
        else if (circuit_[wire].gate == Gate::result && first_result(wire) != wire)
            pending.push_back(first_result(wire));
        else
            pending.insert(pending.end(), circuit_.needs(wire).begin(), circuit_.needs(wire).end());
    }
    return shared;
}

}  // namespace precept::detail
