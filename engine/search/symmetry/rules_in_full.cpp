#include <precept/engine/search/symmetry/binder.hpp>
#include <precept/engine/search/symmetry/board_map.hpp>
#include <precept/engine/search/symmetry/rules_in_full.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// Bounds the stack: a recursive fact is followed depth first, through every cell of the board.
constexpr int deepest_definition = 800;

class RuleWriter {
public:
    using Id = Formulas::Id;
    using Ids = std::vector<Id>;
    using Values = std::vector<Value>;

    RuleWriter(const Rules& rules, Formulas& formulas)
        : rules_(rules), formulas_(formulas), evaluator_(rules, nullptr, 0), reads_position_(rules.nodes.size, -1) {}

    RulesInFull write() {
        Ids by_mover;
        for (evaluator_.mover = 0; evaluator_.mover < rules_.players; ++evaluator_.mover) {
            Ids moves;
            for (int action = 0; action < rules_.actions.size; ++action)
                if (!rules_.actions[action].is_step) add_moves(action, {}, moves);
            by_mover.push_back(list({formulas_.bag(Op::can, moves), invariants(), merits(), end_rules(), leaves()}));
            while (!steps_.empty()) define_step();
        }
        return {list(by_mover), std::move(definitions_)};
    }

private:
    using Frame = Binder::Frame;

    const Node& child(const Node& node, int n) const { return children(rules_, node)[n]; }
    Sort sort_of(const Node& term) const { return term.type < 0 ? Sort::number : rules_.types[term.type].sort; }
    Id list(Ids parts) { return formulas_.tuple(Op::parts, 0, std::move(parts)); }
    static Id truth(bool holds) { return holds ? Formulas::yes : Formulas::no; }
    Id condition(int node, Frame& frame) { return node < 0 ? Formulas::yes : condition(rules_.nodes[node], frame); }

    /// Whether a node depends on the position. One that does not is evaluated at once, and written as its value.
    bool reads_position(const Node& node) {
        signed char& known = reads_position_[&node - rules_.nodes.begin()];
        if (known >= 0) return known != 0;
        bool reads = has_trait(node.op, Operation::of_relation)
                         ? !rules_.relations[node.value].timeless
                         : has_trait(node.op, Operation::of_play) && node.op != Op::mover;
        for (int i = 0; i < node.count; ++i) reads = reads || reads_position(child(node, i));
        known = reads ? 1 : 0;
        return reads;
    }

    Id invariants() {
        Frame frame = {};
        Ids conditions;
        for (const Clause& clause : rules_.clauses)
            if (clause.kind == Clause::Kind::invariant) conditions.push_back(condition(clause.condition, frame));
        return formulas_.all(conditions);
    }

    Id merits() {
        Frame frame = {};
        Ids terms;
        for (const Clause& clause : rules_.clauses)
            if (clause.kind == Clause::Kind::best) terms.push_back(term(rules_.nodes[clause.result], frame));
        return list(terms);
    }

    /// Each action's `:leaves`, for when it is the present mover who is to reply.
    Id leaves() {
        Frame frame = {};
        Ids conditions;
        for (const Action& action : rules_.actions) conditions.push_back(condition(action.leaves, frame));
        return list(conditions);
    }

    /// Conditions and results in turn. Their order matters, except among neighbours with one result.
    Id end_rules() {
        Frame frame = {};
        Ids rules;
        for (const Clause& clause : rules_.clauses) {
            if (clause.kind != Clause::Kind::end) continue;
            const Id when = condition(clause.condition, frame);
            const Id then = result(rules_.nodes[clause.result], frame);
            if (!rules.empty() && rules.back() == then)
                rules.end()[-2] = formulas_.any({rules.end()[-2], when});
            else
                rules.insert(rules.end(), {when, then});
        }
        return list(rules);
    }

    Id result(const Node& node, Frame& frame) {
        switch (ResultOp(node.op)) {
            case ResultOp::wins:
            case ResultOp::loses:
            case ResultOp::draw:
                return formulas_.tuple(node.op, 0, terms(node, frame));
            case ResultOp::highest:
            case ResultOp::pays:
                break;
        }
        Ids scores;
        each_binding({node.first, 1}, nullptr, true, frame, [&] { scores.push_back(term(child(node, 1), frame)); });
        return formulas_.tuple(node.op, 0, scores);
    }

