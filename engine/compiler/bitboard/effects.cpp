#include <precept/engine/compiler/bitboard/choices.hpp>
#include <precept/engine/compiler/bitboard/translator.hpp>

#include <algorithm>
#include <set>

namespace precept::detail::bitboard {
namespace {

/// Gathers all that an effect may do, each part with the truth that it does, and then makes the child's columns.
/// Whatever would be a rules error is only flagged as trouble: the plain evaluator words the message.
class EffectTranslator {
public:
    EffectTranslator(Program& program, Translator& translator, Value mover)
        : program_(program),
          rules_(program.rules),
          translator_(translator),
          circuit_(translator.circuit),
          sets_(translator.sets),
          mover_(mover),
          added_(program.layout.width, Circuit::zero),
          deleted_(added_) {}

    /// Notes what an effect does at the anchors in `guard`. Nothing is written yet, so every condition and term reads
    /// the position before the move.
    void collect(const Node& effect, const Scope& scope, const Cells& guard) {
        if (sets_.is_empty(guard)) return;
        const std::span<const Node> parts = children(rules_, effect);
        switch (EffectOp(effect.op)) {
            case EffectOp::effects:
                for (const Node& part : parts) collect(part, scope, guard);
                return;
            case EffectOp::when:
                return collect(parts[1], scope, sets_.both(guard, translator_.holds(parts[0], scope)));
            case EffectOp::for_each:
                return for_each(parts.first(effect.value), parts.back(), scope, guard);
            case EffectOp::progress:
                return;  // only match rules read it
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
                if (scope.has_anchor && change_planes(effect, scope, guard)) return;
                return at_anchors(&EffectTranslator::change_fact, effect, scope, guard);
            case EffectOp::assign:
            case EffectOp::increase:
                return at_anchors(&EffectTranslator::change_number, effect, scope, guard);
            case EffectOp::turn:
                return at_anchors(&EffectTranslator::give_turn, effect, scope, guard);
            case EffectOp::then:
                return at_anchors(&EffectTranslator::start_step, effect, scope, guard);
        }
        misplaced(effect.op);
    }

    /// The columns after the move, followed by its destination and its trouble. Deletions come before additions, so a
    /// fact that is both deleted and added holds. `turn_so_far` is the next player unless the effect names another.
    Wires child(Wire turn_so_far) {
        const Columns& layout = program_.layout;
        Wires columns(circuit_.inputs().begin(), circuit_.inputs().begin() + layout.width);
        for (int i = 1; i < layout.tag; ++i)
            columns[i] = circuit_.bit_or(circuit_.and_not(columns[i], deleted_[i]), added_[i]);
        for (const auto& [address, writes] : numbers_) store(address, writes, columns[address / 64]);
        columns[0] = circuit_.select(turn_.made, turn_.value, turn_so_far);
        std::copy(added_.begin() + layout.carried, added_.end(), columns.begin() + layout.carried);
        columns.push_back(circuit_.select(step_.made, step_.value, columns[0]));
        columns.push_back(trouble_);
        return columns;
    }

    std::vector<int> steps() const { return {steps_.begin(), steps_.end()}; }

private:
    /// A value that the effect may give to something, and the truth that it does.
    struct Assignment {
        Wire made = Circuit::zero;
        Wire value = Circuit::zero;
    };
    /// All that the effect may do to one stored number.
    struct Writes {
        const Relation* function = nullptr;
        Assignment assigned;
        Wire increased = Circuit::zero;
        Wire increase = Circuit::zero;
    };

    /// Notes one simple effect that has no anchored variable. It takes place where the truth value `guard` holds.
    using Change = void (EffectTranslator::*)(const Node& effect, const Scope& scope, Wire guard);

    /// Notes a simple effect for each anchor in `guard`. An effect that reads no anchored variable is the same at all
    /// of them, so it is noted once. An increase is the exception, because increases add up.
    void at_anchors(Change change, const Node& effect, const Scope& scope, const Cells& guard) {
        if (!scope.has_anchor) return (this->*change)(effect, scope, guard[0]);
        if (scope.anchored(effect.free) == 0 && effect.op != Op::increase)
            return (this->*change)(effect, scope, sets_.any(sets_.within(guard, scope.care)));
        const Credit credit(circuit_, Author::Detour::cell_by_cell);
        translator_.each_anchor(effect.free, scope, [&](const Scope& at, Value anchor) {
            if (const Wire here = sets_.contains(guard, anchor); here != Circuit::zero)
                (this->*change)(effect, at, here);
        });
    }

