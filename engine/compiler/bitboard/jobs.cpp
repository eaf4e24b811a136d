#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/bitboard/suspects.hpp>
#include <precept/engine/compiler/circuit/counting.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

Wire has_any_move(const Sets& sets, const Choices& choices) {
    Cells moves = Sets::uniform(Circuit::zero);
    for (const Cells& cells : choices.families) moves = sets.either(moves, cells);
    return sets.any(moves);
}

}  // namespace

void set_answer(Circuit& circuit, Wire answer, Wire trouble) {
    circuit.outputs.resize(AnswerOutput::count);
    circuit.outputs[AnswerOutput::answer] = answer;
    circuit.outputs[AnswerOutput::trouble] = trouble;
}

Choices embed_choices(const Program& program, const Stage& stage, Circuit& circuit, std::span<const Wire> columns) {
    return choices_in(program, circuit.embed(stage.choices, columns));
}

Choices choices_in(const Program& program, const Wires& wires) {
    Choices choices{wires[0], wires[1], {}};
    for (auto word = wires.begin() + 2; word != wires.end(); word += program.grid.words())
        std::copy_n(word, program.grid.words(), choices.families.emplace_back(Sets::uniform(Circuit::zero)).begin());
    return choices;
}

Wires embed_move(const Program& program, const Stage& stage, const Family& family, Circuit& circuit,
                 std::span<const Wire> columns, const Cells& anchor) {
    Wires inputs(columns.begin(), columns.end());
    for (const Bound& argument : family.arguments) {
        if (argument.kind == Bound::Kind::constant) {
            inputs.push_back(circuit.number(argument.value));
            continue;
        }
        Cells cell = Sets(circuit, program.grid).looking(anchor, -argument.offset);
        if (argument.kind == Bound::Kind::point)
            std::copy_n(&columns[argument.value], program.grid.words(), cell.begin());
        inputs.insert(inputs.end(), cell.begin(), cell.begin() + program.grid.words());
    }
    return circuit.embed(stage.plays[family.play].effect, inputs);
}

// The code is taken apart into the arguments that Play::effect expects, which undoes Stage::code.
Wires embed_coded_move(const Program& program, const Stage& stage, const Play& play, Circuit& circuit,
                       std::span<const Wire> columns, Wire code) {
    const Sets sets(circuit, program.grid);
    Wires inputs(columns.begin(), columns.end());
    const Wire anchor = circuit.mask(code, (Word{1} << stage.anchor_bits) - 1);
    for (const Field& field : play.fields) {
        if (field.lone_plane >= 0) {
            inputs.insert(inputs.end(), &columns[field.lone_plane], &columns[field.lone_plane] + program.grid.words());
            continue;
        }
        const Wire stored = circuit.mask(circuit.shift(code, -field.shift), (Word{1} << field.width) - 1);
        const Wire value = circuit.add(stored, circuit.number(field.low));
        if (!field.is_cell) {
            inputs.push_back(value);
            continue;
        }
        const Cells cell = sets.only(circuit.add(value, anchor));
        inputs.insert(inputs.end(), cell.begin(), cell.begin() + program.grid.words());
    }
    return circuit.embed(play.effect, inputs);
}

Wire count_moves(const Program& program, const Stage& stage, Circuit& circuit, std::span<const Cells> families) {
    // Rivals never share an anchor unless there is trouble, so their sets are joined before the bits are counted.
    const std::size_t width = program.grid.words();
    Wires words(families.size() * width, Circuit::zero);
    for (std::size_t index = 0; index < families.size(); ++index) {
        for (std::size_t i = 0; i < width; ++i) {
            Wire& merged = words[stage.families[index].rival_of * width + i];
            merged = circuit.bit_or(merged, families[index][i]);
        }
    }
    return count_bits(circuit, words);
}

