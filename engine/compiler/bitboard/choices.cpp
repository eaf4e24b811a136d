// Translates one stage: its families of moves, the codes of those moves, and the end rules.
#include <precept/engine/compiler/bitboard/choices.hpp>
#include <precept/engine/compiler/bitboard/lone.hpp>
#include <precept/engine/compiler/bitboard/translator.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr std::size_t max_families = 20'000;

/// Keeps only the lowest cell.
Cells lowest_of(Cells cells, Translator& translator) {
    Circuit& circuit = translator.circuit;
    Wire found = Circuit::zero;
    for (int i = 0; i < translator.grid.words(); ++i) {
        const Wire word = cells[i];
        cells[i] = circuit.and_not(circuit.bit_and(word, circuit.subtract(Circuit::zero, word)), found);
        found = circuit.bit_or(found, circuit.any(word));
    }
    return cells;
}

/// Adds an action's families to the stage. Bindings that differ only in what neither the effect nor the notation uses
/// are one move, so the first of them stands for all.
void add_families(const Program& program, Translator& translator, Stage& stage, int index,
                  std::span<const int> lone_planes, std::vector<Scope>& scopes) {
    const Rules& rules = translator.rules;
    const Sets& sets = translator.sets;
    const Action& action = rules.actions[index];
    const std::span<const Node> chosen = parameters(rules, action).subspan(stage.given);
    const Slots used = rules.read_slots(action);
    const auto is_used = [&](const Node& variable) { return (used & slot_bit(variable.value)) != 0; };

    const Credit credit(translator.circuit, {Author::Kind::precondition, index});
    Scope scope(action.slots);
    const std::span<const Wire> columns = translator.circuit.inputs();
    bind_to_wires(translator, parameters(rules, action).first(stage.given), columns.subspan(program.layout.carried),
                  scope);
    // A parameter on a lone plane is read from that plane as a point, and so is not unrolled.
    const std::map<int, int> lone = lone_parameters(rules, translator.constants, action, lone_planes);
    std::vector<Node> used_first;
    for (const Node& variable : chosen) {
        if (lone.contains(variable.value))
            bind_to_wires(translator, {&variable, 1}, columns.subspan(lone.at(variable.value)), scope);
        else
            used_first.push_back(variable);
    }
    // The first cell to be bound becomes the anchor. It should be one that tells moves apart, so used parameters go
    // first.
    std::stable_partition(used_first.begin(), used_first.end(), is_used);
    const bool anchor_is_used = std::any_of(used_first.begin(), used_first.end(), [&](const Node& variable) {
        return is_cell(rules, variable) && is_used(variable);
    });

    /// The families that agree in all their used arguments: the first of them, and the anchors that they have so far.
    struct Twins {
        int first;
        Cells taken;
    };
    std::map<std::vector<int>, Twins> twins;
    const Goals goals = split_precondition(translator.constants, rules, stage, action).listed;
    translator.each_binding(used_first, goals, scope, [&](const Scope& bound, const Cells& where) {
        Family family{.play = static_cast<int>(stage.plays.size()), .arguments = {}, .cells = where};
        // Without an anchor there is one move, which is kept in bit 0. If the anchor is not used, all its cells are
        // the same move, so only the lowest is kept.
        if (!bound.has_anchor)
            family.cells = sets.within(where, Mask{1});
        else if (!anchor_is_used)
            family.cells = lowest_of(where, translator);
        if (sets.is_empty(family.cells)) return;

        std::vector<int> key;
        for (const Node& variable : chosen) {
            Bound& argument = family.arguments.emplace_back(bound.variables[variable.value]);
            if (argument.kind == Bound::Kind::point) argument.value = lone.at(variable.value);
            if (is_used(variable))
                key.insert(key.end(), {argument.value, argument.offset.files, argument.offset.ranks});
        }
        Twins& same =
            twins.try_emplace(key, Twins{static_cast<int>(stage.families.size()), Sets::uniform(Circuit::zero)})
                .first->second;
        // A move that an earlier twin already has is taken out, so that no move is listed twice.
        const Cells before = anchor_is_used ? same.taken : Sets::uniform(sets.any(same.taken));
        same.taken = sets.either(same.taken, family.cells);
        family.cells = sets.both(family.cells, sets.complement(before));
        family.twin_of = same.first;
        if (stage.families.size() == max_families) throw Unsupported("its actions have too many bindings to unroll");
        stage.families.push_back(std::move(family));
        scopes.push_back(bound);
    });
}

