#include <precept/engine/planner/ground/pairs.hpp>

namespace precept::detail::planning {
namespace {

/// What an operator, or one of its effects, does to pairs when time runs in one direction.
struct Transition {
    int op = 0;
    Facts needs;   // hold together on the near side
    Facts makes;   // may hold on the far side, whatever held on the near one
    Facts spoils;  // are not carried across
    Facts beside;  // hold on the far side, so what is carried across must be able to stand beside them
    std::uint64_t tried = 0;
};

/// Grows a set of pairs until no transition adds to it.
class PairClosure {
public:
    PairClosure(PairAnalysis& analysis, int facts, const Pairs* allowed, Account& account)
        : analysis_(analysis),
          pairs_(analysis.pairs),
          allowed_(allowed),
          account_(account),
          singles_(pairs_.words()),
          partners_(pairs_.words()),
          changed_(facts, clock_) {
        for (Fact fact = 0; fact < facts; ++fact)
            if (pairs_.has(fact, fact)) add_bit(singles_.data(), fact);
    }

    /// `made` has, for each operator, all that its transitions make.
    bool run(std::vector<Transition>& transitions, const Lists<Fact>& made, std::uint64_t last_step) {
        for (std::uint64_t before = 0; before != clock_;) {
            before = clock_;
            for (Transition& transition : transitions) {
                account_.work(1 + transition.needs.size());
                if (account_.steps() > last_step) return false;
                if (!is_due(transition)) continue;
                transition.tried = clock_;
                if (!pairs_.has_all(transition.needs)) continue;
                analysis_.usable[transition.op] = true;
                find_partners(transition);
                for (const Fact fact : made[transition.op]) add_bit(partners_.data(), fact);
                for (const Fact fact : transition.makes) pair_with_partners(fact);
                account_.work(made[transition.op].size());
            }
        }
        return true;
    }

private:
    /// A transition can add something only if a fact that it needs has gained a partner since it was last tried. One
    /// that needs nothing may gain from any change.
    bool is_due(const Transition& transition) const {
        if (transition.needs.empty()) return transition.tried < clock_;
        return std::any_of(transition.needs.begin(), transition.needs.end(),
                           [&](Fact fact) { return changed_[fact] > transition.tried; });
    }

    void keep_partners(const Word* row) {
        Word* partners = partners_.data();
        for (int i = 0, words = pairs_.words(); i < words; ++i) partners[i] &= row[i];
        account_.work(1 + pairs_.words() / 8);
    }

    /// Finds the facts that can hold beside all that a transition needs, and that it leaves alone.
    void find_partners(const Transition& transition) {
        partners_ = singles_;
        for (const Fact fact : transition.needs) keep_partners(pairs_.row(fact));
        for (const Fact fact : transition.beside) keep_partners(allowed_->row(fact));
        for (const Fact fact : transition.spoils) remove_bit(partners_.data(), fact);
    }

    void pair_with_partners(Fact fact) {
        Word* row = pairs_.row(fact);
        const Word* allowed = allowed_ != nullptr ? allowed_->row(fact) : partners_.data();
        for (int i = 0, words = pairs_.words(); i < words; ++i) {
            const Word fresh = partners_[i] & allowed[i] & ~row[i];
            if (fresh == 0) continue;
            row[i] |= fresh;
            changed_[fact] = ++clock_;
            for_each_bit(fresh, i, [&](Fact partner) {
                add_bit(pairs_.row(partner), fact);
                changed_[partner] = clock_;
            });
            account_.work(std::popcount(fresh));
        }
        add_bit(singles_.data(), fact);
        account_.work(1 + pairs_.words() / 4);
    }

