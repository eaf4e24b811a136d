// Translates the end rules of a stage at which a move starts.
#include <precept/engine/compiler/bitboard/choices.hpp>
#include <precept/engine/compiler/bitboard/translator.hpp>

namespace precept::detail::bitboard {
namespace {

/// The outcome of a `highest` or a `pays`: a win for the player with the highest score, or a draw if that score is
/// shared. A lone player's payoff is held against 0.
Wire highest_scorer(Translator& translator, const Node& result, const Clause& clause, Wire& undefined) {
    Circuit& circuit = translator.circuit;
    Wire best = Circuit::zero;
    Wire outcome = Circuit::zero;
    for (Value player = 0; player < translator.rules.players; ++player) {
        Scope scope(clause.slots);
        scope.variables[translator.rules.nodes[result.first].value] = Bound::constant(player);
        const Number score = translator.number(translator.rules.nodes[result.first + 1], scope);
        undefined = circuit.bit_or(undefined, circuit.bit_not(score.defined));
        const Wire leads = player == 0 ? Circuit::ones : circuit.greater(score.wire, best);
        outcome =
            circuit.select(circuit.equal(score.wire, best), circuit.constant(outcome_word(Status::drawn)), outcome);
        outcome = circuit.select(leads, circuit.constant(outcome_word(Status::won, player)), outcome);
        best = circuit.select(leads, score.wire, best);
    }
    if (result.op != Op::pays || translator.rules.players > 1) return outcome;
    const Wire unless_won = circuit.select(circuit.any(best), circuit.constant(outcome_word(Status::lost)),
                                           circuit.constant(outcome_word(Status::drawn)));
    return circuit.select(circuit.greater(best, Circuit::zero), outcome, unless_won);
}

/// The outcome that an end rule gives. `undefined` becomes true where its player or a score has no value.
Wire result_of(Translator& translator, const Clause& clause, Wire& undefined) {
    Circuit& circuit = translator.circuit;
    const Node& result = translator.rules.nodes[clause.result];
    switch (ResultOp(result.op)) {
        case ResultOp::draw:
            return circuit.constant(outcome_word(Status::drawn));
        case ResultOp::highest:
        case ResultOp::pays:
            return highest_scorer(translator, result, clause, undefined);
        case ResultOp::wins:
        case ResultOp::loses:
            break;
    }
    const Number player = translator.number(translator.rules.nodes[result.first], Scope(clause.slots));
    undefined = circuit.bit_not(translator.is_member(player, Rules::player_type));
    const bool other_wins = result.op == Op::loses && translator.rules.players == 2;
    const Wire named = other_wins ? circuit.subtract(circuit.number(1), player.wire) : player.wire;
    const Status status = result.op == Op::wins || other_wins ? Status::won : Status::lost;
    return circuit.bit_or(circuit.shift(named, 2), circuit.constant(outcome_word(status)));
}

/// The first end rule that holds, given whether the mover is stuck. Being stuck is a draw if none does.
Ending ending(Translator& translator, Wire stuck) {
    Circuit& circuit = translator.circuit;
    translator.stuck = stuck;
    Ending end{.outcome = circuit.constant(outcome_word(Status::drawn))};
    // The rules are taken last to first, so that an earlier one overrides a later one.
    for (int index = translator.rules.clauses.size - 1; index >= 0; --index) {
        const Clause& clause = translator.rules.clauses[index];
        if (clause.kind != Clause::Kind::end) continue;
        const Credit credit(circuit, {Author::Kind::clause, index});
        const Wire holds = translator.truth(translator.rules.nodes[clause.condition], Scope(clause.slots));
        if (holds == Circuit::zero) continue;
        Wire undefined = Circuit::zero;
        end.outcome = circuit.select(holds, result_of(translator, clause, undefined), end.outcome);
        end.trouble = circuit.select(holds, undefined, end.trouble);
        end.reached = circuit.bit_or(end.reached, holds);
    }
    return end;
}

}  // namespace

// The end rules are translated once with `(stuck)` false and once with it true, because suspects may yet turn out to be
// illegal. A game is cut short if a rule ends it although there are moves.
Ending apply_end_rules(const Program& program, Translator& translator, Stage& stage) {
    Circuit& circuit = stage.choices;
    const Ending if_free = ending(translator, Circuit::zero);
    const Ending if_stuck = ending(translator, Circuit::ones);
    const Wires uncut = outputs_of(stage, program.grid, if_stuck.outcome, Circuit::zero);
    Cells moves = Sets::uniform(Circuit::zero);
    for (Family& family : stage.families) {
        moves = translator.sets.either(moves, family.cells);
        family.cells = translator.sets.both(family.cells, Sets::uniform(circuit.bit_not(if_free.reached)));
    }
    const Wire cut_short = circuit.bit_and(if_free.reached, translator.sets.any(moves));
    Ending end{if_free.reached, circuit.select(cut_short, if_free.outcome, if_stuck.outcome),
               circuit.bit_or(if_free.trouble, if_stuck.trouble)};
    // The moves of a game that is cut short are never made, so it is not known whether they keep the invariants and
    // their `:leaves`. If none does, the mover is stuck after all, which may change the outcome.
    if (!program.has_invariants() && program.leaves.empty() && !stage.defers) return end;
    const Wire is_in_doubt = circuit.and_not(cut_short, circuit.equal(if_free.outcome, if_stuck.outcome));
    if (program.rules.sifts_moves()) {
        end.trouble = circuit.bit_or(end.trouble, is_in_doubt);
    } else if (is_in_doubt != Circuit::zero) {
        end.outcome = circuit.bit_or(end.outcome, circuit.mask(is_in_doubt, unless_stuck));
        stage.outputs_past_the_end = uncut;
    }
    return end;
}

}  // namespace precept::detail::bitboard
