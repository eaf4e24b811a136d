#pragma once

#include <precept/engine/planner/search/propositions.hpp>
#include <precept/engine/planner/store/interned.hpp>
#include <precept/engine/planner/store/queues.hpp>

namespace precept::detail::planning {

/// The FF heuristic: the length of a relaxed plan, made of the achievers that the additive heuristic finds cheapest.
/// An operator counts as often as it must be repeated to meet an inequality.
class RelaxedPlan {
public:
    /// How the last estimate achieved a proposition.
    struct Recipe {
        std::span<const Proposition> needs;
        int op = RelaxedTask::no_owner;
    };

    /// With a `unit`, each operator counts for a further step for every so much that it costs.
    RelaxedPlan(const StateSpace& space, const RelaxedTask& relaxed, Account& account, Cost unit = 0);

    /// Nothing if the state is a dead end.
    std::optional<int> estimate(const State& state);

    /// Whether the last relaxed plan could start with this operator.
    bool prefers(int op) const { return uses_[op].preferred_in == evaluation_; }

    /// The additive estimate of a proposition, if the last relaxed plan needs it.
    int cost_of(Proposition proposition) const { return costs_[proposition]; }

    /// Nothing if the proposition held already, or was not reached.
    std::optional<Recipe> recipe_for(Proposition proposition) const;

private:
    /// Rules that need the same propositions are explored as one bundle.
    struct Bundle {
        int unmet = 0;
        int cost = 0;
    };

    struct Gift {
        Proposition proposition = 0;
        int op = RelaxedTask::no_owner;
    };

    /// A gift that may take several steps.
    struct Repeated {
        Gift gift;
        RelaxedTask::Push push;
    };

    struct Achiever {
        int bundle = 0;
        int op = RelaxedTask::no_owner;
        int times = 1;
        int followed_in = 0;  // an evaluation
    };

    struct Use {
        int used_in = 0;  // the last evaluation whose plan had it
        int preferred_in = 0;
        int times = 0;
    };

    bool explore(const State& state);
    void fire(int bundle, const State& state);
    int times_needed(const RelaxedTask::Push& push, const State& state) const;
    int extract();

    const Packing& packing_;
    const RelaxedTask& relaxed_;
    Account& account_;
    Lists<Proposition> needs_;  // by bundle
    Lists<Gift> gifts_;
    Lists<Repeated> repeated_;
    Lists<int> needed_by_;
    Metered<Bundle> fresh_;
    Metered<Bundle> bundles_;
    std::vector<int> costs_;  // by proposition
    std::vector<Achiever> achievers_;
    CostQueue queue_;
    std::vector<Proposition> pending_;
    int evaluation_ = 0;
    Metered<Use> uses_;  // by operator
};

/// How many steps an operator of this cost counts for.
int weight_of(Cost cost, Cost unit);

}  // namespace precept::detail::planning