/// The lone planes that every one of these actions has a parameter on. Actions that have no cell parameter are ignored.
std::vector<int> shared_lone_planes(const Program& program, const Constants& constants, std::span<const int> actions) {
    std::vector<int> shared = program.lone_planes;
    for (const int index : actions) {
        const Action& action = program.rules.actions[index];
        const std::span<const Node> variables = parameters(program.rules, action);
        if (std::none_of(variables.begin(), variables.end(),
                         [&](const Node& each) { return is_cell(program.rules, each); }))
            continue;
        std::erase_if(
            shared, [&](int plane) { return lone_parameters(program.rules, constants, action, {&plane, 1}).empty(); });
    }
    return shared;
}

/// Lays out the codes of the stage's moves. From the lowest bit, a code has the anchor, a field for each chosen
/// argument, and the index of the play. A field is just wide enough for the values that the play's families give it.
void assign_fields(const Program& program, Stage& stage) {
    stage.anchor_bits = static_cast<int>(std::bit_width(64U * program.grid.words() - 1));
    for (int index = 0; index < std::ssize(stage.plays); ++index) {
        Play& play = stage.plays[index];
        int shift = stage.anchor_bits;
        for (const Node& variable :
             parameters(program.rules, program.rules.actions[play.action]).subspan(stage.given)) {
            Field field{
                .is_cell = is_cell(program.rules, variable), .shift = shift, .low = std::numeric_limits<Value>::max()};
            std::int64_t high = no_value;
            for (const Family& family : stage.families) {
                if (family.play != index) continue;
                const Bound& argument = family.arguments[play.fields.size()];
                if (argument.kind == Bound::Kind::point) field.lone_plane = argument.value;
                const std::int64_t value = field.is_cell ? program.grid.distance(argument.offset) : argument.value;
                field.low = std::min(field.low, value);
                high = std::max(high, value);
            }
            field.width = bits_between(field.low, high);
            shift += field.width;
            play.fields.push_back(field);
        }
        stage.play_shift = std::max(stage.play_shift, shift);
    }
    if (stage.play_shift + std::bit_width(stage.plays.size()) > 63)
        throw Unsupported("an action has too many arguments");
}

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

struct Ending {
    Wire reached = Circuit::zero;
    Wire outcome = Circuit::zero;
    Wire trouble = Circuit::zero;
};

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

/// choices_in reads them in this order.
Wires outputs_of(const Stage& stage, const Grid& grid, Wire outcome, Wire trouble) {
    Wires outputs = {outcome, trouble};
    for (const Family& family : stage.families)
        outputs.insert(outputs.end(), family.cells.begin(), family.cells.begin() + grid.words());
    return outputs;
}

/// Takes away the moves of finished games, and gives the outcome for a position that has no children. The end rules are
/// translated once with `(stuck)` false and once with it true, because suspects may yet turn out to be illegal. A game
/// is cut short if a rule ends it although there are moves.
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

/// Takes away the players' moves wherever chance is due.
void let_chance_go_first(const Translator& translator, Stage& stage) {
    const Sets& sets = translator.sets;
    const auto is_chance = [&](const Family& family) {
        return translator.rules.actions[stage.plays[family.play].action].is_chance;
    };
    Cells outcomes = Sets::uniform(Circuit::zero);
    for (const Family& family : stage.families)
        if (is_chance(family)) outcomes = sets.either(outcomes, family.cells);
    const Cells is_players = sets.complement(Sets::uniform(sets.any(outcomes)));
    for (Family& family : stage.families)
        if (!is_chance(family)) family.cells = sets.both(family.cells, is_players);
}