    void flag(Wire when) { trouble_ = circuit_.bit_or(trouble_, when); }

    /// Giving one thing two different values in one move is a rules error, so it is flagged.
    void assign(Assignment& target, Wire when, Wire value) {
        flag(circuit_.and_not(circuit_.bit_and(when, target.made), circuit_.equal(value, target.value)));
        target.value = target.made == Circuit::zero ? value : circuit_.select(when, value, target.value);
        target.made = circuit_.bit_or(target.made, when);
    }

    /// A `when` directly inside a `forall` is handed to the search for bindings, which can then skip the offsets and
    /// values that its condition rules out.
    void for_each(std::span<const Node> variables, const Node& body, const Scope& scope, const Cells& guard) {
        const bool is_guarded = body.op == Op::when;
        const Node* condition = is_guarded ? &rules_.nodes[body.first] : nullptr;
        translator_.each_binding(variables, condition, scope, [&](const Scope& inner, const Cells& where) {
            collect(is_guarded ? condition[1] : body, inner, sets_.both(guard, where));
        });
    }

    Wires& changed(const Node& effect) { return effect.op == Op::add_fact ? added_ : deleted_; }

    void change_plane(const Node& effect, std::int64_t address, const Cells& cells) {
        for (int i = 0; i < program_.grid.words(); ++i) {
            Wire& word = changed(effect)[address / 64 + i];
            word = circuit_.bit_or(word, cells[i]);
        }
    }

    /// Adds or deletes a fact at all anchors at once, with one shift. It returns false, having done nothing, unless the
    /// plane's cell is an anchored variable and no other argument depends on the anchor.
    bool change_planes(const Node& effect, const Scope& scope, const Cells& guard) {
        const Relation& relation = rules_.relations[effect.value];
        const std::span<const Node> terms = children(rules_, effect);
        for (int i = 0; i < effect.count; ++i) {
            const bool is_anchored = scope.anchored(terms[i].free) != 0;
            if (i == relation.plane_argument ? !is_anchored || terms[i].op != Op::variable : is_anchored) return false;
        }
        if (relation.plane_argument < 0) return false;
        const Cells anchors = sets_.within(guard, scope.care);
        const Offset offset = scope.variables[terms[relation.plane_argument].value].offset;
        const Cells cells = sets_.within(sets_.looking(anchors, -offset), program_.grid.reaching(-offset));
        each_address(effect, terms, scope, sets_.any(anchors),
                     [&](std::int64_t address, Wire when, std::span<const Bound>) {
                         change_plane(effect, address, sets_.both(cells, Sets::uniform(when)));
                     });
        return true;
    }

    /// Visits the addresses that an effect may name: a whole plane's, unless its cell is a constant.
    template <class Visit>
    void each_address(const Node& effect, std::span<const Node> terms, const Scope& scope, Wire guard, Visit visit) {
        const Relation& relation = rules_.relations[effect.value];
        Wire named = Circuit::zero;
        translator_.each_case(terms, scope, [&](std::span<const Bound> arguments, const Mask&, const Cells& when) {
            for (const auto& [address, there] :
                 translator_.addresses(relation, arguments, names_plane(relation, arguments))) {
                named = circuit_.bit_or(named, circuit_.bit_and(when[0], there));
                visit(address, circuit_.bit_and(when[0], there), arguments);
            }
        });
        // An argument outside its type names no address. Deleting such a fact does nothing, but any other change is a
        // rules error.
        if (effect.op != Op::delete_fact && !always_fit(relation, terms)) flag(circuit_.and_not(guard, named));
    }

    static bool names_plane(const Relation& relation, std::span<const Bound> arguments) {
        return relation.kind == Relation::Kind::predicate && relation.plane_argument >= 0 &&
               arguments[relation.plane_argument].kind != Bound::Kind::constant;
    }

