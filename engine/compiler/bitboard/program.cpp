#include <precept/engine/compiler/bitboard/choices.hpp>
#include <precept/engine/compiler/bitboard/lone.hpp>
#include <precept/engine/compiler/bitboard/planes.hpp>
#include <precept/engine/compiler/bitboard/program.hpp>
#include <precept/engine/compiler/bitboard/translator.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr int max_position_words = 4096;

/// The truth that some invariant fails in a position that `mover` has just made.
Circuit violation_of(Program& program, Value mover) {
    Circuit circuit = program.over_columns();
    Translator translator(program.rules, program.grid, circuit, circuit.inputs(), mover, program.timeless_sets);
    Wire broken = Circuit::zero;
    for (const Clause& clause : program.rules.clauses) {
        if (clause.kind != Clause::Kind::invariant) continue;
        const Credit credit(circuit, {Author::Kind::clause, static_cast<int>(&clause - program.rules.clauses.data)});
        const Wire holds = translator.truth(program.rules.nodes[clause.condition], Scope(clause.slots));
        broken = circuit.bit_or(broken, circuit.bit_not(holds));
    }
    circuit.outputs = {broken};
    return circuit;
}

/// The value of each `:best` term in a position that `mover` has just made.
Circuit merits_of(Program& program, Value mover) {
    Circuit circuit = program.over_columns();
    Translator translator(program.rules, program.grid, circuit, circuit.inputs(), mover, program.timeless_sets);
    Wires outputs(MeritOutput::first_merit, Circuit::zero);
    for (const Clause& clause : program.rules.clauses) {
        if (clause.kind != Clause::Kind::best) continue;
        const Credit credit(circuit, {Author::Kind::clause, static_cast<int>(&clause - program.rules.clauses.data)});
        const Number merit = translator.number(program.rules.nodes[clause.result], Scope(clause.slots));
        outputs.push_back(circuit.select(merit.defined, merit.wire, circuit.number(no_value)));
    }
    circuit.outputs = outputs;
    return circuit;
}

/// An action's `:leaves` for the position after it. Whether the replier is stuck is not known until the replies are
/// listed, so there is an answer for each case.
Circuit leaves_of(Program& program, Value replier, const Action& action) {
    Circuit circuit = program.over_columns();
    Translator translator(program.rules, program.grid, circuit, circuit.inputs(), replier, program.timeless_sets);
    Wires outputs(LeavesOutput::count, Circuit::zero);
    for (const bool is_stuck : {false, true}) {
        translator.stuck = is_stuck ? Circuit::ones : Circuit::zero;
        outputs[is_stuck ? LeavesOutput::if_stuck : LeavesOutput::if_free] =
            translator.truth(program.rules.nodes[action.leaves], Scope(program.rules.slots));
    }
    circuit.outputs = outputs;
    return circuit;
}

/// A move that changes nothing which `:best` reads scores as the position does, and so ties with any other such move.
bool is_compared(const Program& program, Value mover, const Play& play) {
    if (program.rules.actions[play.action].merges_routes) return true;
    if (program.merits.empty() || program.rules.actions[play.action].is_chance) return false;
    if (play.may_continue() || !program.questions.all().empty()) return true;
    Circuit circuit = with_inputs_of(play.effect);
    const Wires before = circuit.inputs();
    const Wires after = circuit.embed(play.effect, before);
    return circuit.embed(program.merits[mover], before) != circuit.embed(program.merits[mover], after);
}

}  // namespace

