#include <precept/engine/planner/ground/costs.hpp>
#include <precept/engine/planner/ground/instantiate.hpp>
#include <precept/engine/planner/ground/query.hpp>
#include <precept/engine/planner/ground/reach.hpp>
#include <precept/engine/planner/ground/simplify.hpp>

#include <array>
#include <unordered_map>

namespace precept::detail::planning {
namespace {

/// The heap that a list of literals takes, with the allocator's share.
std::size_t bytes_of(const GroundLiterals& literals) {
    return sizeof(GroundLiterals) + 24 + literals.capacity() * sizeof(GroundLiteral);
}

/// Writes out each reached action and derived fact with its arguments filled in. A fact that is static, or that was
/// never reached, is replaced by its value on the way.
class Instantiator {
public:
    Instantiator(const Rules& rules, const Atoms& atoms, int initial_atoms, Account& account)
        : rules_(rules),
          atoms_(atoms),
          account_(account),
          costs_(rules, account.budget()),
          facts_(atoms.size(), -1, account.budget()),
          conjunctions_(account.budget()),
          disjunctions_(account.budget()) {
        for (int atom = 0; atom < atoms.size(); ++atom) {
            if (atoms[atom][0] >= rules.relations.size) continue;
            const Relation& relation = rules.relations[atoms[atom][0]];
            const bool derived = relation.kind == Relation::Kind::derived;
            if (relation.timeless && !derived) continue;
            facts_[atom] = count_of(task_.facts);
            task_.facts.push_back({atom, derived, atom < initial_atoms});
        }
    }

    GroundTask run() {
        for (int atom = 0; atom < atoms_.size(); ++atom) {
            const std::span<const int> tuple = atoms_[atom];
            const int action = tuple[0] - rules_.relations.size;
            if (action < 0 && rules_.relations[tuple[0]].kind != Relation::Kind::derived) continue;
            std::copy(tuple.begin() + 1, tuple.end(), frame_.begin());
            if (action >= 0)
                add_operator(atom, action);
            else
                add_axioms(facts_[atom], alternatives(goal_of(rules_.nodes[rules_.relations[tuple[0]].body])));
        }
        task_.unsolvable =
            !conjoin(goal_of(rules_.nodes[rules_.clauses[0].condition]), task_.goal) || !settle(task_.goal);
        task_.initial_cost = costs_.initial();
        return std::move(task_);
    }

private:
    /// Sorts a conjunction, and says whether it is free of contradiction.
    static bool settle(GroundLiterals& literals) {
        make_set(literals);
        const auto clash = [](GroundLiteral one, GroundLiteral next) { return next == opposite(one); };
        return std::adjacent_find(literals.begin(), literals.end(), clash) == literals.end();
    }

    void add_operator(int atom, int index) {
        const Action& action = rules_.actions[index];
        const std::optional<Cost> cost = costs_.of(index, frame_.data());
        precondition_.clear();
        if (!cost || !conjoin(goal_of(rules_.nodes[action.precondition]), precondition_) || !settle(precondition_))
            return;
        Operator op{atom, *cost, precondition_, std::vector<Effect>(1)};
        add_effect(rules_.nodes[action.effect], 0, op.effects);
        tidy_effects(op);
        if (op.effects.empty()) return;
        account_.charge(2 * sizeof op + bytes_of(op.precondition) + bytes_of(op.effects[0].results));
        task_.operators.push_back(std::move(op));
    }

    void add_axioms(Fact head, std::vector<GroundLiterals> bodies) {
        for (GroundLiterals& body : bodies) {
            account_.charge(sizeof(Axiom) + bytes_of(body));
            task_.axioms.push_back({head, std::move(body)});
        }
    }

    void add_effect(const Node& node, int target, std::vector<Effect>& effects) {
        const std::span<const Node> parts = children(rules_, node);
        switch (EffectOp(node.op)) {
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
                if (const int atom = atom_of(node); atom >= 0)
                    effects[target].results.push_back(node.op == Op::add_fact ? positive(facts_[atom])
                                                                              : negative(facts_[atom]));
                return;
            case EffectOp::effects:
                for (const Node& part : parts) add_effect(part, target, effects);
                return;
            case EffectOp::for_each:
                for_each_instance(node, [&] {
                    add_effect(parts.back(), target, effects);
                    return true;
                });
                return;
            case EffectOp::when: {
                GroundLiterals condition = effects[target].condition;
                if (!conjoin(goal_of(parts[0]), condition) || !settle(condition)) return;
                account_.charge(2 * bytes_of(condition));
                effects.push_back({std::move(condition), {}});
                return add_effect(parts[1], count_of(effects) - 1, effects);
            }
            case EffectOp::increase:
                return;  // the action's cost, which Costs reads
            case EffectOp::assign:
            case EffectOp::turn:
            case EffectOp::then:
            case EffectOp::progress:
                break;  // the checker keeps these out of tasks
        }
        misplaced(node.op);
    }

    Goal goal_of(const Node& condition) const { return {rules_.nodes.data, condition}; }

    int atom_of(const Node& node) {
        account_.work(8);
        tuple_of(rules_, node, frame_.data(), tuple_);
        return atoms_.find(tuple_);
    }

    Value value_of(const Node& term) const { return term.op == Op::variable ? frame_[term.value] : term.value; }

