#pragma once

#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/rules/model/goal.hpp>

#include <array>
#include <functional>

namespace precept::detail::planning {

/// Alternative conjunctions.
using Ways = std::vector<GroundLiterals>;

/// Writes rules out as a GroundTask. This part knows logic and arithmetic. A standard task and a game each add which
/// bindings there are, and what their facts and functions stand for.
class TaskWriter {
public:
    TaskWriter(const Rules& of, Account& account);
    TaskWriter(const TaskWriter&) = delete;
    virtual ~TaskWriter() = default;

    /// Fills in `task` and `atoms`.
    virtual void write() = 0;

    /// The condition that a plan is meant to bring about, or null if there is no single one.
    virtual const Node* goal_condition() const = 0;

    /// Adds what it takes to meet a goal under `frame`. Returns false if nothing can.
    bool conjoin(Goal goal, GroundLiterals& into);

    /// Visits a connective's parts, or a quantifier's instances that matter, until `visit` returns false.
    bool for_each_part(Goal goal, const std::function<bool(Goal)>& visit);

    Goal goal_of(const Node& condition, bool wanted = true) const { return {rules.nodes.data, condition, wanted}; }

    const Rules& rules;
    Atoms atoms;
    GroundTask task;
    std::array<Value, max_variables> frame{};

protected:
    /// As `conjoin`, for a goal that is neither a connective nor a quantifier.
    virtual bool conjoin_atom(Goal goal, GroundLiterals& into) = 0;

    /// Binds a quantifier's variables in `frame`, at least in every way that can make a difference.
    virtual bool for_each_instance(const Node& quantifier, const std::function<bool()>& visit) = 0;

    /// Sorts a conjunction, and says whether it is free of contradiction.
    static bool settle(GroundLiterals& literals);

    /// The distinct conjunctions that meet a goal: the empty one alone if it is always met.
    Ways alternatives(Goal goal);

    // Each of these adds to a conjunction, and returns false if what it asks for cannot be.
    bool conjoin_one_of(Ways ways, GroundLiterals& into);
    bool conjoin_none_of(const Ways& ways, GroundLiterals& into);
    bool conjoin_comparison(Op op, bool wanted, const Linear& left, const Linear& right, GroundLiterals& into);
    bool conjoin_has_value(const Linear& sum, GroundLiterals& into);

    /// The ways for a conjunction to fail.
    static Ways failures_of(const GroundLiterals& conjunction);

    void add_axioms(Fact head, Ways bodies);
    Fact add_fact(GroundFact fact);
    int add_quantity(Quantity quantity);

    /// Adds an operator, after adding to its precondition whatever its updates need. Two assignments to one quantity
    /// conflict, unless they `may_agree` and do.
    void add_operator(Operator op, bool may_agree);

    Account& account_;

private:
    bool disjoin(Goal goal, Ways& ways);
    bool conjoin_inequality(Inequality inequality, GroundLiterals& into);
    bool conjoin_extreme(const Inequality& inequality, GroundLiterals& into) const;
    bool guard_updates(Operator& op, bool may_agree);
    Fact fact_for(Ways ways);

    ListSet conjunctions_;
    ListSet disjunctions_;
    Facts disjunction_facts_;
    InequalityIndex inequalities_;
};

}  // namespace precept::detail::planning
