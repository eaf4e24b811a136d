#include <precept/engine/planner/ground/influence.hpp>
#include <precept/engine/planner/ground/relaxed.hpp>

#include <limits>

namespace precept::detail::planning {
namespace {

class Relaxer {
public:
    Relaxer(const GroundTask& task, RelaxedTask& relaxed, Account& account)
        : task_(task),
          relaxed_(relaxed),
          account_(account),
          influence_(task, account),
          inequalities_(task, account.budget()),
          is_negated_(task.facts.size()) {}

    void run() {
        relaxed_.propositions = 2 * count_of(task_.facts);
        relaxed_.always = relaxed_.propositions++;
        relaxed_.goal = relaxed_.propositions++;
        add_rule(task_.goal, {relaxed_.goal});
        for (const Axiom& axiom : task_.axioms) add_rule(axiom.body, {positive(axiom.head)});
        for (const Operator& op : task_.operators) {
            note_negations(op.precondition);
            for (const Effect& effect : op.effects) note_negations(effect.condition);
        }
        if (!relaxed_.negated.empty()) negate_derived_facts();
        for (int op = 0; op < count_of(task_.operators); ++op) add_operator(op);
    }

private:
    void note_negations(const GroundLiterals& literals) {
        for (const GroundLiteral literal : literals) {
            if (literal >= relaxed_.always || !is_negative(literal) || is_negated_[fact_of(literal)]) continue;
            is_negated_[fact_of(literal)] = true;
            relaxed_.negated.push_back(fact_of(literal));
        }
    }

    void add_rule(const GroundLiterals& needs, const GroundLiterals& gives, int owner = RelaxedTask::no_owner) {
        account_.work(needs.size() + gives.size());
        note_negations(needs);
        relaxed_.needs.add(needs.empty() ? std::span(&relaxed_.always, 1) : std::span(needs));
        relaxed_.gives.add(gives);
        relaxed_.owners.push_back(owner);
    }

    // A derived fact is false when each of its axioms has a false literal. An axiom that is recursive may also fail
    // for want of any foundation, so it is taken to fail freely.
    void negate_derived_facts() {
        const std::vector<int> ranks = dependency_ranks(task_);
        std::vector<std::vector<const Axiom*>> axioms(task_.facts.size());
        for (const Axiom& axiom : task_.axioms) {
            const auto recursive = [&](GroundLiteral literal) { return ranks[fact_of(literal)] == ranks[axiom.head]; };
            if (std::none_of(axiom.body.begin(), axiom.body.end(), recursive)) axioms[axiom.head].push_back(&axiom);
        }
        for (int done = 0; done < count_of(relaxed_.negated); ++done) {  // the list grows meanwhile
            const Fact fact = relaxed_.negated[done];
            if (!task_.facts[fact].derived || task_.facts[fact].inequality >= 0) continue;
            GroundLiterals failures;
            for (const Axiom* axiom : axioms[fact]) failures.push_back(failure_of(axiom->body));
            make_set(failures);
            add_rule(failures, {negative(fact)});
        }
    }

    Proposition failure_of(const GroundLiterals& body) {
        if (body.size() == 1) return opposite(body[0]);
        const Proposition failure = relaxed_.propositions++;
        for (const GroundLiteral literal : body) add_rule({opposite(literal)}, {failure});
        return failure;
    }

    void add_operator(int index) {
        const Operator& op = task_.operators[index];
        shared_ = op.precondition;
        if (op.effects.size() > 2 && shared_.size() > 2) {  // rather than repeat it in every effect's rule
            add_rule(shared_, {relaxed_.propositions});
            shared_ = {relaxed_.propositions++};
        }
        for (const Effect& effect : op.effects) {
            gives_.clear();
            for (const GroundLiteral result : effect.results)
                if (!is_negative(result) || is_negated_[fact_of(result)]) gives_.push_back(result);
            needs_.clear();
            std::set_union(shared_.begin(), shared_.end(), effect.condition.begin(), effect.condition.end(),
                           std::back_inserter(needs_));
            add_effect(influence_.of(op, effect), index);
        }
    }

    /// Adds the rule from `needs_` to `gives_`, and a further one for each foothold.
    void add_effect(const std::vector<Sway>& sways, int owner) {
        std::map<Fact, std::vector<const Sway*>> by_foothold = {};
        for (const Sway& sway : sways) {
            const Fact fact = task_.inequalities[sway.inequality].fact;
            if (sway.may_break && is_negated_[fact]) gives_.push_back(negative(fact));
            if (!sway.may_meet) continue;
            const Fact foothold = sway.foothold ? inequalities_.find(*sway.foothold) : -1;
            if (foothold < 0 || set_has(needs_, positive(foothold)))
                add_push(sway);
            else
                by_foothold[foothold].push_back(&sway);
        }
        if (!gives_.empty()) add_rule(needs_, gives_, owner);
        for (const auto& [foothold, helped] : by_foothold) {
            GroundLiterals needs = needs_;
            needs.push_back(positive(foothold));
            make_set(needs);
            gives_.clear();
            for (const Sway* sway : helped) add_push(*sway);
            add_rule(needs, gives_, owner);
        }
    }

    /// To the rule that is added next.
    void add_push(const Sway& sway) {
        gives_.push_back(positive(task_.inequalities[sway.inequality].fact));
        const bool varies = sway.gain && !sway.gain->is_constant();
        if (varies && (relaxed_.rates.empty() || relaxed_.rates.back() != *sway.gain))
            relaxed_.rates.push_back(*sway.gain);
        relaxed_.pushes.push_back({relaxed_.needs.size(), sway.inequality,
                                   sway.most.has_value() ? sway.most.real() : std::numeric_limits<double>::infinity(),
                                   varies ? count_of(relaxed_.rates) - 1 : -1, sway.gain.has_value()});
    }

    const GroundTask& task_;
    RelaxedTask& relaxed_;
    Account& account_;
    Influence influence_;
    InequalityIndex inequalities_;
    std::vector<bool> is_negated_;
    GroundLiterals shared_;
    GroundLiterals needs_;
    GroundLiterals gives_;
};

}  // namespace

RelaxedTask::RelaxedTask(const GroundTask& task, Account& account)
    : needs(account.budget()), gives(account.budget()), needed_by(account.budget()), pushes(account.budget()) {
    Relaxer(task, *this, account).run();
    needed_by = needs.inverted(propositions);
    start.push_back(always);
    for (Fact fact = 0; fact < count_of(task.facts); ++fact)
        if (!task.facts[fact].derived) start.push_back(task.facts[fact].initial ? positive(fact) : negative(fact));
    const std::vector<Rational> values = initial_values(task);
    for (const Inequality& inequality : task.inequalities)
        start.push_back((inequality.is_met_by(inequality.margin.value(values)) ? positive : negative)(inequality.fact));
}

std::vector<int> proposition_depths(const RelaxedTask& relaxed) {
    std::vector<int> depths(relaxed.propositions, -1);
    std::vector<std::size_t> met(relaxed.needs.size());
    std::vector<Proposition> reached = relaxed.start;
    for (const Proposition proposition : reached) depths[proposition] = 0;
    for (std::size_t done = 0; done < reached.size(); ++done) {  // the list grows meanwhile
        for (const int rule : relaxed.needed_by[reached[done]]) {
            if (++met[rule] < relaxed.needs[rule].size()) continue;
            for (const Proposition given : relaxed.gives[rule]) {
                if (depths[given] >= 0) continue;
                depths[given] = depths[reached[done]] + 1;
                reached.push_back(given);
            }
        }
    }
    return depths;
}

}  // namespace precept::detail::planning
