#include <precept/engine/planner/ground/ranges.hpp>
#include <precept/engine/planner/ground/relaxed.hpp>
#include <precept/engine/planner/ground/relevance.hpp>
#include <precept/engine/planner/ground/simplify.hpp>

namespace precept::detail::planning {
namespace {

/// Something true or false of each literal.
using LiteralFlags = std::vector<bool>;

bool all_flagged(const GroundLiterals& literals, const LiteralFlags& flags) {
    return std::all_of(literals.begin(), literals.end(), [&](GroundLiteral literal) { return flags[literal]; });
}

void drop_unreachable(GroundTask& task, const LiteralFlags& reachable) {
    task.unsolvable = !all_flagged(task.goal, reachable);
    std::erase_if(task.axioms, [&](const Axiom& axiom) { return !all_flagged(axiom.body, reachable); });
    std::erase_if(task.operators, [&](const Operator& op) { return !all_flagged(op.precondition, reachable); });
    for (Operator& op : task.operators)
        std::erase_if(op.effects, [&](const Effect& effect) { return !all_flagged(effect.condition, reachable); });
}

/// Returns the depth of the goal.
int drop_unreachable(GroundTask& task, const RelaxedTask& relaxed) {
    const std::vector<int> depths = proposition_depths(relaxed);
    LiteralFlags reachable(depths.size());
    for (std::size_t i = 0; i < depths.size(); ++i) reachable[i] = depths[i] >= 0;
    drop_unreachable(task, reachable);
    return depths[relaxed.goal];
}

/// The literals that hold in every reachable state.
LiteralFlags certain_literals(const GroundTask& task, Account& account) {
    LiteralFlags certain(2 * task.facts.size());
    for (Fact fact = 0; fact < count_of(task.facts); ++fact)
        certain[task.facts[fact].initial ? positive(fact) : negative(fact)] = true;
    for (const Operator& op : task.operators)
        for (const Effect& effect : op.effects)
            for (const GroundLiteral result : effect.results) certain[opposite(result)] = false;
    for (const Axiom& axiom : task.axioms) certain[negative(axiom.head)] = false;
    for (const Inequality& inequality : task.inequalities) {
        const Interval margin = range_of(task, inequality.margin);
        certain[positive(inequality.fact)] = !may_fail(inequality, margin);
        certain[negative(inequality.fact)] = !may_hold(inequality, margin);
    }
    for (bool grew = true; std::exchange(grew, false); account.work(task.axioms.size()))
        for (const Axiom& axiom : task.axioms)
            if (!certain[positive(axiom.head)] && all_flagged(axiom.body, certain))
                certain[positive(axiom.head)] = grew = true;
    return certain;
}

void drop_constants(GroundTask& task, const LiteralFlags& certain) {
    LiteralFlags possible(certain.size());
    for (GroundLiteral literal = 0; literal < count_of(certain); ++literal)
        possible[literal] = !certain[opposite(literal)];
    drop_unreachable(task, possible);

    const auto strip = [&](GroundLiterals& all) {
        std::erase_if(all, [&](GroundLiteral literal) { return certain[literal]; });
    };
    strip(task.goal);
    for (Axiom& axiom : task.axioms) strip(axiom.body);
    for (Operator& op : task.operators) {
        strip(op.precondition);
        for (Effect& effect : op.effects) strip(effect.condition);
    }
}

/// Leaves at most one effect for each condition, the unconditional one first.
void merge_effects(std::vector<Effect>& effects) {
    if (effects.size() < 2) return;
    std::sort(effects.begin(), effects.end(),
              [](const Effect& a, const Effect& b) { return a.condition < b.condition; });
    Effect* last = nullptr;
    for (Effect& effect : effects) {
        if (last == nullptr || last->condition != effect.condition) {
            last = &effect;
        } else {
            last->results.insert(last->results.end(), effect.results.begin(), effect.results.end());
            last->updates.insert(last->updates.end(), effect.updates.begin(), effect.updates.end());
            effect = {};
        }
    }
}

}  // namespace

void tidy_effects(Operator& op) {
    const auto required = [&](GroundLiteral literal) { return set_has(op.precondition, literal); };
    const auto ruled_out = [&](GroundLiteral literal) { return required(opposite(literal)); };
    for (Effect& effect : op.effects) {
        std::erase_if(effect.condition, required);
        if (std::any_of(effect.condition.begin(), effect.condition.end(), ruled_out)) effect = {effect.condition};
    }
    merge_effects(op.effects);
    for (Effect& effect : op.effects) {
        make_set(effect.results);
        if (!effect.updates.empty()) merge_increases(effect.updates);
    }

    GroundLiterals before;
    for (Effect& effect : op.effects) {
        before = effect.results;
        const GroundLiterals& sure =
            &effect != op.effects.data() && op.effects[0].condition.empty() ? op.effects[0].results : before;
        std::erase_if(effect.results, [&](GroundLiteral result) {
            if (!is_negative(result)) return false;
            return required(result) || set_has(before, opposite(result)) || set_has(sure, opposite(result));
        });
    }
    std::erase_if(op.effects, [](const Effect& effect) { return effect.is_idle(); });

    // Adding a fact that holds already matters only if another effect might delete it.
    if (op.effects.size() != 1) return;
    std::erase_if(op.effects[0].results, required);
    if (op.effects[0].is_idle()) op.effects.clear();
}

int simplify(GroundTask& task, Account& account) {
    if (task.unsolvable) return 0;
    if (!task.quantities.empty()) {
        find_ranges(task, account);
        replace_constant_quantities(task, account);
    }
    const int depth = drop_unreachable(task, RelaxedTask(task, account));
    if (!task.unsolvable) drop_constants(task, certain_literals(task, account));
    if (task.unsolvable) return 0;
    keep_relevant(task, account);
    for (Operator& op : task.operators) {
        tidy_effects(op);
        account.work(64);
    }
    std::erase_if(task.operators, [](const Operator& op) { return op.effects.empty(); });
    return depth;
}

}  // namespace precept::detail::planning
