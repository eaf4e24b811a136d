#include <precept/engine/planner/ground/instantiate.hpp>
#include <precept/engine/planner/ground/metric.hpp>
#include <precept/engine/planner/ground/query.hpp>
#include <precept/engine/planner/ground/reach.hpp>

#include <unordered_map>

namespace precept::detail::planning {
namespace {

/// A dearer operator keeps its cost as an update, so that sums of the others cannot overflow.
constexpr Cost dearest_plain_cost = Cost{1} << 36;

/// Writes out each reached action and derived fact with its arguments filled in. A fact or number that is static, or a
/// fact that was never reached, is replaced by its value on the way.
class Instantiator final : public TaskWriter {
public:
    Instantiator(const Rules& of, Account& account)
        : TaskWriter(of, account),
          facts_(account.budget()),
          fluents_(account.budget()),
          values_(account.budget()),
          is_tally_(tallies(of)) {}

    const Node* goal_condition() const override { return &rules.nodes[rules.clauses[0].condition]; }

    void write() override {
        find_facts();
        const int reached = atoms.size();
        if (rules.metric >= 0) split_metric();
        for (int atom = 0; atom < reached; ++atom) {
            const std::span<const int> tuple = atoms[atom];
            const int head = tuple[0];
            const int action = head - rules.relations.size;
            if (action < 0 && rules.relations[head].kind != Relation::Kind::derived) continue;
            std::copy(tuple.begin() + 1, tuple.end(), frame.begin());
            if (action >= 0)
                write_action(atom, rules.actions[action]);
            else
                add_axioms(facts_[atom], alternatives(goal_of(rules.nodes[rules.relations[head].body])));
        }
        task.unsolvable = !conjoin(goal_of(*goal_condition()), task.goal) ||
                          !conjoin_has_value(task.closing_cost, task.goal) || !settle(task.goal);
    }

private:
    /// A function with all its arguments.
    struct Fluent {
        Rational initial = Rational::none();
        int quantity = -1;  // once it needs one
    };

    void find_facts() {
        for (const Node& entry : children(rules, rules.nodes[rules.init])) {
            tuple_of(rules, entry, nullptr, tuple_);
            if (entry.op == Op::add_fact)
                atoms.add(tuple_);
            else if (fluents_.insert(tuple_).second)
                values_.push_back({number_in(rules, children(rules, entry).back())});
        }
        const int initial_atoms = atoms.size();
        reach(rules, atoms, account_);
        facts_.assign(atoms.size(), -1);
        for (int atom = 0; atom < atoms.size(); ++atom) {
            if (atoms[atom][0] >= rules.relations.size) continue;
            const Relation& relation = rules.relations[atoms[atom][0]];
            const bool derived = relation.kind == Relation::Kind::derived;
            if (derived || !relation.timeless) facts_[atom] = add_fact({atom, derived, atom < initial_atoms});
        }
    }

    /// What is linear in stored numbers is paid for step by step, as they change. The rest is read at the goal.
    void split_metric() {
        const Linear metric = sum_of(rules.nodes[rules.metric]).scaled(rules.maximises ? -1 : 1);
        (metric.constant.has_value() ? task.initial_cost : task.closing_cost.constant) = metric.constant;
        for (const auto& [quantity, factor] : metric.summands) {
            const Rational& initial = task.quantities[quantity].initial;
            (initial.has_value() ? weights_ : task.closing_cost).summands.push_back({quantity, factor});
            if (initial.has_value()) task.initial_cost = task.initial_cost + factor * initial;
        }
    }

    void write_action(int atom, const Action& action) {
        precondition_.clear();
        if (!conjoin(goal_of(rules.nodes[action.precondition]), precondition_) || !settle(precondition_)) return;
        Operator op{atom, 0, precondition_, std::vector<Effect>(1)};
        price_ = rules.metric < 0 ? 1 : 0;
        if (!add_effect(rules.nodes[action.effect], 0, op)) return;
        if (const auto cost = price_.whole(); cost && *cost >= 0 && *cost <= dearest_plain_cost)
            op.cost = *cost;
        else
            op.effects[0].updates.push_back({plan_cost, {price_}});
        add_operator(std::move(op), false);
    }

