#include <precept/engine/planner/improve/weighted.hpp>
#include <precept/engine/planner/search/relaxed_plan.hpp>

namespace precept::detail::planning {
namespace {

/// What the estimate counts for in each pass, where the way so far counts for 2.
constexpr std::array<std::int64_t, 5> weights = {10, 6, 4, 3, 2};

/// Costs are ranked in units that make the dearest step count for at most about so many steps.
Cost unit_for(const GroundTask& task) {
    constexpr Cost heaviest = 200;
    Cost dearest = task.cost_scale;
    for (const Operator& op : task.operators) dearest = std::max(dearest, op.cost);
    return 1 + dearest / heaviest;
}

/// Like the greedy search, it evaluates a state only on taking it up, and gives preferred operators a queue of their
/// own.
class WeightedSearch final : public TaskSearch {
public:
    WeightedSearch(const Brief& brief, Account& account)
        : TaskSearch(brief, account),
          unit_(unit_for(*brief.task)),
          relaxed_plan_(space_, *brief.relaxed, account, unit_),
          next_(space_.start()) {}

    void advance() override {
        if (!pass_) {
            pass_.emplace(account_.budget(), space_.words());
            next_ = space_.start();
            return visit({});
        }
        if (pass_->all.empty()) return exhaust(std::min(brief_.ceiling, cheapest_plan_));
        const bool prefers = !pass_->preferred.empty() && (pass_->boost > 0 || ++turns_ % 2 == 0);
        if (prefers && pass_->boost > 0) --pass_->boost;
        OpenList<Arrival>& queue = prefers ? pass_->preferred : pass_->all;
        const Arrival arrival = queue.front();
        queue.pop();
        account_.work(64 + 8 * next_.size());
        const Path parent = *pass_->paths[arrival.parent];
        if (parent.spent > *pass_->cheapest[parent.state]) return;
        space_.load(pass_->states[parent.state], state_);
        const Cost cost = space_.cost(state_, arrival.op);
        if (space_.apply(state_, arrival.op, next_.data()))
            visit({arrival.parent, arrival.op, 0, parent.spent + cost, parent.rank + weight_of(cost, unit_)});
    }

    const char* shortcoming() const override { return space_.shortcoming(floor != no_ceiling); }

private:
    struct Path {
        int parent = -1;
        int op = -1;
        int state = 0;
        Cost spent = 0;
        std::int64_t rank = 0;  // in the units of the estimate
    };

    struct Pass {
        Pass(Budget& budget, int words)
            : states(budget, words), cheapest(budget, 1), paths(budget, 1), all(budget), preferred(budget) {}

        StateSet states;
        Rows<Cost> cheapest;  // by state
        Rows<Path> paths;
        OpenList<Arrival> all;
        OpenList<Arrival> preferred;
        int fewest = std::numeric_limits<int>::max();
        int boost = 0;  // turns that the preferred queue has gained by progress
    };

    /// Takes up a path that ends in `next_`.
    void visit(Path path) {
        const Cost ceiling = std::min(brief_.ceiling, cheapest_plan_);
        if (brief_.task->costs_only_grow() && path.spent >= ceiling) return;
        const auto [state, fresh] = pass_->states.insert(next_.data());
        if (fresh) pass_->cheapest.add(&path.spent);
        if (!fresh && path.spent >= *pass_->cheapest[state]) return;
        *pass_->cheapest[path.state = state] = path.spent;
        const int number = pass_->paths.add(&path);
        space_.load(next_.data(), state_);
        if (space_.is_goal(state_) && path.spent + space_.closing_cost(state_) < ceiling) {
            cheapest_plan_ = path.spent + space_.closing_cost(state_);
            found = {route_to(pass_->paths, number)};
            if (passes_ + 1 < weights.size()) {
                ++passes_;
                return pass_.reset();
            }
        }
        if (const std::optional<int> estimate = relaxed_plan_.estimate(state_)) expand(number, *estimate);
    }

    void expand(int number, int estimate) {
        constexpr int boost = 1000;
        ++expanded;
        if (estimate < pass_->fewest) pass_->boost += boost;
        pass_->fewest = std::min(pass_->fewest, estimate);
        space_.applicable(state_, operators_);
        account_.work(16 * operators_.size());
        for (const int op : operators_) {
            const std::int64_t rank = pass_->paths[number]->rank + weight_of(space_.cost(state_, op), unit_);
            const OpenList<Arrival>::Key key = {2 * rank + weights[passes_] * estimate, estimate};
            pass_->all.push(key, {number, op});
            if (relaxed_plan_.prefers(op)) pass_->preferred.push(key, {number, op});
        }
    }

    Cost unit_;
    RelaxedPlan relaxed_plan_;
    std::optional<Pass> pass_;
    std::size_t passes_ = 0;
    std::uint64_t turns_ = 0;
    Cost cheapest_plan_ = no_ceiling;
    std::vector<Word> next_;
    State state_;
    std::vector<int> operators_;
};

}  // namespace

std::unique_ptr<Search> weighted_search(const Brief& brief, Account& account) {
    return std::make_unique<WeightedSearch>(brief, account);
}

}  // namespace precept::detail::planning