    /// A precondition and an effect for each binding of an action that starts with `given`.
    void add_moves(int index, const Values& given, Ids& moves) {
        const Action& action = rules_.actions[index];
        const auto count = static_cast<int>(given.size());
        Frame frame = {};
        std::copy(given.begin(), given.end(), frame.begin());
        for (int i = 0; i < count; ++i)
            if (rules_.place(parameters(rules_, action)[i].type, given[i]) < 0) return;
        const Node* precondition = action.precondition < 0 ? nullptr : &rules_.nodes[action.precondition];
        each_binding(
            {action.parameters.first + count, action.parameters.count - count}, precondition, true, frame, [&] {
                const Id when = condition(action.precondition, frame);
                if (when == Formulas::no) return;
                Ids changes;
                if (action.effect >= 0) add_changes(rules_.nodes[action.effect], Formulas::yes, frame, changes);
                // A symmetry may take a move of one action to a move of another, unless either is sifted or is
                // chance's.
                const int sifted = action.leaves >= 0 || action.merges_routes || action.is_chance ? index + 1 : 0;
                Ids parts = {when, formulas_.bag(Op::effects, changes)};
                if (action.is_chance) parts.push_back(term(rules_.nodes[action.weight], frame));
                moves.push_back(formulas_.tuple(Op::parts, sifted, std::move(parts)));
            });
    }

    void add_changes(const Node& node, Id guard, Frame& frame, Ids& changes) {
        if (guard == Formulas::no) return;
        const auto add = [&](Id change) {
            changes.push_back(guard == Formulas::yes ? change : formulas_.tuple(Op::when, 0, {guard, change}));
        };
        switch (EffectOp(node.op)) {
            case EffectOp::effects:
                for (int i = 0; i < node.count; ++i) add_changes(child(node, i), guard, frame, changes);
                return;
            case EffectOp::when:
                return add_changes(child(node, 1), formulas_.all({guard, condition(child(node, 0), frame)}), frame,
                                   changes);
            case EffectOp::for_each: {
                const Node& body = child(node, node.value);
                return each_binding({node.first, node.value}, body.op == Op::when ? &child(body, 0) : nullptr, true,
                                    frame, [&] { add_changes(body, guard, frame, changes); });
            }
            case EffectOp::then:
                return add(call(node, frame));
            case EffectOp::progress:
                return;  // only match rules read it
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
            case EffectOp::assign:
            case EffectOp::increase:
            case EffectOp::turn:
                return add(formulas_.tuple(node.op, node.value, terms(node, frame)));
        }
        misplaced(node.op);
    }

    /// A step's arguments, and last the mover, on whom its meaning depends as well.
    Id call(const Node& node, Frame& frame) {
        Ids parts = terms(node, frame);
        if (!values_of(parts)) return rigid(node, parts);
        parts.push_back(formulas_.constant(Sort::object, evaluator_.mover));
        const Id call = formulas_.tuple(Op::then, node.value, parts);
        if (definitions_.emplace(call, call).second) steps_.push_back(call);
        return call;
    }

    void define_step() {
        const Id call = steps_.back();
        steps_.pop_back();
        Values given = *values_of(formulas_[call].parts);
        given.pop_back();
        Ids moves;
        add_moves(formulas_[call].value, given, moves);
        definitions_[call] = formulas_.bag(Op::can, moves);
    }

    Id condition(const Node& node, Frame& frame) {
        formulas_.step();
        if (!reads_position(node)) return truth(evaluator_.holds(node, frame.data()));
        switch (ConditionOp(node.op)) {
            case ConditionOp::conjunction:
            case ConditionOp::disjunction:
                return junction(node, frame);
            case ConditionOp::negation:
                return formulas_.negation(condition(child(node, 0), frame));
            case ConditionOp::exists:
                return nested_ > 0 ? formulas_.any(instances(node, true, frame))
                                   : undirected(formulas_.any(instances(node, true, frame)), definitions_, formulas_);
            case ConditionOp::forall:
                return formulas_.all(instances(node, false, frame));
            case ConditionOp::stuck:
                return formulas_.tuple(Op::stuck, 0, {});
            case ConditionOp::equal:
                return formulas_.bag(node.op, terms(node, frame));
            case ConditionOp::less:
            case ConditionOp::less_equal:
                return numeric(node, frame);
            case ConditionOp::fact:
            case ConditionOp::derived:
            case ConditionOp::can:
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                return atom(node, terms(node, frame));
        }
        misplaced(node.op);
    }

