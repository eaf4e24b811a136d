#include <precept/engine/compiler/bitboard/foresight.hpp>

#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/bitboard/planes.hpp>
#include <precept/engine/compiler/bitboard/translator.hpp>
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>
#include <precept/engine/compiler/circuit/triggers.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

/// Looking for a win has a copy of the end rules for each set of moves, which pays only while those are short.
constexpr std::size_t most_gates_to_find_a_win = 20'000;

bool has_only_plain_moves(const Program& program) {
    const Rules& rules = program.rules;
    if (program.has_invariants() || rules.sifts_moves() || rules.has_chance ||
        std::ssize(program.stages) > rules.players)
        return false;
    return std::ranges::all_of(program.stages, [](const Stage& stage) {
        return std::ranges::all_of(stage.plays, [](const Play& play) { return play.fixed_destination >= 0; });
    });
}

/// The truth that an end rule which names `winner` holds, just after that player has moved.
Circuit victory_of(const Program& program, Value winner) {
    const Rules& rules = program.rules;
    Circuit circuit = program.over_columns();
    TimelessSets timeless = program.timeless_sets;
    Translator translator(rules, program.grid, circuit, circuit.inputs(), (winner + 1) % rules.players, timeless);
    Wire holds = Circuit::zero;
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::end) continue;
        const Node& result = rules.nodes[clause.result];
        if (result.op != Op::wins && result.op != Op::loses) continue;
        const Wire named = translator.number(rules.nodes[result.first], Scope(clause.slots)).wire;
        if (circuit.is_constant(named) && (named == circuit.number(winner)) == (result.op == Op::wins))
            holds = circuit.bit_or(holds, translator.truth(rules.nodes[clause.condition], Scope(clause.slots)));
    }
    circuit.outputs = {holds};
    return optimise(circuit);
}

class Foreseer {
public:
    Foreseer(const Program& program, Circuit& circuit, Wires position)
        : program_(program), circuit_(circuit), sets_(circuit, program.grid), position_(std::move(position)) {}

    /// The cells on which one more fact might make a player win: the derivative of the end rules. It can be wrong both
    /// ways, so it only says which moves are worth trying.
    Cells winning_cells(Value player) const {
        std::vector<BitBounds> bounds;
        for (const Wire column : position_) bounds.push_back({column, column});
        Wires rises;
        for (const Triggers& triggers : find_triggers(circuit_, victory_of(program_, player), bounds))
            rises.push_back(triggers.rise);
        return union_of_planes(rises);
    }

    Wire count_empty(const Cells& cells) const {
        return sets_.count(
            sets_.within(sets_.both(cells, sets_.complement(union_of_planes(position_))), program_.grid.cells()));
    }

    /// Makes each of a player's moves that touches one of `cells`, and tells whether any of them wins.
    Wire can_win(const Stage& stage, const Cells& cells) const {
        const Choices choices = embed_choices(program_, stage, circuit_, position_);
        const std::size_t sets = stage.families.size() * program_.grid.words();
        if (sets * live_part_of(stage.choices).size() > most_gates_to_find_a_win) return Circuit::zero;
        Wire wins = Circuit::zero;
        for (std::size_t index = 0; index < stage.families.size(); ++index) {
            const Family& family = stage.families[index];
            const Cells moves = sets_.both(choices.families[index], touching(family, cells));
            for (int word = 0; word < program_.grid.words(); ++word)
                if (moves[word] != Circuit::zero) wins = try_moves(stage, family, word, moves[word], wins);
        }
        return wins;
    }

private:
    Cells union_of_planes(const Wires& columns) const {
        Cells all = Sets::uniform(Circuit::zero);
        for (const int plane : all_planes(program_.rules, program_.grid))
            for (int i = 0; i < program_.grid.words(); ++i) all[i] = circuit_.bit_or(all[i], columns[plane + i]);
        return all;
    }

    /// The anchors at which a family has an argument among `cells`. All, if it has no anchor.
    Cells touching(const Family& family, const Cells& cells) const {
        std::optional<Cells> anchors;
        for (const Bound& argument : family.arguments)
            if (argument.kind == Bound::Kind::anchored)
                anchors =
                    sets_.either(anchors.value_or(Sets::uniform(Circuit::zero)), sets_.looking(cells, argument.offset));
        return anchors.value_or(Sets::uniform(Circuit::ones));
    }

    /// A lane stops as soon as it has found a win.
    Wire try_moves(const Stage& stage, const Family& family, int word, Wire moves, Wire wins_so_far) const {
        const int loop = circuit_.open_loop();
        const Wire left =
            circuit_.loop_variable(loop, circuit_.and_not(moves, circuit_.any(wins_so_far)), circuit_[moves].possible);
        const Wire wins = circuit_.loop_variable(loop, wins_so_far);
        const Wire fewer = circuit_.add(left, Circuit::ones);
        Cells anchor = Sets::uniform(Circuit::zero);
        anchor[word] = circuit_.and_not(left, fewer);
        const Wires child = embed_move(program_, stage, family, circuit_, position_, anchor);
        const Stage& next = program_.stages[stage.plays[family.play].fixed_destination];
        const Wires judged =
            circuit_.embed(judge_position(program_, next), std::span(child).first(program_.layout.width));
        const Wire is_won =
            circuit_.equal(judged[AnswerOutput::answer], circuit_.constant(outcome_word(Status::won, stage.mover)));
        const Wire trouble =
            circuit_.any(circuit_.bit_or(judged[AnswerOutput::trouble], child[program_.layout.trouble]));
        const Wire found = circuit_.and_not(circuit_.bit_and(circuit_.any(left), is_won), trouble);
        return circuit_.close_loop(
            loop, {circuit_.and_not(circuit_.bit_and(left, fewer), found), circuit_.bit_or(wins, found)})[1];
    }

    const Program& program_;
    Circuit& circuit_;
    Sets sets_;
    Wires position_;
};

}  // namespace

std::optional<Circuit> foresee(const Program& program, const Stage& stage, const Play& play) {
    if (!has_only_plain_moves(program)) return std::nullopt;
    Circuit circuit = program.over_columns();
    const Wires parent = circuit.inputs();
    const Wires made = embed_coded_move(program, stage, play, circuit, parent, circuit.input());
    const Wires child(made.begin(), made.begin() + program.layout.width);
    const Stage& next = program.stages[play.fixed_destination];
    const Wires judged = circuit.embed(judge_position(program, next), child);
    const Foreseer foreseer(program, circuit, child);
    const Cells own_cells = foreseer.winning_cells(stage.mover);

    const ForesightColumns columns(program.rules.position_words);
    Wires outputs = child;
    outputs.resize(columns.count);
    outputs[columns.outcome] = judged[AnswerOutput::answer];
    outputs[columns.trouble] = circuit.bit_or(judged[AnswerOutput::trouble], made[program.layout.trouble]);
    outputs[columns.replies] =
        count_moves(program, next, circuit, embed_choices(program, next, circuit, child).families);
    outputs[columns.is_lost] = foreseer.can_win(next, foreseer.winning_cells(next.mover));
    outputs[columns.threatens] = foreseer.can_win(stage, own_cells);
    outputs[columns.threats] = foreseer.count_empty(own_cells);
    circuit.outputs = outputs;
    return circuit;
}

}  // namespace precept::detail::bitboard
