#include <precept/engine/planner/search/novelty.hpp>
#include <precept/engine/planner/search/sweeping.hpp>
#include <precept/engine/planner/store/queues.hpp>

namespace precept::detail::planning {
namespace {

/// Best-first search that ranks each state as it is made. Two queues take turns: the nearest state, and the nearest
/// of the most novel.
class SweepingSearch final : public TaskSearch {
public:
    SweepingSearch(const Brief& brief, Account& account)
        : TaskSearch(brief, account),
          novelty_(*brief.task, account),
          states_(account.budget(), space_.words()),
          arrivals_(account.budget(), 1),
          is_expanded_(account.budget()),
          nearest_(account.budget()),
          novel_(account.budget()),
          next_(space_.start()) {
        visit({});
    }

    void advance() override {
        OpenList<int>& queue = expanded % 2 == 0 ? nearest_ : novel_;
        if (queue.empty()) return exhaust();
        const int number = queue.front();
        queue.pop();
        account_.work(16);
        if (is_expanded_[number]) return;
        is_expanded_[number] = true;
        ++expanded;
        space_.load(states_[number], state_);
        space_.applicable(state_, operators_);
        for (const int op : operators_) {
            account_.work(48 + 2 * next_.size());
            if (!is_over && space_.apply(state_, op, next_.data())) visit({number, op});
        }
    }

    const char* shortcoming() const override { return space_.shortcoming(false); }

private:
    /// Takes note of the state in `next_`.
    void visit(Arrival arrival) {
        constexpr double fineness = 1000;
        constexpr double furthest = 1e15;
        const auto [number, fresh] = states_.insert(next_.data());
        if (!fresh) return;
        arrivals_.add(&arrival);
        is_expanded_.push_back(false);
        space_.load(next_.data(), child_);
        int unmet = 0;
        double distance = 0;
        for (const GroundLiteral goal : space_.task().goal) {
            if (space_.packing().holds(child_.words.data(), goal)) continue;
            ++unmet;
            const int inequality = space_.task().facts[fact_of(goal)].inequality;
            distance += inequality >= 0 && child_.margins[inequality] < 0 ? -child_.margins[inequality] : 1;
        }
        if (unmet == 0) {
            found = {route_to(arrivals_, number)};
            is_over = true;
            return;
        }
        account_.work(64 + 4 * next_.size() + space_.task().goal.size());
        const auto rank = static_cast<std::int64_t>(fineness * std::min(distance, furthest));
        nearest_.push({rank, 0}, number);
        novel_.push({novelty_.rate(child_, unmet), rank}, number);
    }

    Novelty novelty_;
    StateSet states_;
    Rows<Arrival> arrivals_;  // by state, as is the next
    Metered<bool> is_expanded_;
    OpenList<int> nearest_;
    OpenList<int> novel_;
    std::vector<Word> next_;
    State state_;
    State child_;
    std::vector<int> operators_;
};

}  // namespace

std::unique_ptr<Search> sweeping_search(const Brief& brief, Account& account) {
    return std::make_unique<SweepingSearch>(brief, account);
}

}  // namespace precept::detail::planning