/// Translates a stage with the given lone planes. It gives up, returning false, if they would hide what the moves are
/// called. A name that holds a lone piece's cell cannot be told from one that holds a known cell, so the program would
/// keep raising false alarms.
bool try_stage(Program& program, Stage& stage, std::span<const int> actions, std::span<const int> lone_planes) {
    stage.families.clear();
    stage.plays.clear();
    stage.outputs_past_the_end.clear();
    stage.choices = program.over_columns();
    Translator translator(program.rules, program.grid, stage.choices, stage.choices.inputs(), stage.mover,
                          program.timeless_sets);
    std::vector<Scope> scopes;
    for (const int index : actions) {
        const std::size_t before = stage.families.size();
        add_families(program, translator, stage, index, lone_planes, scopes);
        if (stage.families.size() == before) continue;
        stage.plays.emplace_back().action = index;
        translate_effect(program, stage, stage.plays.back());
    }
    if (stage.step < 0 && program.rules.has_chance) let_chance_go_first(translator, stage);
    std::optional<Credit> credit(std::in_place, stage.choices,
                                 Author{Author::Kind::names, actions.empty() ? 0 : actions.front()});
    // A step that no written `then` leads to is only there to answer a question, and nobody sees its moves' names.
    const auto leads_here = [&](const Node& node) {
        return node.op == Op::then && node.value == stage.step && node.count == stage.given;
    };
    const bool is_question = stage.step >= 0 && std::ranges::none_of(program.written.nodes, leads_here);
    Namesakes namesakes = is_question ? Namesakes() : find_namesakes(stage, translator, scopes);
    if (namesakes.is_cautious && !lone_planes.empty()) return false;
    assign_fields(program, stage);

    const Wire clash = names_clash(program, stage, std::move(namesakes));
    credit.reset();
    const Ending end = stage.step < 0 ? apply_end_rules(program, translator, stage) : Ending{};
    stage.ending_trouble = end.trouble;
    stage.choices.outputs = outputs_of(stage, program.grid, end.outcome, stage.choices.bit_or(end.trouble, clash));
    return true;
}

}  // namespace

bool has_costly_preconditions(const Rules& rules, const Grid& grid) {
    const Constants constants(rules, grid, 0);
    return std::ranges::any_of(rules.actions, [&](const Action& action) {
        return !action.is_step && constants.is_costly(rules.nodes[action.precondition]);
    });
}

// Bindings that differ only in a parameter which is not read are one move, so a test of such a parameter cannot wait.
// Nor can that of a chance action, which decides whether a player may move.
Precondition split_precondition(const Constants& constants, const Rules& rules, const Stage& stage,
                                const Action& action) {
    const Slots read = rules.read_slots(action);
    Precondition split;
    for (const Goal goal : constants.conjuncts({rules.nodes.data, rules.nodes[action.precondition]})) {
        const bool waits =
            stage.defers && !action.is_chance && (goal.node->free & ~read) == 0 && constants.is_costly(*goal.node);
        (waits ? split.deferred : split.listed).push_back(goal);
    }
    return split;
}

void bind_to_wires(Translator& translator, std::span<const Node> variables, std::span<const Wire> wires, Scope& scope) {
    for (const Node& variable : variables) {
        const std::size_t words = is_cell(translator.rules, variable) ? translator.grid.words() : 1;
        Cells cell = Sets::uniform(Circuit::zero);
        std::copy_n(wires.begin(), words, cell.begin());
        scope.variables[variable.value] =
            is_cell(translator.rules, variable) ? translator.new_point(cell) : Bound{Bound::Kind::computed, cell[0]};
        wires = wires.subspan(words);
    }
}

void translate_stage(Program& program, Stage& stage) {
    std::vector<int> actions;
    for (int index = 0; index < program.rules.actions.size; ++index)
        if (stage.step >= 0 ? index == stage.step : !program.rules.actions[index].is_step) actions.push_back(index);
    const Constants constants(program.rules, program.grid, stage.mover);
    if (!try_stage(program, stage, actions, shared_lone_planes(program, constants, actions)))
        try_stage(program, stage, actions, {});
}

}  // namespace precept::detail::bitboard