    /// The parts that can be evaluated go first, since one of them may settle it.
    Id junction(const Node& node, Frame& frame) {
        const bool is_all = node.op == Op::conjunction;
        Ids parts;
        for (const bool reads : {false, true}) {
            for (int i = 0; i < node.count; ++i) {
                if (reads_position(child(node, i)) != reads) continue;
                parts.push_back(condition(child(node, i), frame));
                if (parts.back() == truth(!is_all)) return parts.back();
            }
        }
        return is_all ? formulas_.all(parts) : formulas_.any(parts);
    }

    /// A quantifier's condition for each binding that might make it come out as `wanted`.
    Ids instances(const Node& node, bool wanted, Frame& frame) {
        const Node& body = child(node, node.value);
        Ids parts;
        each_binding({node.first, node.value}, &body, wanted, frame, [&] {
            if (const Id part = condition(body, frame); part != truth(!wanted)) parts.push_back(part);
        });
        return parts;
    }

    /// A fact, a derived fact, a fact of the board, or `can`.
    Id atom(const Node& node, Ids arguments) {
        const bool is_stored = node.op == Op::fact && !rules_.relations[node.value].timeless;
        const auto values = values_of(arguments);
        if (!values) return is_stored ? formulas_.tuple(node.op, node.value, arguments) : by_cases(node, arguments);
        if (std::count(values->begin(), values->end(), no_value) > 0) return Formulas::no;
        if (node.op == Op::can) return can(node.value, *values, arguments);
        if (node.op != Op::fact && node.op != Op::derived)
            return truth(plain::geometry_holds(rules_, node.op, values->data()));

        const Relation& relation = rules_.relations[node.value];
        const std::int64_t address = rules_.address(relation, values->data());
        if (address < 0) return Formulas::no;
        if (node.op == Op::fact && !is_stored)
            return truth((rules_.timeless.data[address / 64] >> address % 64 & 1) != 0);
        const Id fact = formulas_.tuple(node.op, node.value, std::move(arguments));
        return is_stored ? fact : derived(fact, relation, *values);
    }

    /// Tries each value of the first argument that depends on the position.
    Id by_cases(const Node& node, Ids arguments) {
        int n = 0;
        while (formulas_.value_of(arguments[n])) ++n;
        const Id varying = arguments[n];
        const int type = node.op == Op::derived
                             ? rules_.arguments[rules_.relations[node.value].arguments.first + n].type
                             : child(node, n).type;
        if (type <= Rules::number_type) return rigid(node, arguments);
        Ids cases;
        for (int member = 0; member < rules_.types[type].size; ++member) {
            arguments[n] = formulas_.constant(rules_.types[type].sort, rules_.member(type, member));
            cases.push_back(formulas_.all({formulas_.bag(Op::equal, {varying, arguments[n]}), atom(node, arguments)}));
        }
        return formulas_.any(cases);
    }

    Id can(int action, const Values& given, Ids key) {
        key.push_back(formulas_.constant(Sort::object, evaluator_.mover));
        const Id question = formulas_.tuple(Op::can, action, std::move(key));
        if (const auto known = meanings_.find(question); known != meanings_.end()) return known->second;
        Ids moves;
        add_moves(action, given, moves);
        return meanings_[question] = formulas_.bag(Op::can, moves);
    }

    /// Written out in place, unless its definition leads round a loop.
    Id derived(Id fact, const Relation& relation, const Values& arguments) {
        if (const auto [known, is_new] = meanings_.emplace(fact, fact); !is_new) return known->second;
        Frame frame = {};
        std::copy(arguments.begin(), arguments.end(), frame.begin());
        if (++depth_ > deepest_definition) throw TooLargeToGround{};
        nested_ += relation.cycle >= 0 ? 1 : 0;
        const Id body = condition(relation.body, frame);
        nested_ -= relation.cycle >= 0 ? 1 : 0;
        --depth_;
        if (relation.cycle < 0) return meanings_[fact] = body;
        definitions_[fact] = body;
        return meanings_[fact] = formulas_.mentions_derived(body) ? fact : body;
    }

