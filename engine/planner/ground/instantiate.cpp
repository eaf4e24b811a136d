#include <precept/engine/planner/ground/comparing.hpp>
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
          is_tally_(tallies(of)),
          comparing_(of),
          doubtful_(account.budget()) {}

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
        task.unsolvable = !require(*goal_condition(), task.goal) || !conjoin_has_value(task.closing_cost, task.goal) ||
                          !settle(task.goal);
        write_doubts_of_derived_facts();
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
        if (!require(rules.nodes[action.precondition], precondition_) ||
            !conjoin_none_of(doubts(rules.nodes[action.effect]), precondition_) || !settle(precondition_))
            return;
        Operator op{atom, 0, precondition_, std::vector<Effect>(1)};
        price_ = rules.metric < 0 ? 1 : 0;
        add_effect(rules.nodes[action.effect], 0, op);
        if (const auto cost = price_.whole(); cost && *cost >= 0 && *cost <= dearest_plain_cost)
            op.cost = *cost;
        else
            op.effects[0].updates.push_back({plan_cost, {price_}});
        add_operator(std::move(op), false);
    }

    /// Adds to the operator's effect `target`.
    void add_effect(const Node& node, int target, Operator& op) {
        const std::span<const Node> parts = children(rules, node);
        switch (EffectOp(node.op)) {
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
                if (const int atom = atom_of(node); atom >= 0)
                    op.effects[target].results.push_back((node.op == Op::add_fact ? positive : negative)(facts_[atom]));
                return;
            case EffectOp::effects:
                for (const Node& part : parts) add_effect(part, target, op);
                return;
            case EffectOp::for_each:
                for_each_instance(node, [&] {
                    add_effect(parts.back(), target, op);
                    return true;
                });
                return;
            case EffectOp::when:
                return add_conditional_effect(parts[0], parts[1], target, op);
            case EffectOp::assign:
            case EffectOp::increase:
                return add_update(node, op.effects[target]);
            case EffectOp::turn:
            case EffectOp::then:
            case EffectOp::progress:
                break;  // the checker keeps these out of tasks
        }
        misplaced(node.op);
    }

    void add_conditional_effect(const Node& guard, const Node& body, int target, Operator& op) {
        GroundLiterals condition = op.effects[target].condition;
        if (!conjoin(goal_of(guard), condition) || !settle(condition)) return;
        op.effects.push_back({std::move(condition)});
        add_effect(body, count_of(op.effects) - 1, op);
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
        return conjoin_comparison(node.op, goal.wanted, left, sum_of(sides[1]), into);
    }

    /// Adds what it takes for a precondition or the goal to hold, and not to be undecided.
    bool require(const Node& condition, GroundLiterals& into) {
        return conjoin(goal_of(condition), into) && conjoin_decided(goal_of(condition), into);
    }

    /// For a goal that is met. A comparison that it cannot do without has a value already.
    bool conjoin_decided(Goal goal, GroundLiterals& into) {
        if (!comparing_.is_in(*goal.node) || is_comparison(goal.node->op)) return true;
        if (!goal.needs_all()) return conjoin_none_of(doubts(*goal.node), into);
        return for_each_part(goal, [&](Goal part) { return conjoin_decided(part, into); });
    }

    /// The ways for a condition, or one within an effect, to be undecided.
    Ways doubts(const Node& node) {
        if (!comparing_.is_in(node)) return {};
        const std::span<const Node> parts = children(rules, node);
        if (node.op == Op::derived) return doubts_of_derived_fact(node);
        if (is_comparison(node.op)) {
            GroundLiterals needed;
            const bool may_have_values = conjoin_values(parts[0], needed) && conjoin_values(parts[1], needed);
            return may_have_values && settle(needed) ? failures_of(needed) : Ways{{}};
        }
        Ways ways;
        const auto add_doubts_of = [&](const Node& part) {
            for (GroundLiterals& way : doubts(part)) ways.push_back(std::move(way));
            return true;
        };
        if (binds(node.op)) {
            join(instances_that_compare(node), [&] { return add_doubts_of(parts.back()); });
            return ways;
        }
        // From the right, so that `ways` has the doubts of the later parts. They count only if reading goes on.
        for (const Node* part = parts.data() + parts.size(); part-- != parts.data();) {
            if (!ways.empty() && node.op != Op::effects) {
                GroundLiterals way;
                const bool may_go_on = conjoin(goal_of(*part, node.op != Op::disjunction), way) &&
                                       conjoin_one_of(std::move(ways), way) && settle(way);
                ways = may_go_on ? Ways{std::move(way)} : Ways();
            }
            add_doubts_of(*part);
        }
        return ways;
    }

    /// Adds what it takes for a term to have a value.
    bool conjoin_values(const Node& term, GroundLiterals& into) {
        if (term.op == Op::constant || term.op == Op::function) return conjoin_has_value(sum_of(term), into);
        const std::span<const Node> operands = children(rules, term);
        if (!std::ranges::all_of(operands, [&](const Node& operand) { return conjoin_values(operand, into); }))
            return false;
        return term.op != Op::divide || conjoin_comparison(Op::equal, false, sum_of(operands[1]), {}, into);
    }

    /// A further derived fact says that this one is undecided. Its axioms are written last, since they may recur.
    Ways doubts_of_derived_fact(const Node& fact) {
        account_.work(8);
        tuple_of(rules, fact, frame.data(), tuple_);
        const Argument* const arguments = rules.arguments.data + rules.relations[fact.value].arguments.first;
        for (int i = 0; i < fact.count; ++i)
            if (rules.place(arguments[i].type, tuple_[i + 1]) < 0) return {};
        const auto [number, fresh] = doubtful_.insert(tuple_);
        if (fresh) doubt_facts_.push_back(add_fact({.derived = true}));
        return {{positive(doubt_facts_[number])}};
    }

    void write_doubts_of_derived_facts() {
        for (int number = 0; number < count_of(doubt_facts_); ++number) {
            const std::span<const int> tuple = doubtful_[number];
            std::copy(tuple.begin() + 1, tuple.end(), frame.begin());
            Ways ways = doubts(rules.nodes[rules.relations[tuple[0]].body]);
            add_axioms(doubt_facts_[number], std::move(ways));
        }
    }

    bool for_each_instance(const Node& quantifier, const std::function<bool()>& visit) override {
        return join(instances_that_matter(quantifier), visit);
    }

    bool join(const JoinQuery& query, const std::function<bool()>& visit) {
        for (const int slot : query.outputs) frame[slot] = unbound;
        bool going = true;
        Join(rules, atoms, account_).run(query, frame.data(), [&] { return going = visit(); });
        return going;
    }

    JoinQuery all_instances(const Node& quantifier) const {
        JoinQuery query = {{}, std::vector<int>(max_variables, Rules::object_type), {}};
        for (const Node& variable : children(rules, quantifier).first(quantifier.value)) {
            query.types[variable.value] = variable.type;
            query.outputs.push_back(variable.value);
        }
        return query;
    }

    const JoinQuery& instances_that_compare(const Node& quantifier) {
        const auto [entry, fresh] = comparing_queries_.try_emplace(&quantifier);
        if (!fresh) return entry->second;
        JoinQuery& query = entry->second = all_instances(quantifier);
        const QueryBuilder builder(rules, max_variables);
        for (const Goal gate : comparing_.gates(quantifier)) builder.require(gate, query.requirements);
        return query;
    }

    /// Those that might satisfy an `exists`, break a `forall`, or set off an effect.
    const JoinQuery& instances_that_matter(const Node& quantifier) {
        const auto [entry, fresh] = queries_.try_emplace(&quantifier);
        if (!fresh) return entry->second;
        JoinQuery& query = entry->second = all_instances(quantifier);
        const QueryBuilder builder(rules, max_variables);
        const Node* body = &children(rules, quantifier).back();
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
    Comparing comparing_;
    ListSet doubtful_;   // the derived facts that may be undecided
    Facts doubt_facts_;  // for each of those
    std::unordered_map<const Node*, JoinQuery> queries_;
    std::unordered_map<const Node*, JoinQuery> comparing_queries_;
    Tuple tuple_;
    GroundLiterals precondition_;
    Rational price_;  // of the action being written
};

}  // namespace

std::unique_ptr<TaskWriter> task_writer(const Rules& rules, Account& account) {
    return std::make_unique<Instantiator>(rules, account);
}

}  // namespace precept::detail::planning
