#include <precept/engine/planner/ground/simplify.hpp>
#include <precept/engine/planner/ground/writer.hpp>

namespace precept::detail::planning {
namespace {

/// The heap that a list of literals takes, with the allocator's share.
std::size_t bytes_of(const GroundLiterals& literals) {
    return sizeof(GroundLiterals) + 24 + literals.capacity() * sizeof(GroundLiteral);
}

std::size_t bytes_of(const Linear& sum) { return sum.summands.capacity() * sizeof(Linear::Summand); }

}  // namespace

TaskWriter::TaskWriter(const Rules& of, Account& account)
    : rules(of),
      atoms(of, account),
      account_(account),
      conjunctions_(account.budget()),
      disjunctions_(account.budget()),
      inequalities_(task, account.budget()) {}

bool TaskWriter::settle(GroundLiterals& literals) {
    make_set(literals);
    const auto clash = [](GroundLiteral one, GroundLiteral next) { return next == opposite(one); };
    return std::adjacent_find(literals.begin(), literals.end(), clash) == literals.end();
}

bool TaskWriter::conjoin(Goal goal, GroundLiterals& into) {
    if (goal.needs_any() || goal.needs_witness()) return conjoin_one_of(alternatives(goal), into);
    if (!goal.needs_all() && !goal.needs_every_binding()) return conjoin_atom(goal, into);
    return for_each_part(goal, [&](Goal part) { return conjoin(part, into); });
}

bool TaskWriter::for_each_part(Goal goal, const std::function<bool(Goal)>& visit) {
    if (!goal.is_list()) return for_each_instance(*goal.node, [&] { return visit(goal.body(rules.nodes.data)); });
    for (int i = 0; i < goal.node->count; ++i)
        if (!visit(goal.part(rules.nodes.data, i))) return false;
    return true;
}

Ways TaskWriter::alternatives(Goal goal) {
    Ways ways;
    if (!disjoin(goal, ways)) return {GroundLiterals()};
    make_set(ways);
    return ways;
}

// Returns false, so as to stop, on finding that the goal is always met.
bool TaskWriter::disjoin(Goal goal, Ways& ways) {
    if (goal.needs_any() || goal.needs_witness())
        return for_each_part(goal, [&](Goal part) { return disjoin(part, ways); });
    GroundLiterals way;
    if (!conjoin(goal, way) || !settle(way)) return true;
    if (way.empty()) return false;
    account_.charge(bytes_of(way));
    ways.push_back(std::move(way));
    return true;
}

bool TaskWriter::conjoin_one_of(Ways ways, GroundLiterals& into) {
    make_set(ways);
    if (ways.empty()) return false;
    if (ways.size() == 1 || ways[0].empty())
        into.insert(into.end(), ways[0].begin(), ways[0].end());
    else
        into.push_back(positive(fact_for(std::move(ways))));
    return true;
}

Ways TaskWriter::failures_of(const GroundLiterals& conjunction) {
    Ways ways;
    for (const GroundLiteral literal : conjunction) ways.push_back({opposite(literal)});
    return ways;
}

bool TaskWriter::conjoin_none_of(const Ways& ways, GroundLiterals& into) {
    return std::ranges::all_of(ways, [&](const GroundLiterals& way) { return conjoin_one_of(failures_of(way), into); });
}

// The derived fact that stands for a disjunction is shared by all that say the same.
Fact TaskWriter::fact_for(Ways ways) {
    std::vector<int> numbers;
    numbers.reserve(ways.size());
    for (const GroundLiterals& way : ways) numbers.push_back(conjunctions_.insert(way).first);
    const auto [number, fresh] = disjunctions_.insert(numbers);
    if (fresh) {
        disjunction_facts_.push_back(add_fact({.derived = true}));
        add_axioms(disjunction_facts_.back(), std::move(ways));
    }
    return disjunction_facts_[number];
}

// Even a negated comparison becomes inequalities that must hold, so it too fails where a side has no value.
bool TaskWriter::conjoin_comparison(Op op, bool wanted, const Linear& left, const Linear& right, GroundLiterals& into) {
    account_.work(32);
    if (op != Op::equal)
        return conjoin_inequality({wanted ? right - left : left - right, (op == Op::less) == wanted}, into);
    if (wanted) return conjoin_inequality({right - left}, into) && conjoin_inequality({left - right}, into);
    Ways ways;
    for (const Linear& margin : {right - left, left - right})
        if (GroundLiterals way; conjoin_inequality({margin, true}, way) && settle(way)) ways.push_back(way);
    return conjoin_one_of(std::move(ways), into);
}

bool TaskWriter::conjoin_inequality(Inequality inequality, GroundLiterals& into) {
    if (inequality.margin.is_constant()) return inequality.is_met_by(inequality.margin.constant);
    if (conjoin_extreme(inequality, into)) return true;
    const std::size_t known = task.inequalities.size();
    const std::size_t bytes = 2 * sizeof inequality + bytes_of(inequality.margin);
    into.push_back(positive(inequalities_.insert(std::move(inequality), task)));
    if (task.inequalities.size() > known) account_.charge(bytes);
    return true;
}

// A count that must be as high or as low as it can be is a list of facts, which says far more to a heuristic.
bool TaskWriter::conjoin_extreme(const Inequality& inequality, GroundLiterals& into) const {
    const auto& summands = inequality.margin.summands;
    Rational most = inequality.margin.constant;
    for (const auto& [quantity, factor] : summands) {
        if (task.quantities[quantity].kind != Quantity::Kind::indicator) return false;
        if (factor > 0) most = most + factor;
    }
    const auto can_be_spared = [&](const Linear::Summand& summand) {
        return inequality.is_met_by(most - summand.factor * summand.factor.sign());
    };
    if (!inequality.is_met_by(most) || std::ranges::any_of(summands, can_be_spared)) return false;
    for (const auto& [quantity, factor] : summands)
        into.push_back((factor > 0 ? positive : negative)(task.quantities[quantity].fact));
    return true;
}

bool TaskWriter::conjoin_has_value(const Linear& sum, GroundLiterals& into) {
    for (const Linear::Summand& summand : sum.summands)
        if (task.quantities[summand.quantity].range.may_lack_value)
            conjoin_inequality({Linear::of(summand.quantity).scaled(0)}, into);
    return sum.constant.has_value();
}

void TaskWriter::add_axioms(Fact head, Ways bodies) {
    for (GroundLiterals& body : bodies) {
        account_.charge(sizeof(Axiom) + bytes_of(body));
        task.axioms.push_back({head, std::move(body)});
    }
}

Fact TaskWriter::add_fact(GroundFact fact) {
    task.facts.push_back(fact);
    return count_of(task.facts) - 1;
}

int TaskWriter::add_quantity(Quantity quantity) {
    account_.charge(2 * sizeof quantity);
    // Nothing takes a stored value away.
    quantity.range.may_lack_value = quantity.kind != Quantity::Kind::indicator && !quantity.initial.has_value();
    task.quantities.push_back(std::move(quantity));
    return count_of(task.quantities) - 1;
}

bool TaskWriter::guard_updates(Operator& op, bool may_agree) {
    // Either one of the conditions fails, or `needed` holds.
    const auto require = [&](const GroundLiterals& conditions, bool is_possible, GroundLiterals needed) {
        Ways ways = failures_of(conditions);
        if (is_possible && settle(needed)) ways.push_back(std::move(needed));
        return conjoin_one_of(std::move(ways), op.precondition);
    };
    std::multimap<int, std::pair<const Effect*, const Update*>> earlier;
    for (const Effect& effect : op.effects) {
        for (const Update& update : effect.updates) {
            const bool reads_itself = !update.assigns && update.quantity != plan_cost;
            GroundLiterals needed;
            const bool is_possible =
                conjoin_has_value(reads_itself ? update.amount + Linear::of(update.quantity) : update.amount, needed);
            if (!require(effect.condition, is_possible, needed)) return false;
            if (update.quantity == plan_cost) continue;
            for (auto [at, end] = earlier.equal_range(update.quantity); at != end; ++at) {
                const auto [rival_effect, rival] = at->second;
                account_.work();
                if (!update.assigns && !rival->assigns) continue;
                GroundLiterals both = effect.condition;
                both.insert(both.end(), rival_effect->condition.begin(), rival_effect->condition.end());
                GroundLiterals agreed;
                const bool can_agree = may_agree && update.assigns && rival->assigns &&
                                       conjoin_comparison(Op::equal, true, update.amount, rival->amount, agreed);
                if (settle(both) && !require(both, can_agree, agreed)) return false;
            }
            earlier.emplace(update.quantity, std::pair(&effect, &update));
        }
    }
    return true;
}

void TaskWriter::add_operator(Operator op, bool may_agree) {
    if (!guard_updates(op, may_agree) || !settle(op.precondition)) return;
    tidy_effects(op);
    if (op.effects.empty()) return;
    std::size_t bytes = 2 * sizeof op + bytes_of(op.precondition);
    for (const Effect& effect : op.effects) {
        bytes += bytes_of(effect.results) + bytes_of(effect.condition);
        for (const Update& update : effect.updates) bytes += sizeof update + bytes_of(update.amount);
    }
    account_.charge(bytes);
    task.operators.push_back(std::move(op));
}

}  // namespace precept::detail::planning
