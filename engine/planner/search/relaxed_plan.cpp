#include <precept/engine/planner/search/relaxed_plan.hpp>

namespace precept::detail::planning {
namespace {

constexpr int beyond_reach = std::numeric_limits<int>::max();
constexpr int dearest_sum = 1 << 29;  // additive costs can grow exponentially

}  // namespace

RelaxedPlan::RelaxedPlan(const StateSpace& space, const RelaxedTask& relaxed, Account& account)
    : packing_(space.packing()),
      relaxed_(relaxed),
      account_(account),
      needs_(account.budget()),
      gifts_(account.budget()),
      needed_by_(account.budget()),
      fresh_(account.budget()),
      bundles_(account.budget()),
      achievers_(relaxed.propositions),
      used_in_(space.task().operators.size(), account.budget()),
      preferred_in_(used_in_) {
    // A bundle's key is what it needs, then whether it takes a step.
    ListSet keys(account.budget());
    Lists<int> bundle_of(account.budget());
    std::vector<int> key;
    for (int rule = 0; rule < relaxed.needs.size(); ++rule) {
        key.assign(relaxed.needs[rule].begin(), relaxed.needs[rule].end());
        key.push_back(relaxed.owners[rule] == RelaxedTask::no_owner ? 0 : 1);
        bundle_of.add(std::array{keys.insert(key).first});
        account.work(8 * key.size());
    }
    const Lists<int> rules = bundle_of.inverted(keys.size());
    std::vector<int> last_giver(relaxed.propositions, -1);
    std::vector<Gift> gifts;
    for (int bundle = 0; bundle < keys.size(); ++bundle) {
        gifts.clear();
        for (const int rule : rules[bundle])
            for (const Proposition given : relaxed.gives[rule])
                if (std::exchange(last_giver[given], bundle) != bundle) gifts.push_back({given, relaxed.owners[rule]});
        gifts_.add(gifts);
        needs_.add(relaxed.needs[rules[bundle][0]]);
        fresh_.push_back({count_of(needs_[bundle]), keys[bundle].back()});
    }
    needed_by_ = needs_.inverted(relaxed.propositions);
}

std::optional<int> RelaxedPlan::estimate(const State& state) {
    ++evaluation_;
    account_.work(needs_.items() + gifts_.items() + relaxed_.propositions);
    if (!explore(state)) return std::nullopt;
    return extract();
}

void RelaxedPlan::fire(int bundle) {
    const int cost = bundles_[bundle].cost;
    for (const auto [proposition, op] : gifts_[bundle]) {
        if (costs_[proposition] <= cost) continue;
        costs_[proposition] = cost;
        achievers_[proposition] = {bundle, op};
        queue_.push(cost, proposition);
    }
}

/// Finds a cheapest achiever for each proposition until the goal has one, and says whether it has. A bundle costs the
/// sum of its needs, which is capped so that it cannot overflow.
bool RelaxedPlan::explore(const State& state) {
    bundles_ = fresh_;
    costs_.assign(relaxed_.propositions, beyond_reach);
    queue_.clear();
    for_each_proposition(relaxed_, packing_, state, [&](Proposition proposition) {
        costs_[proposition] = 0;
        achievers_[proposition].bundle = -1;
        queue_.push(0, proposition);
    });
    while (!queue_.empty() && costs_[relaxed_.goal] == beyond_reach) {
        const auto [queued_at, proposition] = queue_.pop();
        const int cost = costs_[proposition];
        if (cost < queued_at) continue;
        for (const int index : needed_by_[proposition]) {
            Bundle& bundle = bundles_[index];
            bundle.cost = std::min(bundle.cost + cost, dearest_sum);
            if (--bundle.unmet == 0) fire(index);
        }
    }
    return costs_[relaxed_.goal] != beyond_reach;
}

/// Follows the achievers back from the goal and counts their operators, each once. Those whose needs cost nothing are
/// marked as preferred.
int RelaxedPlan::extract() {
    int length = 0;
    pending_.assign(1, relaxed_.goal);
    while (!pending_.empty()) {
        Achiever& achiever = achievers_[pending_.back()];
        pending_.pop_back();
        const int bundle = std::exchange(achiever.bundle, -1);
        if (bundle < 0) continue;
        pending_.insert(pending_.end(), needs_[bundle].begin(), needs_[bundle].end());
        if (achiever.op == RelaxedTask::no_owner) continue;
        if (std::exchange(used_in_[achiever.op], evaluation_) != evaluation_) ++length;
        if (bundles_[bundle].cost == 1) preferred_in_[achiever.op] = evaluation_;
    }
    return length;
}

}  // namespace precept::detail::planning
