#include <precept/engine/planner/ground/relaxed.hpp>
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

/// The literals that hold in every reachable state.
LiteralFlags certain_literals(const GroundTask& task, Account& account) {
    LiteralFlags certain(2 * task.facts.size());
    for (Fact fact = 0; fact < count_of(task.facts); ++fact)
        certain[task.facts[fact].initial ? positive(fact) : negative(fact)] = true;
    for (const Operator& op : task.operators)
        for (const Effect& effect : op.effects)
            for (const GroundLiteral result : effect.results) certain[opposite(result)] = false;
    for (const Axiom& axiom : task.axioms) certain[negative(axiom.head)] = false;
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

/// Finds, backwards from the goal, the literals that are worth making true.
class Relevance {
public:
    Relevance(const GroundTask& task, Account& account)
        : wanted(2 * task.facts.size()), useful(task.operators.size()), task_(task), axioms_(task.facts.size()) {
        Lists<Fact> touches(account.budget());
        Facts facts;
        for (int op = 0; op < count_of(task.operators); ++op) {
            for (const Effect& effect : task.operators[op].effects) {
                facts.clear();
                for (const GroundLiteral result : effect.results) facts.push_back(fact_of(result));
                touches.add(facts);
                account.work(facts.size());
                effects_.emplace_back(op, &effect);
            }
        }
        for (const Axiom& axiom : task.axioms) axioms_[axiom.head].push_back(&axiom);
        const Lists<int> touched_by = touches.inverted(count_of(task.facts));
        watched_.resize(effects_.size());

        for (const GroundLiteral literal : task.goal) want(literal);
        while (!pending_.empty()) {
            const GroundLiteral literal = pending_.back();
            pending_.pop_back();
            for (const Axiom* axiom : axioms_[fact_of(literal)])
                for (const GroundLiteral part : axiom->body) want(is_negative(literal) ? opposite(part) : part);
            for (const int effect : touched_by[fact_of(literal)]) consider(effect, literal);
        }
    }

    LiteralFlags wanted;
    std::vector<bool> useful;  // by operator

private:
    void want(GroundLiteral literal) {
        if (wanted[literal]) return;
        wanted[literal] = true;
        pending_.push_back(literal);
    }

    void consider(int index, GroundLiteral literal) {
        const auto [op, effect] = effects_[index];
        if (!useful[op] && set_has(effect->results, literal)) {
            useful[op] = true;
            for (const GroundLiteral needed : task_.operators[op].precondition) want(needed);
        }
        if (watched_[index]) return;
        watched_[index] = true;
        // An effect may have to be brought about or to be avoided.
        for (const GroundLiteral condition : effect->condition) {
            want(condition);
            want(opposite(condition));
        }
    }

    const GroundTask& task_;
    std::vector<std::vector<const Axiom*>> axioms_;
    std::vector<std::pair<int, const Effect*>> effects_;
    std::vector<bool> watched_;
    GroundLiterals pending_;
};

/// Drops the facts, axioms and operators that cannot matter to the goal, and renumbers the facts that are left.
void keep_relevant(GroundTask& task, const Relevance& relevance, Account& account) {
    std::vector<Fact> renamed(task.facts.size(), -1);
    std::vector<GroundFact> kept;
    for (Fact fact = 0; fact < count_of(task.facts); ++fact) {
        if (!relevance.wanted[positive(fact)] && !relevance.wanted[negative(fact)]) continue;
        renamed[fact] = count_of(kept);
        kept.push_back(task.facts[fact]);
    }
    task.facts = std::move(kept);

    const auto rename = [&](GroundLiterals& literals) {
        std::erase_if(literals, [&](GroundLiteral literal) { return renamed[fact_of(literal)] < 0; });
        for (GroundLiteral& literal : literals) literal = positive(renamed[fact_of(literal)]) + (literal & 1);
    };
    rename(task.goal);
    std::erase_if(task.axioms, [&](const Axiom& axiom) { return renamed[axiom.head] < 0; });
    for (Axiom& axiom : task.axioms) {
        axiom.head = renamed[axiom.head];
        rename(axiom.body);
    }
    for (int index = 0; index < count_of(task.operators); ++index) {
        Operator& op = task.operators[index];
        if (!relevance.useful[index]) op.effects.clear();
        rename(op.precondition);
        for (Effect& effect : op.effects) {
            rename(effect.condition);
            rename(effect.results);
        }
        tidy_effects(op);
        account.work(64);
    }
    std::erase_if(task.operators, [](const Operator& op) { return op.effects.empty(); });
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
            effect.results.clear();
        }
    }
}

}  // namespace

void tidy_effects(Operator& op) {
    const auto required = [&](GroundLiteral literal) { return set_has(op.precondition, literal); };
    const auto ruled_out = [&](GroundLiteral literal) { return required(opposite(literal)); };
    for (Effect& effect : op.effects) {
        std::erase_if(effect.condition, required);
        if (std::any_of(effect.condition.begin(), effect.condition.end(), ruled_out)) effect.results.clear();
    }
    merge_effects(op.effects);
    for (Effect& effect : op.effects) make_set(effect.results);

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
    std::erase_if(op.effects, [](const Effect& effect) { return effect.results.empty(); });

    // Adding a fact that holds already matters only if another effect might delete it.
    if (op.effects.size() != 1) return;
    std::erase_if(op.effects[0].results, required);
    if (op.effects[0].results.empty()) op.effects.clear();
}

void simplify(GroundTask& task, Account& account) {
    if (!task.unsolvable) drop_unreachable(task, reachable_propositions(RelaxedTask(task, account)));
    if (!task.unsolvable) drop_constants(task, certain_literals(task, account));
    if (!task.unsolvable) keep_relevant(task, Relevance(task, account), account);
}

}  // namespace precept::detail::planning