    /// Adds what it takes to meet a goal. Returns false if nothing can.
    bool conjoin(Goal goal, GroundLiterals& into) {
        const Node& node = *goal.node;
        switch (ConditionOp(node.op)) {
            case ConditionOp::equal:
                return (value_of(rules_.nodes[node.first]) == value_of(rules_.nodes[node.first + 1])) == goal.wanted;
            case ConditionOp::fact:
            case ConditionOp::derived: {
                const int atom = atom_of(node);
                if (atom < 0 || facts_[atom] < 0) return (atom >= 0) == goal.wanted;
                into.push_back(goal.wanted ? positive(facts_[atom]) : negative(facts_[atom]));
                return true;
            }
            case ConditionOp::conjunction:
            case ConditionOp::disjunction:
            case ConditionOp::exists:
            case ConditionOp::forall:
                if (goal.needs_any() || goal.needs_witness()) return conjoin_one_of(alternatives(goal), into);
                return for_each_part(goal, [&](Goal part) { return conjoin(part, into); });
            case ConditionOp::negation:
            case ConditionOp::can:
            case ConditionOp::stuck:
            case ConditionOp::less:
            case ConditionOp::less_equal:
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                break;  // a goal is no negation, and the checker keeps the rest out of tasks
        }
        misplaced(node.op);
    }

    bool conjoin_one_of(std::vector<GroundLiterals> ways, GroundLiterals& into) {
        if (ways.empty()) return false;
        if (ways.size() == 1)
            into.insert(into.end(), ways[0].begin(), ways[0].end());
        else
            into.push_back(positive(fact_for(std::move(ways))));
        return true;
    }

    /// The distinct conjunctions that meet a goal: the empty one alone if it is always met.
    std::vector<GroundLiterals> alternatives(Goal goal) {
        std::vector<GroundLiterals> ways;
        if (!disjoin(goal, ways)) return {GroundLiterals()};
        make_set(ways);
        return ways;
    }

    /// Returns false, so as to stop, on finding that the goal is always met.
    bool disjoin(Goal goal, std::vector<GroundLiterals>& ways) {
        if (goal.needs_any() || goal.needs_witness())
            return for_each_part(goal, [&](Goal part) { return disjoin(part, ways); });
        GroundLiterals way;
        if (!conjoin(goal, way) || !settle(way)) return true;
        if (way.empty()) return false;
        account_.charge(bytes_of(way));
        ways.push_back(std::move(way));
        return true;
    }

    /// The derived fact that stands for a disjunction, shared by all that say the same.
    Fact fact_for(std::vector<GroundLiterals> ways) {
        std::vector<int> numbers;
        numbers.reserve(ways.size());
        for (const GroundLiterals& way : ways) numbers.push_back(conjunctions_.insert(way).first);
        const auto [number, fresh] = disjunctions_.insert(numbers);
        if (!fresh) return count_of(task_.facts) - disjunctions_.size() + number;
        task_.facts.push_back({.derived = true});
        add_axioms(count_of(task_.facts) - 1, std::move(ways));
        return count_of(task_.facts) - 1;
    }

    /// Visits a connective's parts, or a quantifier's instances, until `visit` returns false.
    bool for_each_part(Goal goal, auto visit) {
        if (!goal.is_list()) return for_each_instance(*goal.node, [&] { return visit(goal.body(rules_.nodes.data)); });
        for (int i = 0; i < goal.node->count; ++i)
            if (!visit(goal.part(rules_.nodes.data, i))) return false;
        return true;
    }

    bool for_each_instance(const Node& quantifier, const std::function<bool()>& visit) {
        const JoinQuery& query = instances_that_matter(quantifier);
        for (const int slot : query.outputs) frame_[slot] = unbound;
        bool going = true;
        Join(rules_, atoms_, account_).run(query, frame_.data(), [&] { return going = visit(); });
        return going;
    }

    /// Those that might satisfy an `exists`, break a `forall`, or set off an effect.
    const JoinQuery& instances_that_matter(const Node& quantifier) {
        const auto [entry, fresh] = queries_.try_emplace(&quantifier);
        JoinQuery& query = entry->second;
        if (!fresh) return query;
        const std::span<const Node> parts = children(rules_, quantifier);
        const QueryBuilder builder(rules_, max_variables);
        query.types = builder.types();
        for (const Node& variable : parts.first(quantifier.value)) {
            query.types[variable.value] = variable.type;
            query.outputs.push_back(variable.value);
        }
        const Node* body = &parts.back();
        while (body->op == Op::effects && body->count == 1) body = &rules_.nodes[body->first];
        if (body->op == Op::when) body = &rules_.nodes[body->first];
        if (body->op == Op::delete_fact) query.requirements.present.push_back(builder.pattern(*body));
        builder.require({rules_.nodes.data, *body, quantifier.op != Op::forall}, query.requirements);
        return query;
    }

    const Rules& rules_;
    const Atoms& atoms_;
    Account& account_;
    Costs costs_;
    GroundTask task_;
    Metered<Fact> facts_;  // by atom; -1 for actions and static facts
    ListSet conjunctions_;
    ListSet disjunctions_;
    std::unordered_map<const Node*, JoinQuery> queries_;
    std::array<Value, max_variables> frame_{};
    Tuple tuple_;
    GroundLiterals precondition_;
};

}  // namespace

GroundTask ground(const Rules& rules, Atoms& atoms, Account& account) {
    Tuple tuple;
    for (const Node& entry : children(rules, rules.nodes[rules.init])) {
        if (entry.op != Op::add_fact) continue;
        tuple_of(rules, entry, nullptr, tuple);
        atoms.add(tuple);
    }
    const int initial_atoms = atoms.size();
    reach(rules, atoms, account);
    return Instantiator(rules, atoms, initial_atoms, account).run();
}

}  // namespace precept::detail::planning
