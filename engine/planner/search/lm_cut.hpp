#pragma once

#include <precept/engine/planner/search/propositions.hpp>
#include <precept/engine/planner/store/interned.hpp>
#include <precept/engine/planner/store/queues.hpp>

namespace precept::detail::planning {

/// A set of operators of which every plan uses one, and the share of their costs that has been counted for it.
struct Cut {
    int operators = 0;  // in LmCut::operators_of
    int share = 0;
};

/// The LM-cut heuristic, computed incrementally. A cut of a state is still a cut after any operator outside it, so a
/// state inherits most of its parent's, and only the few that are missing have to be found.
///
/// An operator's conditional effects draw on one cost, and axioms are free, so it is admissible for every task.
class LmCut {
public:
    LmCut(const StateSpace& space, const RelaxedTask& relaxed, Account& account);

    std::span<const int> operators_of(Cut cut) const { return cuts_[cut.operators]; }

    /// Starts on another state, with no cuts.
    void reset();
    void inherit(Cut cut);

    /// Adds cuts to `found` until there are no more. Returns false if the state is a dead end.
    bool complete(const State& state, std::vector<Cut>& found);

    /// The shares of all cuts since reset(): no plan from the state is cheaper.
    Cost estimate() const { return estimate_; }

    /// What is left of an operator's cost. By this much it raises the cost so far plus the inherited estimate.
    Cost unshared(int op) const { return unshared_[op + 1]; }

private:
    struct Progress {
        int unmet = 0;
        Proposition supporter = -1;  // the dearest thing that the rule needs, once it has them all
    };

    Cost cost_of(int rule) const { return unshared(relaxed_.owners[rule]); }
    void offer(int rule, Cost needs_cost);
    void explore(const State& state);
    void lower_costs(Cut cut);
    void choose_supporter(int rule);
    Cut find_cut();

    const Packing& packing_;
    const RelaxedTask& relaxed_;
    Account& account_;
    Lists<int> achievers_;  // by proposition
    Lists<int> rules_of_;   // by operator
    ListSet cuts_;

    Cost estimate_ = 0;
    Metered<Cost> full_costs_;  // first that of rules without an owner, then by operator
    Metered<Cost> unshared_;
    Metered<Progress> fresh_;  // by rule
    Metered<Progress> progress_;
    std::vector<Cost> costs_;  // by proposition: h-max
    CostQueue queue_;

    std::vector<char> in_zone_;
    std::vector<Proposition> zone_;
    std::vector<int> crossing_;
    std::vector<int> operators_;
};

}  // namespace precept::detail::planning
