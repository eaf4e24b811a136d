#pragma once

#include <precept/engine/planner/search/propositions.hpp>
#include <precept/engine/planner/store/interned.hpp>
#include <precept/engine/planner/store/queues.hpp>

namespace precept::detail::planning {

/// The FF heuristic: the length of a relaxed plan, made of the achievers that the additive heuristic finds cheapest.
class RelaxedPlan {
public:
    RelaxedPlan(const StateSpace& space, const RelaxedTask& relaxed, Account& account);

    /// Nothing if the state is a dead end.
    std::optional<int> estimate(const State& state);

    /// Whether the last relaxed plan could start with this operator.
    bool prefers(int op) const { return preferred_in_[op] == evaluation_; }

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

    struct Achiever {
        int bundle = 0;
        int op = RelaxedTask::no_owner;
    };

    bool explore(const State& state);
    void fire(int bundle);
    int extract();

    const Packing& packing_;
    const RelaxedTask& relaxed_;
    Account& account_;
    Lists<Proposition> needs_;  // by bundle
    Lists<Gift> gifts_;
    Lists<int> needed_by_;
    Metered<Bundle> fresh_;
    Metered<Bundle> bundles_;
    std::vector<int> costs_;  // by proposition
    std::vector<Achiever> achievers_;
    CostQueue queue_;
    std::vector<Proposition> pending_;
    std::int64_t evaluation_ = 0;
    Metered<std::int64_t> used_in_;  // by operator: the last evaluation whose plan had it
    Metered<std::int64_t> preferred_in_;
};

}  // namespace precept::detail::planning