    /// Whether the terms are sure to be within the types of the relation's arguments, so that they need no test.
    bool always_fit(const Relation& relation, std::span<const Node> terms) const {
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const bool is_name = terms[i].op == Op::variable || terms[i].op == Op::mover ||
                                 (terms[i].op == Op::next && rules_.nodes[terms[i].first].op == Op::mover);
            if (!is_name || terms[i].type != rules_.arguments[relation.arguments.first + static_cast<int>(i)].type)
                return false;
        }
        return true;
    }

    void give_turn(const Node& effect, const Scope& scope, Wire guard) {
        const Number player = translator_.number(rules_.nodes[effect.first], scope);
        flag(circuit_.and_not(guard, translator_.is_member(player, Rules::player_type)));
        assign(turn_, guard, player.wire);
    }

    void change_fact(const Node& effect, const Scope& scope, Wire guard) {
        const std::span<const Node> terms = children(rules_, effect);
        const Relation& relation = rules_.relations[effect.value];
        each_address(
            effect, terms, scope, guard, [&](std::int64_t address, Wire when, std::span<const Bound> arguments) {
                const Wire made = circuit_.bit_and(guard, when);
                if (names_plane(relation, arguments)) {
                    change_plane(
                        effect, address,
                        sets_.both(translator_.point(arguments[relation.plane_argument]), Sets::uniform(made)));
                } else {
                    Wire& word = changed(effect)[address / 64];
                    word = circuit_.bit_or(word, circuit_.mask(made, Word{1} << address % 64));
                }
            });
    }

    void change_number(const Node& effect, const Scope& scope, Wire guard) {
        const std::span<const Node> terms = children(rules_, effect);
        const Number value = translator_.number(terms.back(), scope);
        flag(circuit_.and_not(guard, value.defined));
        each_address(effect, terms.first(terms.size() - 1), scope, guard,
                     [&](std::int64_t address, Wire when, std::span<const Bound>) {
                         Writes& writes = numbers_[address];
                         writes.function = &rules_.relations[effect.value];
                         const Wire made = circuit_.bit_and(guard, when);
                         if (effect.op == Op::assign) {
                             flag(circuit_.and_not(made, translator_.is_member(value, writes.function->value_type)));
                             return assign(writes.assigned, made, value.wire);
                         }
                         writes.increased = circuit_.bit_or(writes.increased, made);
                         writes.increase = circuit_.add(writes.increase, circuit_.bit_and(made, value.wire));
                     });
    }

    /// Writes a number into its field of `word`. It is trouble if the increases take it out of its type, or if it is
    /// both increased and assigned.
    void store(std::int64_t address, const Writes& writes, Wire& word) {
        const Relation& function = *writes.function;
        Wire value = circuit_.add(translator_.read(function, address).wire, writes.increase);
        const Number unbounded{value, std::numeric_limits<std::int64_t>::min(),
                               std::numeric_limits<std::int64_t>::max()};
        flag(circuit_.and_not(writes.increased, translator_.is_member(unbounded, function.value_type)));
        flag(circuit_.bit_and(writes.increased, writes.assigned.made));
        const auto shift = static_cast<int>(address % 64);
        // Unless there is trouble the sum stays in its field, so an increase can be added to the whole word.
        if (writes.assigned.made == Circuit::zero) {
            word = circuit_.add(word, circuit_.shift(writes.increase, shift));
            return;
        }
        value = circuit_.select(writes.assigned.made, writes.assigned.value, value);
        const Word bits = all_bits >> (64 - function.width);
        const Wire field =
            circuit_.mask(circuit_.subtract(value, circuit_.number(rules_.types[function.value_type].low)), bits);
        word = circuit_.bit_or(circuit_.mask(word, ~(bits << shift)), circuit_.shift(field, shift));
    }

