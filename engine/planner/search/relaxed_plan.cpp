#include <precept/engine/planner/search/relaxed_plan.hpp>

#include <cmath>

namespace precept::detail::planning {
namespace {

constexpr int beyond_reach = std::numeric_limits<int>::max();
constexpr int dearest_sum = 1 << 29;  // additive costs can grow exponentially
constexpr int most_times = 1 << 20;

int capped(std::int64_t sum) { return static_cast<int>(std::min<std::int64_t>(sum, dearest_sum)); }

}  // namespace

int weight_of(Cost cost, Cost unit) { return unit == 0 ? 1 : capped(1 + std::max<Cost>(cost, 0) / unit); }

RelaxedPlan::RelaxedPlan(const StateSpace& space, const RelaxedTask& relaxed, Account& account, Cost unit)
    : packing_(space.packing()),
      relaxed_(relaxed),
      account_(account),
      needs_(account.budget()),
      gifts_(account.budget()),
      repeated_(account.budget()),
      needed_by_(account.budget()),
      fresh_(account.budget()),
      bundles_(account.budget()),
      achievers_(relaxed.propositions),
      uses_(space.task().operators.size(), account.budget()) {
    const GroundTask& task = space.task();
    // A bundle's key is what it needs, then how many steps it counts for.
    ListSet keys(account.budget());
    Lists<int> bundle_of(account.budget());
    std::vector<int> key;
    for (int rule = 0; rule < relaxed.needs.size(); ++rule) {
        const int op = relaxed.owners[rule];
        key.assign(relaxed.needs[rule].begin(), relaxed.needs[rule].end());
        key.push_back(op == RelaxedTask::no_owner ? 0 : weight_of(task.operators[op].cost, unit));
        bundle_of.add(std::array{keys.insert(key).first});
        account.work(8 * key.size());
    }
    const Lists<int> rules = bundle_of.inverted(keys.size());
    std::vector<int> last_giver(relaxed.propositions, -1);
    std::vector<int> last_pusher(relaxed.propositions, -1);
    std::vector<Gift> gifts;
    std::vector<Repeated> repeated;
    for (int bundle = 0; bundle < keys.size(); ++bundle) {
        gifts.clear();
        repeated.clear();
        for (const int rule : rules[bundle]) {
            for (const RelaxedTask::Push& push :
                 std::ranges::equal_range(relaxed.pushes, rule, {}, &RelaxedTask::Push::rule)) {
                if (!push.repeats) continue;
                const Proposition given = positive(task.inequalities[push.inequality].fact);
                repeated.push_back({{given, relaxed.owners[rule]}, push});
                last_pusher[given] = rule;
            }
            for (const Proposition given : relaxed.gives[rule])
                if (last_pusher[given] != rule && std::exchange(last_giver[given], bundle) != bundle)
                    gifts.push_back({given, relaxed.owners[rule]});
        }
        gifts_.add(gifts);
        if (!relaxed.pushes.empty()) repeated_.add(repeated);
        needs_.add(relaxed.needs[rules[bundle][0]]);
        fresh_.push_back({count_of(needs_[bundle]), keys[bundle].back()});
    }
    needed_by_ = needs_.inverted(relaxed.propositions);
}

std::optional<int> RelaxedPlan::estimate(const State& state) {
    evaluation_ = evaluation_ % beyond_reach + 1;
    account_.work(needs_.items() + gifts_.items() + repeated_.items() + relaxed_.propositions);
    if (!explore(state)) return std::nullopt;
    return extract();
}

std::optional<RelaxedPlan::Recipe> RelaxedPlan::recipe_for(Proposition proposition) const {
    const Achiever& achiever = achievers_[proposition];
    if (costs_[proposition] == beyond_reach || achiever.bundle < 0) return std::nullopt;
    return Recipe{needs_[achiever.bundle], achiever.op};
}

// A rate that is not positive yet is taken to be 1. Raising it is a need of its own.
int RelaxedPlan::times_needed(const RelaxedTask::Push& push, const State& state) const {
    double gain = push.most;
    if (push.rate >= 0) {
        const Linear& rate = relaxed_.rates[push.rate];
        gain = rate.constant.real();
        for (const auto& [quantity, factor] : rate.summands) gain += factor.real() * state.reals[quantity];
    }
    const double times = std::ceil(-state.margins[push.inequality] / (gain > 0 ? gain : 1) - 1e-9);
    return times > 1 ? static_cast<int>(std::min<double>(times, most_times)) : 1;
}

void RelaxedPlan::fire(int bundle, const State& state) {
    const int cost = bundles_[bundle].cost;
    for (const auto [proposition, op] : gifts_[bundle]) {
        if (costs_[proposition] <= cost) continue;
        costs_[proposition] = cost;
        achievers_[proposition] = {bundle, op};
        queue_.push(cost, proposition);
    }
    if (repeated_.size() == 0) return;
    for (const auto& [gift, push] : repeated_[bundle]) {
        if (costs_[gift.proposition] <= cost) continue;
        const int times = times_needed(push, state);
        const int total = capped(cost + std::int64_t{times - 1} * fresh_[bundle].cost);
        if (costs_[gift.proposition] <= total) continue;
        costs_[gift.proposition] = total;
        achievers_[gift.proposition] = {bundle, gift.op, times};
        queue_.push(total, gift.proposition);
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
            if (--bundle.unmet == 0) fire(index, state);
        }
    }
    return costs_[relaxed_.goal] != beyond_reach;
}

/// Follows the achievers back from the goal and counts their operators, each as often as any one use needs. Those
/// whose needs cost nothing are marked as preferred.
int RelaxedPlan::extract() {
    std::int64_t length = 0;
    pending_.assign(1, relaxed_.goal);
    while (!pending_.empty()) {
        Achiever& achiever = achievers_[pending_.back()];
        pending_.pop_back();
        const int bundle = achiever.bundle;
        if (bundle < 0 || std::exchange(achiever.followed_in, evaluation_) == evaluation_) continue;
        pending_.insert(pending_.end(), needs_[bundle].begin(), needs_[bundle].end());
        if (achiever.op == RelaxedTask::no_owner) continue;
        Use& use = uses_[achiever.op];
        if (std::exchange(use.used_in, evaluation_) != evaluation_) use.times = 0;
        const int more = std::max(0, achiever.times - use.times);
        use.times += more;
        length += std::int64_t{more} * fresh_[bundle].cost;
        if (bundles_[bundle].cost == fresh_[bundle].cost) use.preferred_in = evaluation_;
    }
    return capped(length);
}

}  // namespace precept::detail::planning