    /// Adds to the operator's effect `target`. Returns false if the operator can never be applied.
    bool add_effect(const Node& node, int target, Operator& op) {
        const std::span<const Node> parts = children(rules, node);
        switch (EffectOp(node.op)) {
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
                if (const int atom = atom_of(node); atom >= 0)
                    op.effects[target].results.push_back((node.op == Op::add_fact ? positive : negative)(facts_[atom]));
                return true;
            case EffectOp::effects:
                return std::ranges::all_of(parts, [&](const Node& part) { return add_effect(part, target, op); });
            case EffectOp::for_each:
                return for_each_instance(node, [&] { return add_effect(parts.back(), target, op); });
            case EffectOp::when:
                return add_conditional_effect(parts[0], parts[1], target, op);
            case EffectOp::assign:
            case EffectOp::increase:
                add_update(node, op.effects[target]);
                return true;
            case EffectOp::turn:
            case EffectOp::then:
            case EffectOp::progress:
                break;  // the checker keeps these out of tasks
        }
        misplaced(node.op);
    }

    bool add_conditional_effect(const Node& guard, const Node& body, int target, Operator& op) {
        const int earlier_doubts = doubts_;
        GroundLiterals condition = op.effects[target].condition;
        const bool may_hold = conjoin(goal_of(guard), condition) && settle(condition);
        if (doubts_ > earlier_doubts) {  // a guard that is neither true nor false makes the step impossible
            Ways decided = failures_of(op.effects[target].condition);
            for (GroundLiterals& way : alternatives(goal_of(guard, false))) decided.push_back(std::move(way));
            if (may_hold) decided.push_back(condition);
            if (!conjoin_one_of(std::move(decided), op.precondition)) return false;
        }
        if (!may_hold) return true;
        op.effects.push_back({std::move(condition)});
        return add_effect(body, count_of(op.effects) - 1, op);
    }

    void add_update(const Node& node, Effect& effect) {
        const int quantity = quantity_of(node);
        const Update update = {quantity, sum_of(children(rules, node).back()), node.op == Op::assign};
        if (const Rational weight = weights_.factor_of(quantity); weight.sign() != 0) {
            const Linear price = (update.assigns ? update.amount - Linear::of(quantity) : update.amount).scaled(weight);
            if (price.is_constant() && effect.condition.empty())
                price_ = price_ + price.constant;
            else
                effect.updates.push_back({plan_cost, price});
            if (is_tally_[node.value]) return;
        }
        effect.updates.push_back(update);
    }

    int atom_of(const Node& node) {
        account_.work(8);
        tuple_of(rules, node, frame.data(), tuple_);
        return atoms.find(tuple_);
    }

    Fluent& fluent_of(const Node& node) {
        account_.work(8);
        tuple_of(rules, node, frame.data(), tuple_);
        const auto [number, fresh] = fluents_.insert(tuple_);
        return fresh ? values_.emplace_back() : values_[number];
    }

    int quantity_of(const Node& node) {
        Fluent& fluent = fluent_of(node);
        if (fluent.quantity < 0)
            fluent.quantity = add_quantity({.atom = atoms.find_or_add(tuple_), .initial = fluent.initial});
        return fluent.quantity;
    }

    Linear sum_of(const Node& term) {
        if (term.op == Op::constant) return {number_in(rules, term)};
        if (term.op == Op::function)
            return rules.relations[term.value].timeless ? Linear{fluent_of(term).initial}
                                                        : Linear::of(quantity_of(term));
        const std::span<const Node> operands = children(rules, term);
        Linear result = sum_of(operands[0]);
        for (const Node& operand : operands.subspan(1)) result = calculate(term.op, std::move(result), sum_of(operand));
        return result;
    }

