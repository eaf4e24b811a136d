// Testing an invariant means making the move, which costs far more than listing it. So this works back from the circuit
// of the violation to the bits whose change could make it true, and suspects only the moves that change one.
#include <precept/engine/compiler/bitboard/planes.hpp>
#include <precept/engine/compiler/bitboard/suspects.hpp>
#include <precept/engine/compiler/bitboard/touches.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>
#include <precept/engine/compiler/circuit/triggers.hpp>

#include <algorithm>
#include <map>

namespace precept::detail::bitboard {
namespace {

/// For each column, whether setting a bit in it could break an invariant in any position at all.
std::vector<bool> harmful_gains(const Circuit& violation) {
    Circuit scrap = with_inputs_of(violation);
    std::vector<bool> harmful;
    for (const Triggers triggers : find_triggers(scrap, violation, std::vector<BitBounds>(violation.inputs().size())))
        harmful.push_back(triggers.rise != Circuit::zero);
    return harmful;
}

/// For each column, whether setting any bit in it makes a move a suspect. If some harmful planes start with one cell,
/// as a king's does, no other plane counts. A gain there, such as a cannon's screen, matters only near a king.
std::vector<bool> always_suspect(const Program& program, const Circuit& violation) {
    const std::vector<bool> harmful = harmful_gains(violation);
    std::vector<bool> royal = harmful;
    bool has_king = false;
    const int words = program.grid.words();
    for (const int plane : all_planes(program.rules, program.grid)) {
        if (plane >= program.rules.position_words) continue;  // it answers a question
        if (!starts_with_one_cell(program.rules, program.grid, plane)) std::fill_n(royal.begin() + plane, words, false);
        has_king = has_king || std::count(royal.begin() + plane, royal.begin() + plane + words, true) > 0;
    }
    // Nothing is known of what goes on in a loop, so every move would turn out to be a suspect anyway.
    return has_king && live_part_of(violation).loop_count() == 0 ? royal : harmful;
}

}  // namespace

// A move that sets a bit in a harmful column, as a king's move does in chess, is always a suspect. With the king and
// the attackers known to gain no cell, the only bits that matter to the other moves are the few that shield him.
Suspects find_suspects(const Program& program, const Stage& stage, Circuit& circuit) {
    // If there are invariants, every move is a suspect until it is cleared. The moves of a step are never cleared.
    std::vector<Cells> suspects(stage.families.size(),
                                Sets::uniform(program.has_invariants() ? Circuit::ones : Circuit::zero));
    if (!program.has_invariants() || stage.step >= 0) return {suspects};
    const Circuit& violation = program.violations[stage.mover];
    const std::vector<bool> harmful = always_suspect(program, violation);

    // First find the families that can be cleared, and bound each column over all of their moves. A column that they
    // leave alone is known exactly. One that may gain bits loses its upper bound, and one that may lose bits loses its
    // lower bound.
    std::vector<BitBounds> bounds;
    for (const Wire column : circuit.inputs()) bounds.push_back({column, column});
    std::map<std::size_t, std::vector<Touch>> analysed;
    for (std::size_t index = 0; index < stage.families.size(); ++index) {
        const Play& play = stage.plays[stage.families[index].play];
        const Action& action = program.rules.actions[play.action];
        Scope scope(action.slots);
        std::copy(stage.families[index].arguments.begin(), stage.families[index].arguments.end(),
                  scope.variables.begin());
        std::vector<Touch> touches =
            touches_of(program.rules, program.grid, stage.mover, program.rules.nodes[action.effect], scope);
        const auto is_harmful = [&](const Touch& touch) {
            const auto first = harmful.begin() + touch.first;
            return touch.sets_bits && std::find(first, first + touch.count, true) != first + touch.count;
        };
        // A move that may go on with a step can change more than its own effect shows.
        if (play.may_continue() || std::any_of(touches.begin(), touches.end(), is_harmful)) continue;
        for (const Touch& touch : touches)
            for (int column = touch.first; column < touch.first + touch.count; ++column)
                (touch.sets_bits ? bounds[column].high : bounds[column].low) =
                    touch.sets_bits ? Circuit::ones : Circuit::zero;
        analysed[index] = std::move(touches);
    }

    // Triggers say what could turn the violation from false to true. They say nothing of a position in which it is true
    // already, such as a king in check, so there every move is a suspect.
    const Sets sets(circuit, program.grid);
    const Cells broken = Sets::uniform(circuit.embed(violation, circuit.inputs())[0]);
    const std::vector<Triggers> triggers = find_triggers(circuit, violation, bounds);
    // Only a bit that is set can be cleared, so a position that has none of the trigger bits is safe.
    Wire at_risk = broken[0];
    for (std::size_t column = 0; column < bounds.size(); ++column) {
        if (bounds[column].low == Circuit::zero)
            at_risk = circuit.bit_or(at_risk, circuit.bit_and(triggers[column].fall, circuit.inputs()[column]));
        if (bounds[column].high == Circuit::ones) at_risk = circuit.bit_or(at_risk, triggers[column].rise);
    }
    // A move is a suspect if it may change a trigger. Where the cell that it changes lies at a known distance from the
    // anchor, shifting the triggers by that distance gives the anchors. Otherwise any trigger puts the whole family
    // under suspicion.
    for (const auto& [index, touches] : analysed) {
        std::map<int, Cells> by_distance;
        Wire anywhere = Circuit::zero;
        for (const Touch& touch : touches) {
            for (int i = 0; i < touch.count; ++i) {
                Wire& merged =
                    touch.offset
                        ? by_distance.try_emplace(program.grid.distance(*touch.offset), Sets::uniform(Circuit::zero))
                              .first->second[i]
                        : anywhere;
                const auto [rise, fall] = triggers[touch.first + i];
                merged = circuit.bit_or(merged, touch.sets_bits ? rise : fall);
            }
        }
        suspects[index] = sets.either(broken, Sets::uniform(circuit.any(anywhere)));
        for (const auto& [distance, cells] : by_distance)
            suspects[index] = sets.either(suspects[index], sets.looking(cells, {distance, 0}));
    }
    return {suspects, circuit.any(at_risk)};
}

}  // namespace precept::detail::bitboard