Program::Program(const Rules& source, bool trust_lone_planes)
    : written(source), grid(source), questions(source, grid), rules(questions.rules()), layout(questions.layout()) {
    if (rules.position_words > max_position_words) throw Unsupported("a position has too many facts");
    if (trust_lone_planes) lone_planes = find_lone_planes(rules, grid);
    for (Value mover = 0; mover < rules.players; ++mover) {
        stage_of(mover, -1, 0);
        if (rules.has(Clause::Kind::invariant)) violations.push_back(violation_of(*this, mover));
        if (rules.has(Clause::Kind::best)) merits.push_back(merits_of(*this, mover));
        for (int action = 0; action < rules.actions.size; ++action)
            if (rules.actions[action].leaves >= 0)
                leaves[{mover, action}] = leaves_of(*this, mover, rules.actions[action]);
    }
    for (Value mover = 0; mover < rules.players; ++mover)
        for (const Question& question : questions.all()) stage_of(mover, question.step, 0);
    // Translating a stage may add the stages of its steps, which moves the others in memory. So each is translated as a
    // copy.
    std::size_t gates = 0;
    std::size_t done = 0;
    while (done < stages.size()) {
        Stage stage = stages[done];
        translate_stage(*this, stage);
        gates += stage.choices.size();
        for (const Play& play : stage.plays) gates += play.effect.size();
        if (gates > Circuit::max_gates) throw Unsupported("the program would be too large");
        stages[done++] = std::move(stage);
    }
    for (Value mover = 0; mover < rules.players; ++mover) {
        for (Play& play : stages[mover].plays) play.is_compared = is_compared(*this, mover, play);
        if (!has_costly_preconditions(rules, grid) || rules.sifts_moves()) continue;
        Stage stage;
        stage.mover = mover;
        stage.defers = true;
        translate_stage(*this, stage);
        deferring.push_back(std::move(stage));
    }
    // A candidate that can never be legal may lead to a step that no real move reaches, and which is not translated.
    if (done < stages.size()) {
        stages.resize(done);
        deferring.clear();
    }
    for (Value mover = 0; mover < rules.players; ++mover) {
        if (stages[mover].outputs_past_the_end.empty()) continue;
        Stage copy = stages[mover];
        copy.is_past_the_end = true;
        copy.choices.outputs = copy.outputs_past_the_end;
        stages[mover].past_the_end = static_cast<int>(stages.size());
        stages.push_back(std::move(copy));
    }
}

int Program::stage_asking(Value mover, const Question& question) const {
    const auto asks = [&](const Stage& stage) { return stage.mover == mover && stage.step == question.step; };
    return static_cast<int>(std::ranges::find_if(stages, asks) - stages.begin());
}

bool Program::fits(const Word* position) const {
    for (const int plane : lone_planes) {
        bool seen = false;
        for (const Word word : std::span(position + plane, grid.words())) {
            if ((word & (word - 1)) != 0 || (seen && word != 0)) return false;
            seen = seen || word != 0;
        }
    }
    return true;
}

Circuit Program::over_columns() const {
    // A plane has bits only at the board's cells. Telling the circuit so lets it drop the masks that would clear the
    // others.
    std::vector<Word> possible(layout.width, all_bits);
    for (const int plane : all_planes(rules, grid)) std::copy_n(grid.cells().begin(), grid.words(), &possible[plane]);
    Circuit circuit;
    for (const Word bits : possible) circuit.input(bits);
    return circuit;
}

int Program::stage_of(Value mover, int step, int given) {
    for (int index = 0; index < std::ssize(stages); ++index)
        if (stages[index].mover == mover && stages[index].step == step && stages[index].given == given) return index;
    Stage& stage = stages.emplace_back();
    stage.mover = mover;
    stage.step = step;
    stage.given = given;
    return static_cast<int>(stages.size()) - 1;
}

Word Stage::code(const Family& family, const Grid& grid) const {
    Word code = static_cast<Word>(family.play) << play_shift;
    for (std::size_t i = 0; i < family.arguments.size(); ++i) {
        const Field& field = plays[family.play].fields[i];
        if (field.lone_plane >= 0) continue;
        const std::int64_t value =
            field.is_cell ? grid.distance(family.arguments[i].offset) : family.arguments[i].value;
        code |= static_cast<Word>(value - field.low) << field.shift;
    }
    return code;
}

}  // namespace precept::detail::bitboard
