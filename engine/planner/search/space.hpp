#pragma once

#include <precept/engine/planner/ground/mutexes.hpp>
#include <precept/engine/planner/search/reckoner.hpp>

#include <optional>

namespace precept::detail::planning {

/// Works out derived facts, in time proportional to the axioms that the state touches.
class Deriver {
public:
    Deriver(const GroundTask& task, const Packing& packing, Account& account);
    void derive(State& state);

private:
    void meet(GroundLiteral literal, State& state);
    void conclude(int axiom, State& state);

    const Packing& packing_;
    Account& account_;
    Lists<int> readers_;  // by literal: the axioms that need it
    Facts heads_;
    std::vector<int> sizes_;
    std::vector<int> unmet_;
    std::vector<int> unconditional_;
    Facts negated_;  // each after all that it depends on
};

/// Finds the operators whose preconditions hold. Those that begin alike share their tests, in a trie.
class OperatorIndex {
public:
    OperatorIndex(const GroundTask& task, const Packing& packing, Account& account);
    void applicable(const State& state, std::vector<int>& into) const;

private:
    /// Nodes lie in preorder, so a failed test jumps over everything below it.
    struct Test {
        GroundLiteral literal = 0;
        int after = 0;
        int first_operator = 0;  // they run up to the next test's
    };

    void scan(int first, int last, const State& state, std::vector<int>& into) const;

    const Packing& packing_;
    Metered<Test> tests_;
    Metered<int> operators_;
    std::vector<int> roots_;  // by literal: the test at the top of the trie, or -1
    std::vector<int> negative_roots_;
};

/// The states of a ground task, and the moves between them.
class StateSpace {
public:
    StateSpace(const GroundTask& task, const Mutexes& mutexes, Account& account);
    StateSpace(const StateSpace&) = delete;

    const GroundTask& task() const { return task_; }
    const Packing& packing() const { return packing_; }
    int words() const { return packing_.stored_words(); }

    std::vector<Word> start();
    void load(const Word* stored, State& into);
    bool is_goal(const State& state);
    void applicable(const State& state, std::vector<int>& into);

    bool applies(const State& state, int op) const {
        return packing_.all_hold(state.words.data(), task_.operators[op].precondition);
    }

    /// Writes the stored words of the next state. Returns false if the goal is known to be out of reach from there.
    bool apply(const State& state, int op, Word* next);

    /// Applies an operator to a state in place, unless `apply` would return false. State::facts may be left out of
    /// date.
    bool step(State& state, int op);

    /// What an operator costs in a state, as the metric counts.
    Rational exact_cost(const State& state, int op) const;

    /// The same in the task's units, and what ending a plan in a state adds. They round down.
    Cost cost(const State& state, int op);
    Cost closing_cost(const State& state) { return in_units(task_.closing_cost.value(state.values)); }

    /// Why searching this space may have missed a plan, or a cheaper one; null if it cannot have.
    const char* shortcoming(bool of_costs) const;

private:
    Cost in_units(const Rational& cost);

    const GroundTask& task_;
    const Mutexes& mutexes_;
    Account& account_;
    Packing packing_;
    Reckoner reckoner_;
    Deriver deriver_;
    std::optional<OperatorIndex> index_;  // made on first use
    Facts adds_;
    std::vector<Word> stepped_;
    std::size_t last_unmet_goal_ = 0;
    bool has_updates_ = false;
    bool has_rounded_ = false;
};

}  // namespace precept::detail::planning