    Linear calculate(Op op, Linear left, Linear right) {
        if (op == Op::add || op == Op::subtract) return left.add(right, op == Op::add ? 1 : -1);
        if (right.is_constant()) return left.scaled(op == Op::multiply ? right.constant : 1 / right.constant);
        if (left.is_constant() && op == Op::multiply) return right.scaled(left.constant);
        return Linear::of(add_quantity({.kind = op == Op::multiply ? Quantity::Kind::product : Quantity::Kind::quotient,
                                        .left = std::move(left),
                                        .right = std::move(right)}));
    }

    Value object_of(const Node& term) const { return term.op == Op::variable ? frame[term.value] : term.value; }

    bool conjoin_atom(Goal goal, GroundLiterals& into) override {
        const Node& node = *goal.node;
        const std::span<const Node> sides = children(rules, node);
        if (!is_comparison(node.op)) {
            const int atom = atom_of(node);
            if (atom < 0 || facts_[atom] < 0) return (atom >= 0) == goal.wanted;
            into.push_back((goal.wanted ? positive : negative)(facts_[atom]));
            return true;
        }
        if (sides[0].type != Rules::number_type) return (object_of(sides[0]) == object_of(sides[1])) == goal.wanted;
        const Linear left = sum_of(sides[0]);
        const Linear right = sum_of(sides[1]);
        if (may_lack_value(left) || may_lack_value(right)) ++doubts_;
        return conjoin_comparison(node.op, goal.wanted, left, right, into);
    }

    bool may_lack_value(const Linear& sum) const {
        return !sum.constant.has_value() || std::ranges::any_of(sum.summands, [&](const Linear::Summand& summand) {
            return task.quantities[summand.quantity].range.may_lack_value;
        });
    }

    bool for_each_instance(const Node& quantifier, const std::function<bool()>& visit) override {
        const JoinQuery& query = instances_that_matter(quantifier);
        for (const int slot : query.outputs) frame[slot] = unbound;
        bool going = true;
        Join(rules, atoms, account_).run(query, frame.data(), [&] { return going = visit(); });
        return going;
    }

    /// Those that might satisfy an `exists`, break a `forall`, or set off an effect.
    const JoinQuery& instances_that_matter(const Node& quantifier) {
        const auto [entry, fresh] = queries_.try_emplace(&quantifier);
        JoinQuery& query = entry->second;
        if (!fresh) return query;
        const std::span<const Node> parts = children(rules, quantifier);
        const QueryBuilder builder(rules, max_variables);
        query.types = builder.types();
        for (const Node& variable : parts.first(quantifier.value)) {
            query.types[variable.value] = variable.type;
            query.outputs.push_back(variable.value);
        }
        const Node* body = &parts.back();
        while (body->op == Op::effects && body->count == 1) body = &rules.nodes[body->first];
        if (body->op == Op::when) body = &rules.nodes[body->first];
        if (body->op == Op::delete_fact) query.requirements.present.push_back(builder.pattern(*body));
        builder.require({rules.nodes.data, *body, quantifier.op != Op::forall}, query.requirements);
        return query;
    }

    Metered<Fact> facts_;  // by atom; -1 for actions and static facts
    ListSet fluents_;
    Metered<Fluent> values_;  // by fluent
    std::vector<bool> is_tally_;
    Linear weights_;  // the part of the metric that is paid for step by step
    int doubts_ = 0;  // how many comparisons so far may lack a value
    std::unordered_map<const Node*, JoinQuery> queries_;
    Tuple tuple_;
    GroundLiterals precondition_;
    Rational price_;  // of the action being written
};

}  // namespace

std::unique_ptr<TaskWriter> task_writer(const Rules& rules, Account& account) {
    return std::make_unique<Instantiator>(rules, account);
}

}  // namespace precept::detail::planning
