#include <precept/engine/bitboard/constants.hpp>
#include <precept/engine/bitboard/suspects.hpp>
#include <precept/engine/circuit/rebuild.hpp>
#include <precept/engine/circuit/triggers.hpp>

#include <algorithm>
#include <map>

namespace precept::detail::bitboard {
namespace {

/// Columns that a family's moves may change: one plane at an offset from the anchor, or else anywhere in them.
struct Touch {
    int first = 0;
    int count = 0;
    bool sets_bits = false;
    std::optional<Offset> offset = {};
};

struct TouchFinder {
    const Program& program;
    const Constants& constants;
    std::vector<Touch> touches = {};

    void find(const Node& effect, Scope scope) {
        const std::span<const Node> parts = children(program.rules, effect);
        if (effect.op == Op::effects) {
            for (const Node& part : parts) find(part, scope);
        } else if (effect.op == Op::when) {
            if (constants.may_hold({parts.data(), true}, scope))
                for (const Node& part : parts.subspan(1)) find(part, scope);
        } else if (effect.op == Op::for_each) {
            for (const Node& variable : parts.first(effect.value)) scope.variables[variable.value] = {};
            find(parts.back(), scope);
        } else if (effect.op >= Op::add_fact && effect.op <= Op::decrease) {
            record(effect, scope);
        }
    }

    void record(const Node& effect, const Scope& scope) {
        const Relation& relation = program.rules.relations[effect.value];
        if (relation.kind == Relation::Kind::function || relation.plane_argument < 0) {
            const auto first = static_cast<int>(relation.address / 64);
            const int count = static_cast<int>((relation.address + relation.bits + 63) / 64) - first;
            if (effect.op != Op::delete_fact) touches.push_back({first, count, true});
            if (effect.op != Op::add_fact) touches.push_back({first, count, false});
            return;
        }
        std::optional<Offset> offset;
        const Node& cell = program.rules.nodes[effect.first + relation.plane_argument];
        if (cell.op == Op::variable && scope.anchored(cell.free) != 0) offset = scope.variables[cell.value].offset;
        for (const std::int64_t address : planes(effect, scope))
            touches.push_back(
                {static_cast<int>(address / 64), program.grid.words(), effect.op == Op::add_fact, offset});
    }

    std::vector<std::int64_t> planes(const Node& effect, const Scope& scope) const {
        const Rules& rules = program.rules;
        const Relation& relation = rules.relations[effect.value];
        std::vector<std::int64_t> addresses = {relation.address};
        for (int i = 0; i < effect.count; ++i) {
            if (i == relation.plane_argument) continue;
            const Argument& argument = rules.arguments[relation.arguments.first + i];
            const std::optional<Value> known = constants.value(rules.nodes[effect.first + i], scope);
            std::vector<std::int64_t> longer;
            for (int n = 0; n < rules.types[argument.type].size; ++n) {
                const Value value = rules.member(argument.type, n);
                if (known.value_or(value) != value) continue;
                for (const std::int64_t address : addresses)
                    longer.push_back(address + rules.place(argument.type, value) * argument.stride);
            }
            addresses = std::move(longer);
        }
        return addresses;
    }
};

/// Which columns could break the invariant by gaining a bit.
std::vector<bool> harmful_gains(const Circuit& violation) {
    Circuit scrap = with_inputs_of(violation);
    std::vector<bool> harmful;
    for (const Triggers triggers : find_triggers(scrap, violation, std::vector<Bounds>(violation.inputs().size())))
        harmful.push_back(triggers.rise != Circuit::zero);
    return harmful;
}

}  // namespace

// A move that adds to a column on which the violation grows, as a king's move does, is always a suspect. That lets the
// rest take such columns as they stand, and so only the few cells that shield them are triggers.
std::vector<Cells> find_suspects(const Program& program, const Stage& stage, Circuit& circuit) {
    std::vector<Cells> suspects(stage.families.size(),
                                Sets::uniform(program.has_invariants() ? Circuit::ones : Circuit::zero));
    if (!program.has_invariants() || stage.step >= 0) return suspects;
    const Circuit& violation = program.violations[stage.mover];
    const std::vector<bool> harmful = harmful_gains(violation);
    const Constants constants(program.rules, program.grid, stage.mover);

    std::vector<Bounds> bounds;
    for (const Wire column : circuit.inputs()) bounds.push_back({column, column});
    std::map<std::size_t, std::vector<Touch>> analysed;
    for (std::size_t index = 0; index < stage.families.size(); ++index) {
        const Play& play = stage.plays[stage.families[index].play];
        const Action& action = program.rules.actions[play.action];
        Scope scope(action.slots);
        std::copy(stage.families[index].arguments.begin(), stage.families[index].arguments.end(),
                  scope.variables.begin());
        TouchFinder finder{program, constants};
        finder.find(program.rules.nodes[action.effect], scope);
        const auto is_harmful = [&](const Touch& touch) {
            const auto first = harmful.begin() + touch.first;
            return touch.sets_bits && std::find(first, first + touch.count, true) != first + touch.count;
        };
        if (play.may_continue || std::any_of(finder.touches.begin(), finder.touches.end(), is_harmful)) continue;
        for (const Touch& touch : finder.touches)
            for (int column = touch.first; column < touch.first + touch.count; ++column)
                (touch.sets_bits ? bounds[column].high : bounds[column].low) =
                    touch.sets_bits ? Circuit::ones : Circuit::zero;
        analysed[index] = std::move(finder.touches);
    }

    const Sets sets(circuit, program.grid);
    const Cells broken = Sets::uniform(circuit.embed(violation, circuit.inputs())[0]);
    const std::vector<Triggers> triggers = find_triggers(circuit, violation, bounds);
    for (const auto& [index, touches] : analysed) {
        std::map<int, Cells> by_distance;
        Wire anywhere = Circuit::zero;
        for (const Touch& touch : touches) {
            for (int i = 0; i < touch.count && !touch.sets_bits; ++i) {
                Wire& merged =
                    touch.offset
                        ? by_distance.try_emplace(program.grid.distance(*touch.offset), Sets::uniform(Circuit::zero))
                              .first->second[i]
                        : anywhere;
                merged = circuit.bit_or(merged, triggers[touch.first + i].fall);
            }
        }
        suspects[index] = sets.either(broken, Sets::uniform(circuit.any(anywhere)));
        for (const auto& [distance, cells] : by_distance)
            suspects[index] = sets.either(suspects[index], sets.looking(cells, {distance, 0}));
    }
    return suspects;
}

}  // namespace precept::detail::bitboard
