#include <precept/engine/compiler/bitboard/plies.hpp>

#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/circuit/kernel.hpp>
#include <precept/engine/compiler/circuit/passes.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

// This pays only for short programs. It wastes the lanes that run out of moves first, and it has a copy of each ply for
// every word of every family of the ply before.
constexpr std::size_t max_gates_a_child = 220;
constexpr std::size_t max_gates_for_two_plies = 5000;
constexpr std::size_t max_gates_for_three_plies = 400;

/// The stage after every move of this one, or -1 if its moves are not all plain or do not agree.
int plain_successor(const Program& program, const Stage& stage) {
    if (program.has_invariants() || stage.plays.empty()) return -1;
    const int next = stage.plays.front().fixed_destination;
    const auto agrees = [&](const Play& play) { return !play.may_continue() && play.fixed_destination == next; };
    return std::all_of(stage.plays.begin(), stage.plays.end(), agrees) ? next : -1;
}

struct Count {
    Wire leaves = Circuit::zero;
    Wire trouble = Circuit::zero;  // any word but 0
};

/// The word that a truth value tests for a set bit, which serves as well where any word but 0 means true.
Wire tested_word(const Circuit& circuit, Wire truth) {
    if (!is_complement(circuit[truth])) return truth;
    const Circuit::Element& test = circuit[circuit[truth].operands[1]];
    return is_zero_test(test) ? test.operands[1] : truth;
}

Count count_from(const Program& program, const Stage& stage, int plies, Circuit& circuit,
                 std::span<const Wire> columns) {
    const Choices choices = embed_choices(program, stage, circuit, columns);
    Count count{Circuit::zero, tested_word(circuit, choices.trouble)};
    if (plies == 1) return {count_moves(program, stage, circuit, choices.families), count.trouble};
    const Stage& next = program.stages[plain_successor(program, stage)];
    for (std::size_t index = 0; index < stage.families.size(); ++index) {
        for (int word = 0; word < program.grid.words(); ++word) {
            const Wire moves = choices.families[index][word];
            if (moves == Circuit::zero) continue;
            // Each round takes the lowest move that is left in this word, makes it, and counts the replies. Lanes run
            // the loop together, so `live` keeps a lane that has no moves left from adding to its sum.
            const int loop = circuit.open_loop();
            const Wire left = circuit.loop_variable(loop, moves, circuit[moves].possible);
            const Wire sum = circuit.loop_variable(loop, count.leaves);
            const Wire fewer = circuit.add(left, Circuit::ones);
            Cells anchor = Sets::uniform(Circuit::zero);
            anchor[word] = circuit.and_not(left, fewer);
            const Wires child = embed_move(program, stage, stage.families[index], circuit, columns, anchor);
            const Count below =
                count_from(program, next, plies - 1, circuit, std::span(child).first(program.layout.width));

            const Wire live = circuit.any(left);
            Wires after = {circuit.bit_and(left, fewer), circuit.add(sum, circuit.bit_and(live, below.leaves))};
            const Wire wrong = circuit.bit_and(live, circuit.bit_or(child[program.layout.trouble], below.trouble));
            if (wrong != Circuit::zero)
                after.push_back(circuit.bit_or(circuit.loop_variable(loop, count.trouble), wrong));
            const Wires results = circuit.close_loop(loop, after);
            count = {results[1], wrong == Circuit::zero ? count.trouble : results[2]};
        }
    }
    return count;
}

}  // namespace

std::optional<Circuit> count_plies(const Program& program, const Stage& stage, int plies) {
    const Stage* last = &stage;
    std::size_t copies = 1;
    for (int ply = 1; ply < plies; ++ply) {
        if (plain_successor(program, *last) < 0) return std::nullopt;
        copies *= last->families.size() * program.grid.words();
        last = &program.stages[plain_successor(program, *last)];
    }
    if (plain_successor(program, *last) < 0) return std::nullopt;
    const std::size_t gates = schedule(optimise(list_moves(program, *last, Listed::doubtful).circuit)).code.size();
    if (gates > max_gates_a_child ||
        gates * copies > (plies == 2 ? max_gates_for_two_plies : max_gates_for_three_plies))
        return std::nullopt;

    Circuit circuit = program.over_columns();
    const Count count = count_from(program, stage, plies, circuit, Wires(circuit.inputs()));
    set_answer(circuit, count.leaves, count.trouble);
    return circuit;
}

}  // namespace precept::detail::bitboard