    Id term(const Node& node, Frame& frame) {
        if (!reads_position(node)) return formulas_.constant(sort_of(node), evaluator_.value(node, frame.data()));
        switch (TermOp(node.op)) {
            case TermOp::function:
                if (rules_.relations[node.value].timeless) return numeric(node, frame);
                return formulas_.tuple(node.op, node.value, terms(node, frame));
            case TermOp::choice: {
                const Id holds = condition(child(node, 0), frame);
                if (holds == Formulas::yes || holds == Formulas::no)
                    return term(child(node, holds == Formulas::yes ? 1 : 2), frame);
                return formulas_.tuple(node.op, 0, {holds, term(child(node, 1), frame), term(child(node, 2), frame)});
            }
            case TermOp::count:
                return formulas_.bag(node.op, instances(node, true, frame));
            case TermOp::sum: {
                Ids parts;
                each_binding({node.first, node.value}, &child(node, node.value), true, frame, [&] {
                    if (const Id when = condition(child(node, node.value), frame); when != Formulas::no)
                        parts.push_back(list({when, term(child(node, node.value + 1), frame)}));
                });
                return formulas_.bag(node.op, parts);
            }
            case TermOp::next:
            case TermOp::add:
            case TermOp::subtract:
            case TermOp::multiply:
            case TermOp::divide:
            case TermOp::minimum:
            case TermOp::maximum:
            case TermOp::modulo:
            case TermOp::cell:
            case TermOp::file:
            case TermOp::rank:
            case TermOp::index:
                return numeric(node, frame);
            case TermOp::constant:
            case TermOp::variable:
            case TermOp::mover:
            case TermOp::repeats:
            case TermOp::quiet_plies:
                break;  // these read no position, or belong to match rules
        }
        misplaced(node.op);
    }

    /// An operation that a symmetry leaves alone, as long as no cell or direction goes in or comes out.
    Id numeric(const Node& node, Frame& frame) {
        Ids parts = terms(node, frame);
        bool spatial = is_term(node.op) && is_spatial(sort_of(node));
        for (int i = 0; i < node.count; ++i) spatial = spatial || is_spatial(sort_of(child(node, i)));
        if (spatial) return rigid(node, parts);
        if (node.op == Op::add || node.op == Op::multiply || node.op == Op::minimum || node.op == Op::maximum)
            return formulas_.bag(node.op, parts);
        return formulas_.tuple(node.op, node.value, parts);
    }

    Id rigid(const Node& node, Ids parts) {
        return formulas_.make({Formulas::Kind::rigid, static_cast<int>(node.op), node.value, std::move(parts)});
    }

    Ids terms(const Node& node, Frame& frame) {
        Ids parts(node.count);
        for (int i = 0; i < node.count; ++i) parts[i] = term(child(node, i), frame);
        return parts;
    }

    std::optional<Values> values_of(const Ids& terms) const {
        Values values;
        for (const Id term : terms) {
            if (!formulas_.value_of(term)) return std::nullopt;
            values.push_back(*formulas_.value_of(term));
        }
        return values;
    }

    void each_binding(Range variables, const Node* test, bool wanted, Frame& frame,
                      const std::function<void()>& visit) {
        binder_.each_binding({variables, test, wanted, frame, visit});
    }

    const Rules& rules_;
    Formulas& formulas_;
    plain::Evaluator evaluator_;
    Binder binder_{rules_, formulas_, [this](const Node& node, Frame& frame) { return condition(node, frame); }};
    std::vector<signed char> reads_position_;  // by node; -1 until known
    std::unordered_map<Id, Id> meanings_;      // of derived facts and `can`; itself while it is being written
    Definitions definitions_;
    Ids steps_;       // calls that are still to be defined
    int depth_ = 0;   // definitions open
    int nested_ = 0;  // those of them that are recursive
};

}  // namespace

RulesInFull write_out_rules(const Rules& rules, Formulas& formulas) { return RuleWriter(rules, formulas).write(); }

}  // namespace precept::detail
