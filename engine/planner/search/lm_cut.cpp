#include <precept/engine/planner/search/lm_cut.hpp>

namespace precept::detail::planning {
namespace {

constexpr Cost infinite_cost = std::numeric_limits<Cost>::max();

}  // namespace

LmCut::LmCut(const StateSpace& space, const RelaxedTask& relaxed, Account& account)
    : packing_(space.packing()),
      relaxed_(relaxed),
      account_(account),
      achievers_(relaxed.gives.inverted(relaxed.propositions)),
      rules_of_(account.budget()),
      cuts_(account.budget()),
      full_costs_(1, 0, account.budget()),
      unshared_(account.budget()),
      fresh_(account.budget()),
      progress_(account.budget()),
      in_zone_(relaxed.propositions) {
    for (const Operator& op : space.task().operators) full_costs_.push_back(op.cost);
    Lists<int> owners(account.budget());
    for (int rule = 0; rule < relaxed.needs.size(); ++rule) {
        owners.add({&relaxed.owners[rule], relaxed.owners[rule] == RelaxedTask::no_owner ? 0U : 1U});
        fresh_.push_back({count_of(relaxed.needs[rule])});
    }
    rules_of_ = owners.inverted(count_of(space.task().operators));
    reset();
}

void LmCut::reset() {
    estimate_ = 0;
    unshared_ = full_costs_;
    account_.work(unshared_.size() / 8);
}

void LmCut::inherit(Cut cut) {
    estimate_ += cut.share;
    for (const int op : operators_of(cut)) unshared_[op + 1] -= cut.share;
}

bool LmCut::complete(const State& state, std::vector<Cut>& found) {
    explore(state);
    if (costs_[relaxed_.goal] == infinite_cost) return false;
    while (costs_[relaxed_.goal] > 0) {
        const Cut cut = found.emplace_back(find_cut());
        inherit(cut);
        lower_costs(cut);
    }
    return true;
}

inline void LmCut::offer(int rule, Cost needs_cost) {
    const Cost cost = needs_cost + cost_of(rule);
    for (const Proposition given : relaxed_.gives[rule]) {
        if (costs_[given] <= cost) continue;
        costs_[given] = cost;
        queue_.push(cost, given);
    }
}

/// Computes h-max by Dijkstra's algorithm. Propositions leave the queue cheapest first, so the last need of a rule to
/// be met is its dearest, and becomes its supporter.
void LmCut::explore(const State& state) {
    account_.work(relaxed_.needs.items() + relaxed_.gives.items());
    progress_ = fresh_;
    costs_.assign(relaxed_.propositions, infinite_cost);
    queue_.clear();
    for_each_proposition(relaxed_, packing_, state, [&](Proposition proposition) {
        costs_[proposition] = 0;
        queue_.push(0, proposition);
    });
    while (!queue_.empty() && costs_[relaxed_.goal] > 0) {
        const auto [cost, proposition] = queue_.pop();
        if (costs_[proposition] < cost) continue;
        for (const int rule : relaxed_.needed_by[proposition]) {
            if (--progress_[rule].unmet > 0) continue;
            progress_[rule].supporter = proposition;
            offer(rule, cost);
        }
    }
}

void LmCut::choose_supporter(int rule) {
    Proposition& supporter = progress_[rule].supporter;
    for (const Proposition need : relaxed_.needs[rule])
        if (costs_[need] > costs_[supporter]) supporter = need;
    offer(rule, costs_[supporter]);
}

// Brings h-max up to date after the cut's operators became cheaper.
void LmCut::lower_costs(Cut cut) {
    for (const int op : operators_of(cut))
        for (const int rule : rules_of_[op])
            if (progress_[rule].unmet == 0) choose_supporter(rule);
    while (!queue_.empty() && costs_[relaxed_.goal] > 0) {
        const auto [cost, proposition] = queue_.pop();
        if (costs_[proposition] < cost) continue;
        account_.work(1 + relaxed_.needed_by[proposition].size());
        for (const int rule : relaxed_.needed_by[proposition])
            if (progress_[rule].supporter == proposition) choose_supporter(rule);
    }
}

// The goal zone is what leads to the goal by free rules, each from its supporter. Every relaxed plan has a first rule
// that enters it. Taking all that enter it, and not only those that can come first, saves a pass over the whole task
// for a cut that is seldom larger.
Cut LmCut::find_cut() {
    zone_.assign(1, relaxed_.goal);
    in_zone_[relaxed_.goal] = 1;
    crossing_.clear();
    for (std::size_t done = 0; done < zone_.size(); ++done) {  // the zone grows meanwhile
        account_.work(1 + achievers_[zone_[done]].size());
        for (const int rule : achievers_[zone_[done]]) {
            const Proposition supporter = progress_[rule].supporter;
            if (supporter < 0 || in_zone_[supporter] != 0) continue;
            if (cost_of(rule) > 0) {
                crossing_.push_back(rule);
            } else {
                in_zone_[supporter] = 1;
                zone_.push_back(supporter);
            }
        }
    }
    Cost share = std::numeric_limits<int>::max();
    operators_.clear();
    for (const int rule : crossing_) {
        if (in_zone_[progress_[rule].supporter] != 0) continue;
        operators_.push_back(relaxed_.owners[rule]);
        share = std::min(share, cost_of(rule));
    }
    for (const Proposition proposition : zone_) in_zone_[proposition] = 0;
    make_set(operators_);
    return {cuts_.insert(operators_).first, static_cast<int>(share)};
}

}  // namespace precept::detail::planning