    /// Sends the move on to a step, and puts the step's arguments in the carried columns. A step whose arguments are
    /// outside their types has no binding, so it is not started. Asking for two different steps is trouble.
    void start_step(const Node& effect, const Scope& scope, Wire guard) {
        const Wire asked_twice =
            circuit_.bit_and(guard, std::exchange(step_asked_, circuit_.bit_or(step_asked_, guard)));
        Wires carried;
        for (int i = 0; i < effect.count; ++i) {
            const Node& term = rules_.nodes[effect.first + i];
            const Node& variable = parameters(rules_, rules_.actions[effect.value])[i];
            if (is_cell(rules_, variable)) {
                const Cells cell = translator_.point(term, scope);
                if (term.op != Op::variable) guard = circuit_.bit_and(guard, sets_.any(cell));
                carried.insert(carried.end(), cell.begin(), cell.begin() + program_.grid.words());
            } else {
                const Number value = translator_.number(term, scope);
                guard = circuit_.bit_and(guard, translator_.is_member(value, variable.type));
                carried.push_back(value.wire);
            }
        }
        const int stage = program_.stage_of(mover_, effect.value, effect.count);
        Wire is_same =
            circuit_.bit_and(circuit_.bit_and(guard, step_.made), circuit_.equal(step_.value, circuit_.number(stage)));
        Wire* column = added_.data() + program_.layout.carried;
        for (const Wire wire : carried) {
            is_same = circuit_.bit_and(is_same, circuit_.equal(*column, wire));
            *column = circuit_.bit_or(*column, circuit_.bit_and(guard, wire));
            ++column;
        }
        flag(circuit_.and_not(asked_twice, is_same));
        if (guard != Circuit::zero) steps_.insert(stage);
        assign(step_, guard, circuit_.number(stage));
    }

    Program& program_;
    const Rules& rules_;
    Translator& translator_;
    Circuit& circuit_;
    const Sets& sets_;
    Value mover_;
    Wires added_;  // by column; a carried column gets only this, and none of the parent's bits
    Wires deleted_;
    std::map<std::int64_t, Writes> numbers_;
    Assignment turn_;
    Assignment step_;
    std::set<int> steps_;
    Wire step_asked_ = Circuit::zero;
    Wire trouble_ = Circuit::zero;
};

}  // namespace

void translate_effect(Program& program, const Stage& stage, Play& play) {
    const Rules& rules = program.rules;
    const Action& action = rules.actions[play.action];
    const std::span<const Node> variables = parameters(rules, action);
    // The chosen arguments are inputs that follow the columns: a plane for a cell, and one word for anything else. So
    // one circuit serves all the families of the action.
    Circuit& circuit = play.effect = program.over_columns();
    for (const Node& variable : variables.subspan(stage.given)) {
        if (!is_cell(rules, variable)) circuit.input();
        for (int i = 0; is_cell(rules, variable) && i < program.grid.words(); ++i)
            circuit.input(program.grid.cells()[i]);
    }

    const std::span<const Wire> inputs = circuit.inputs();
    Translator translator(rules, program.grid, circuit, circuit.inputs(), stage.mover, program.timeless_sets);
    Scope scope(action.slots);
    bind_to_wires(translator, variables.first(stage.given), inputs.subspan(program.layout.carried), scope);
    bind_to_wires(translator, variables.subspan(stage.given), inputs.subspan(program.layout.width), scope);

    const Credit credit(circuit, {Author::Kind::effect, play.action});
    EffectTranslator effect(program, translator, stage.mover);
    effect.collect(rules.nodes[action.effect], scope, Sets::uniform(Circuit::ones));
    // At the start of a move the turn passes to the next player. A step keeps what the earlier parts of its move left
    // in column 0.
    circuit.outputs = effect.child(stage.step >= 0 ? inputs[0] : circuit.number(rules.turn_after(action, stage.mover)));
    if (rules.has_chance && stage.step < 0)
        circuit.outputs[program.layout.weight] =
            action.is_chance ? translator.number(rules.nodes[action.weight], scope).wire : Circuit::zero;
    play.steps = effect.steps();
    const Wire is_legal =
        translator.all_hold(split_precondition(translator.constants, rules, stage, action).deferred, scope)[0];
    Wire& trouble = circuit.outputs[program.layout.trouble];
    trouble = circuit.bit_and(trouble, is_legal);
    circuit.outputs[program.layout.destination] = circuit.select(is_legal, circuit.outputs[program.layout.destination],
                                                                 circuit.constant(Destinations::discarded));
    if (const Wire destination = circuit.outputs[program.layout.destination]; circuit.is_constant(destination))
        play.fixed_destination = static_cast<int>(circuit[destination].immediate);
}

}  // namespace precept::detail::bitboard
