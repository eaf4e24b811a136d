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
std::size_t bytes_of(const Literals& literals) { return sizeof(Literals) + 24 + literals.capacity() * sizeof(Literal); }

/// Writes out each reached action and derived fact with its arguments filled in. A fact that is static, or that was
/// never reached, is replaced by its value on the way.
class Instantiator {
public:
    Instantiator(const Rules& rules, const Atoms& atoms, int initial_atoms, Account& account)
        : rules_(rules),
          atoms_(atoms),
          account_(account),
          costs_(rules, account),
          facts_(atoms.size(), -1, &account),
          conjunctions_(account),
          disjunctions_(account) {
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
                add_axioms(facts_[atom], alternatives(rules_.nodes[rules_.relations[tuple[0]].body], true));
        }
        task_.unsolvable = !conjoin(rules_.nodes[rules_.clauses[0].condition], true, task_.goal) || !settle(task_.goal);
        task_.initial_cost = costs_.initial();
        return std::move(task_);
    }

private:
    /// Sorts a conjunction, and says whether it is free of contradiction.
    static bool settle(Literals& literals) {
        make_set(literals);
        const auto clash = [](Literal one, Literal next) { return next == opposite(one); };
        return std::adjacent_find(literals.begin(), literals.end(), clash) == literals.end();
    }

    void add_operator(int atom, int index) {
        const Action& action = rules_.actions[index];
        const std::optional<Cost> cost = costs_.of(index, frame_.data());
        precondition_.clear();
        if (!cost || !conjoin(rules_.nodes[action.precondition], true, precondition_) || !settle(precondition_)) return;
        Operator op{atom, *cost, precondition_, std::vector<Effect>(1)};
        add_effect(rules_.nodes[action.effect], 0, op.effects);
        tidy_effects(op);
        if (op.effects.empty()) return;
        account_.charge(2 * sizeof op + bytes_of(op.precondition) + bytes_of(op.effects[0].results));
        task_.operators.push_back(std::move(op));
    }

    void add_axioms(Fact head, std::vector<Literals> bodies) {
        for (Literals& body : bodies) {
            account_.charge(sizeof(Axiom) + bytes_of(body));
            task_.axioms.push_back({head, std::move(body)});
        }
    }

    void add_effect(const Node& node, int target, std::vector<Effect>& effects) {
        const std::span<const Node> parts = children(rules_, node);
        if (node.op == Op::add_fact || node.op == Op::delete_fact) {
            if (const int atom = atom_of(node); atom >= 0)
                effects[target].results.push_back(node.op == Op::add_fact ? positive(facts_[atom])
                                                                          : negative(facts_[atom]));
        } else if (node.op == Op::effects) {
            for (const Node& part : parts) add_effect(part, target, effects);
        } else if (node.op == Op::for_each) {
            for_each_instance(node, [&] {
                add_effect(parts.back(), target, effects);
                return true;
            });
        } else if (node.op == Op::when) {
            Literals condition = effects[target].condition;
            if (!conjoin(parts[0], true, condition) || !settle(condition)) return;
            account_.charge(2 * bytes_of(condition));
            effects.push_back({std::move(condition), {}});
            add_effect(parts[1], count_of(effects) - 1, effects);
        }
    }

    int atom_of(const Node& node) {
        account_.work(8);
        tuple_of(rules_, node, frame_.data(), tuple_);
        return atoms_.find(tuple_);
    }

    Value value_of(const Node& term) const { return term.op == Op::variable ? frame_[term.value] : term.value; }

    /// Adds what it takes for `node` to have this truth value. Returns false if it never can.
    bool conjoin(const Node& node, bool truth, Literals& into) {
        const std::span<const Node> parts = children(rules_, node);
        if (node.op == Op::negation) return conjoin(parts[0], !truth, into);
        if (node.op == Op::equal) return (value_of(parts[0]) == value_of(parts[1])) == truth;
        if (node.op == Op::fact || node.op == Op::derived) {
            const int atom = atom_of(node);
            if (atom < 0 || facts_[atom] < 0) return (atom >= 0) == truth;
            into.push_back(truth ? positive(facts_[atom]) : negative(facts_[atom]));
            return true;
        }
        if (needs_all(node.op, truth))
            return for_each_part(node, truth,
                                 [&](const Node& part, bool wanted) { return conjoin(part, wanted, into); });

        std::vector<Literals> ways = alternatives(node, truth);
        if (ways.empty()) return false;
        if (ways.size() == 1)
            into.insert(into.end(), ways[0].begin(), ways[0].end());
        else
            into.push_back(positive(fact_for(std::move(ways))));
        return true;
    }

    /// The distinct conjunctions that give `node` this truth value: the empty one alone if it always has it.
    std::vector<Literals> alternatives(const Node& node, bool truth) {
        std::vector<Literals> ways;
        if (!disjoin(node, truth, ways)) return {Literals()};
        make_set(ways);
        return ways;
    }

    /// Returns false, so as to stop, on finding that `node` always has this truth value.
    bool disjoin(const Node& node, bool truth, std::vector<Literals>& ways) {
        if (node.op == Op::negation) return disjoin(rules_.nodes[node.first], !truth, ways);
        const bool is_atom = node.op == Op::fact || node.op == Op::derived || node.op == Op::equal;
        if (!is_atom && !needs_all(node.op, truth))
            return for_each_part(node, truth,
                                 [&](const Node& part, bool wanted) { return disjoin(part, wanted, ways); });
        Literals way;
        if (!conjoin(node, truth, way) || !settle(way)) return true;
        if (way.empty()) return false;
        account_.charge(bytes_of(way));
        ways.push_back(std::move(way));
        return true;
    }

    /// The derived fact that stands for a disjunction, shared by all that say the same.
    Fact fact_for(std::vector<Literals> ways) {
        std::vector<int> numbers;
        numbers.reserve(ways.size());
        for (const Literals& way : ways) numbers.push_back(conjunctions_.insert(way).first);
        const auto [number, fresh] = disjunctions_.insert(numbers);
        if (!fresh) return count_of(task_.facts) - disjunctions_.size() + number;
        task_.facts.push_back({.derived = true});
        add_axioms(count_of(task_.facts) - 1, std::move(ways));
        return count_of(task_.facts) - 1;
    }

    /// Visits a connective's parts, or a quantifier's instances, until `visit` returns false.
    bool for_each_part(const Node& node, bool truth, auto visit) {
        const std::span<const Node> parts = children(rules_, node);
        if (node.op == Op::exists || node.op == Op::forall)
            return for_each_instance(node, [&] { return visit(parts.back(), truth); });
        for (int i = 0; i < node.count; ++i)
            if (!visit(parts[i], truth_of_part(node.op, truth, i))) return false;
        return true;
    }

    bool for_each_instance(const Node& quantifier, const std::function<bool()>& visit) {
        const Query& query = instances_that_matter(quantifier);
        for (const int slot : query.outputs) frame_[slot] = unbound;
        bool going = true;
        Join(rules_, atoms_, account_).run(query, frame_.data(), [&] { return going = visit(); });
        return going;
    }

    /// Those that might satisfy an `exists`, break a `forall`, or set off an effect.
    const Query& instances_that_matter(const Node& quantifier) {
        const auto [entry, fresh] = queries_.try_emplace(&quantifier);
        Query& query = entry->second;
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
        builder.require(*body, quantifier.op != Op::forall, query.requirements);
        return query;
    }

    const Rules& rules_;
    const Atoms& atoms_;
    Account& account_;
    Costs costs_;
    GroundTask task_;
    std::pmr::vector<Fact> facts_;  // by atom; -1 for actions and static facts
    ListSet conjunctions_;
    ListSet disjunctions_;
    std::unordered_map<const Node*, Query> queries_;
    std::array<Value, max_variables> frame_{};
    Tuple tuple_;
    Literals precondition_;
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
