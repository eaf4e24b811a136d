// Translates one stage: its families of moves, and the codes of those moves.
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

Wires outputs_of(const Stage& stage, const Grid& grid, Wire outcome, Wire trouble) {
    Wires outputs = {outcome, trouble};
    for (const Family& family : stage.families)
        outputs.insert(outputs.end(), family.cells.begin(), family.cells.begin() + grid.words());
    return outputs;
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