    PairAnalysis& analysis_;
    Pairs& pairs_;
    const Pairs* allowed_;
    Account& account_;
    std::uint64_t clock_ = 1;
    std::vector<Word> singles_;
    std::vector<Word> partners_;
    std::vector<std::uint64_t> changed_;  // by fact: when its row last grew
};

void append_stored(Facts& facts, const GroundTask& task, const GroundLiterals& literals, bool negated) {
    for (const GroundLiteral literal : literals)
        if (is_negative(literal) == negated && !task.facts[fact_of(literal)].derived) facts.push_back(fact_of(literal));
}

Transition forward_transition(const GroundTask& task, int index, const Effect& effect) {
    const Operator& op = task.operators[index];
    Transition transition;
    transition.op = index;
    for (const GroundLiterals* condition : {&op.precondition, &effect.condition}) {
        append_stored(transition.needs, task, *condition, false);
        append_stored(transition.spoils, task, *condition, true);
    }
    append_stored(transition.makes, task, effect.results, false);
    append_stored(transition.spoils, task, effect.results, true);
    if (&effect != op.effects.data() && op.effects[0].condition.empty())
        append_stored(transition.spoils, task, op.effects[0].results, true);
    return transition;
}

// Backwards, a fact that the operator touches may have held before it, unless the precondition rules that out.
Transition backward_transition(const GroundTask& task, int index, const Pairs& reachable) {
    const Operator& op = task.operators[index];
    Transition transition;
    transition.op = index;
    transition.beside = stored_facts(task, op.precondition, false);
    Facts& touched = transition.spoils;
    for (const Effect& effect : op.effects)
        for (const GroundLiteral result : effect.results) touched.push_back(fact_of(result));
    make_set(touched);
    for (const Fact fact : touched)
        if (reachable.has(fact, fact) && reachable.has_with_all(fact, transition.beside) &&
            !set_has(op.precondition, negative(fact)))
            transition.makes.push_back(fact);
    for (const Fact fact : transition.beside)
        if (!set_has(touched, fact)) transition.needs.push_back(fact);
    if (op.effects[0].condition.empty()) append_stored(transition.needs, task, op.effects[0].results, false);
    append_stored(transition.spoils, task, op.precondition, true);
    return transition;
}

constexpr std::size_t bytes_a_transition = sizeof(Transition) + 160;

}  // namespace

Facts stored_facts(const GroundTask& task, const GroundLiterals& literals, bool negated) {
    Facts facts;
    append_stored(facts, task, literals, negated);
    return facts;
}

Facts initial_facts(const GroundTask& task) {
    Facts facts;
    for (Fact fact = 0; fact < count_of(task.facts); ++fact)
        if (task.facts[fact].initial) facts.push_back(fact);
    return facts;
}

bool can_pair_facts(const GroundTask& task, Account& account) {
    constexpr std::size_t most_facts = 16'384;
    const std::size_t table_bytes = task.facts.size() * task.facts.size() / 8;
    return task.facts.size() <= most_facts && table_bytes < account.budget().memory() / 8;
}

std::optional<PairAnalysis> pairs_from_start(const GroundTask& task, std::uint64_t last_step, Account& account) {
    const int facts = count_of(task.facts);
    PairAnalysis analysis{Pairs(facts, account), std::vector<bool>(task.operators.size())};
    const Facts start = initial_facts(task);
    for (const Fact one : start)
        for (const Fact other : start) add_bit(analysis.pairs.row(one), other);

    Account scratch(account.budget());
    std::vector<Transition> transitions;
    Lists<Fact> made(scratch.budget());
    Facts adds;
    for (int op = 0; op < count_of(task.operators); ++op) {
        scratch.charge(bytes_a_transition * task.operators[op].effects.size());
        adds.clear();
        for (const Effect& effect : task.operators[op].effects) {
            transitions.push_back(forward_transition(task, op, effect));
            append_stored(adds, task, effect.results, false);
        }
        made.add(adds);
    }
    if (!PairClosure(analysis, facts, nullptr, account).run(transitions, made, last_step)) return std::nullopt;
    return analysis;
}

std::optional<PairAnalysis> pairs_towards_goal(const GroundTask& task, const PairAnalysis& reachable,
                                               std::uint64_t last_step, Account& account) {
    const int facts = count_of(task.facts);
    PairAnalysis analysis{Pairs(facts, account), std::vector<bool>(task.operators.size())};
    const Facts goal = stored_facts(task, task.goal, false);
    std::vector<Word> at_goal(words_for(facts));
    for (Fact fact = 0; fact < facts; ++fact)
        if (reachable.pairs.has_with_all(fact, goal) && !set_has(task.goal, negative(fact)))
            add_bit(at_goal.data(), fact);
    for (Fact fact = 0; fact < facts; ++fact)
        if (has_bit(at_goal.data(), fact))
            for (int i = 0; i < count_of(at_goal); ++i)
                analysis.pairs.row(fact)[i] = at_goal[i] & reachable.pairs.row(fact)[i];

    Account scratch(account.budget());
    scratch.charge(bytes_a_transition * task.operators.size());
    std::vector<Transition> transitions;
    Lists<Fact> made(scratch.budget());
    for (int op = 0; op < count_of(task.operators); ++op) {
        if (reachable.usable[op]) transitions.push_back(backward_transition(task, op, reachable.pairs));
        made.add(reachable.usable[op] ? transitions.back().makes : Facts());
    }
    // Operators are numbered roughly in the order that they become possible, so this order settles in fewer rounds.
    std::reverse(transitions.begin(), transitions.end());
    if (!PairClosure(analysis, facts, &reachable.pairs, account).run(transitions, made, last_step)) return std::nullopt;
    return analysis;
}

}  // namespace precept::detail::planning