Listing list_moves(const Program& program, const Stage& stage, Listed listed) {
    Listing listing{program.over_columns(), {}};
    Circuit& circuit = listing.circuit;
    const Sets sets(circuit, program.grid);
    const Choices choices = embed_choices(program, stage, circuit, circuit.inputs());
    Suspects suspects = find_suspects(program, stage, circuit);
    Wire left_out = Circuit::zero;
    Wires& outputs = circuit.outputs = Wires(ListingOutput::first_moves, Circuit::zero);
    outputs[ListingOutput::trouble] = choices.trouble;
    listing.has_destination = stage.step >= 0 || listed == Listed::doubtful_families;
    if (stage.step >= 0) {
        // A move whose step has no binding ends here, and goes to the player whose turn it is unless it has broken an
        // invariant.
        const Wire broken = program.has_invariants()
                                ? circuit.embed(program.violations[stage.mover], circuit.inputs())[0]
                                : Circuit::zero;
        outputs[ListingOutput::destination] =
            circuit.select(circuit.bit_or(broken, has_any_move(sets, choices)),
                           circuit.constant(Destinations::discarded), circuit.inputs()[0]);
    } else if (listed == Listed::doubtful_families) {
        // Positions that are at risk go to a closer look. For the others, each family is either always a suspect or is
        // clear, so the gates that find single suspects are not needed.
        left_out = suspects.any_by_chance;
        outputs[ListingOutput::destination] =
            circuit.select(left_out, circuit.number(program.destinations().closer_look(stage.mover)),
                           circuit.constant(Destinations::discarded));
        for (Cells& anchors : suspects.anchors)
            if (anchors != Sets::uniform(Circuit::ones)) anchors = Sets::uniform(Circuit::zero);
    } else if (listed == Listed::all) {
        // Without invariants every listed move is legal, so the outcome can be made 0 here for a game that goes on.
        const Wire goes_on = program.has_invariants() ? Circuit::zero : has_any_move(sets, choices);
        outputs[ListingOutput::outcome] = circuit.and_not(choices.outcome, goes_on);
    }

    // The sure moves come first and the suspects after them, so that neighbouring columns are made by the same job. A
    // move that may go on with a step is always listed, because it may turn out to be any number of whole moves.
    std::vector<Cells> counted(stage.families.size(), Sets::uniform(Circuit::zero));
    for (const bool suspect : {false, true}) {
        for (std::size_t index = 0; index < stage.families.size(); ++index) {
            const Family& family = stage.families[index];
            const Cells& doubts = suspects.anchors[index];
            const Cells moves = sets.both(choices.families[index], suspect ? doubts : sets.complement(doubts));
            if (listed != Listed::all && !suspect && !stage.plays[family.play].may_continue()) {
                counted[index] = moves;
                continue;
            }
            for (int word = 0; word < program.grid.words(); ++word) {
                if (moves[word] == Circuit::zero) continue;
                outputs.push_back(circuit.and_not(moves[word], left_out));
                listing.columns.push_back({family.play, stage.code(family, program.grid) + 64 * word, suspect});
            }
        }
    }
    outputs[ListingOutput::counted] = circuit.and_not(count_moves(program, stage, circuit, counted), left_out);
    return listing;
}

Circuit judge_position(const Program& program, const Stage& stage) {
    Circuit circuit = program.over_columns();
    const Sets sets(circuit, program.grid);
    // What the moves are called has no bearing on whether there are any.
    Circuit nameless = stage.choices;
    nameless.outputs[1] = stage.ending_trouble;
    const Choices choices = choices_in(program, circuit.embed(nameless, circuit.inputs()));
    const Suspects suspects = find_suspects(program, stage, circuit);
    Cells moves = Sets::uniform(Circuit::zero);
    Cells sure = moves;
    for (std::size_t index = 0; index < stage.families.size(); ++index) {
        moves = sets.either(moves, choices.families[index]);
        sure = sets.either(sure, sets.both(choices.families[index], sets.complement(suspects.anchors[index])));
    }
    // One sure move shows that the game goes on, and no move at all gives the outcome. If there are only suspects, the
    // caller has to make them to find out.
    const Wire if_none_is_sure = circuit.select(sets.any(moves), circuit.constant(unsure), choices.outcome);
    set_answer(circuit, circuit.and_not(if_none_is_sure, sets.any(sure)), choices.trouble);
    return circuit;
}

Circuit count_starts(const Program& program, const Stage& stage) {
    Circuit circuit = program.over_columns();
    Wires words;
    for (const Cells& family : embed_choices(program, stage, circuit, circuit.inputs()).families)
        for (int word = 0; word < program.grid.words(); ++word) words.push_back(family[word]);
    set_answer(circuit, count_bits(circuit, words), Circuit::zero);
    return circuit;
}

Circuit needs_sifting(const Program& program, const Stage& stage) {
    Circuit circuit = program.over_columns();
    const Sets sets(circuit, program.grid);
    const Choices choices = embed_choices(program, stage, circuit, circuit.inputs());
    Cells moves = Sets::uniform(Circuit::zero);
    for (std::size_t index = 0; index < stage.families.size(); ++index) {
        const Play& play = stage.plays[stage.families[index].play];
        if (play.is_compared || program.rules.actions[play.action].leaves >= 0)
            moves = sets.either(moves, choices.families[index]);
    }
    set_answer(circuit, sets.any(moves), Circuit::zero);
    return circuit;
}

Circuit outcome_if_stuck(const Program& program, const Stage& stage) {
    Circuit circuit = program.over_columns();
    const Choices choices = embed_choices(program, stage, circuit, circuit.inputs());
    set_answer(circuit, choices.outcome, choices.trouble);
    return circuit;
}

Circuit make_move(const Program& program, const Stage& stage, const Play& play, Making making) {
    const Columns& layout = program.layout;
    Circuit circuit = program.over_columns();
    const Wires columns = circuit.inputs();
    Wires child = embed_coded_move(program, stage, play, circuit, columns, circuit.input());
    if (making != Making::trusted) {
        // Invariants apply only to a whole move, so a child that is on its way to a step is not discarded.
        Wire& destination = child[layout.destination];
        const Wire is_whole =
            play.may_continue() ? circuit.greater(circuit.number(program.rules.players), destination) : Circuit::ones;
        const Wire broken = circuit.embed(program.violations[stage.mover], std::span(child).first(layout.width))[0];
        destination =
            circuit.select(circuit.bit_and(is_whole, broken), circuit.constant(Destinations::discarded), destination);
    }
    // With constant outputs in place of the child, the gates that only the child needs are never scheduled.
    if (making == Making::verdict) std::fill_n(child.begin(), layout.width, Circuit::zero);
    circuit.outputs = child;
    return circuit;
}

}  // namespace precept::detail::bitboard
