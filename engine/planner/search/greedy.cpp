#include <precept/engine/planner/search/greedy.hpp>
#include <precept/engine/planner/search/landmarks.hpp>
#include <precept/engine/planner/search/lookahead.hpp>
#include <precept/engine/planner/search/novelty.hpp>
#include <precept/engine/planner/search/relaxed_plan.hpp>

namespace precept::detail::planning {
namespace {

/// Greedy best-first search that evaluates a state only on taking it up, ranking its successors by its own estimates.
/// Four queues take turns: by relaxed plan and by landmarks, each for all operators and for preferred ones. When the
/// estimates stop improving, as they do on a plateau or in a dead end that they cannot see, half of the turns go to
/// exploring instead: novel states, and random ones from every depth and estimate.
class GreedySearch final : public TaskSearch {
public:
    GreedySearch(const Brief& brief, Account& account, bool leaps)
        : TaskSearch(brief, account),
          leaps_(leaps),
          relaxed_plan_(space_, *brief.relaxed, account),
          lookahead_(space_, *brief.relaxed, relaxed_plan_, account),
          landmarks_(space_, leaps ? nullptr : brief.relaxed, account),
          novelty_(*brief.task, account),
          states_(account.budget(), space_.words()),
          arrivals_(account.budget(), 1),
          seen_landmarks_(account.budget(), landmarks_.words()),
          choices_(account.budget()),
          leaps_taken_(account.budget()),
          novel_(account.budget()),
          lottery_(account.budget()),
          next_(space_.start()) {
        for (int queue = 0; queue < queue_count; ++queue) queues_.emplace_back(account.budget());
    }

    void advance() override {
        if (states_.size() == 0) return visit({});
        if (may_leap_) return leap();
        // Each of these is given every successor, so once any is empty, all have been tried.
        if (queues_[by_plan].empty() || novel_.empty() || lottery_.empty()) return exhaust();
        const Arrival arrival = take();
        account_.work(8 * next_.size());
        look_at(arrival.parent);
        if (space_.apply(state_, arrival.op, next_.data())) visit(arrival);
    }

    const char* shortcoming() const override { return space_.shortcoming(false); }

private:
    enum : std::uint8_t { by_plan, by_plan_preferred, by_landmarks, by_landmarks_preferred, queue_count };

    /// The turns that preferred operators gain whenever an estimate improves.
    static constexpr int boost = 1000;

    /// How many states without an improvement start the exploring.
    static constexpr std::uint64_t patience = 100;

    /// How many leaps in a row may fail to come nearer the goal than the earlier ones.
    static constexpr int most_vain_leaps = 20;

    struct Arrival {
        int parent = -1;
        int op = -1;  // or the complement of a number in `leaps_taken_`
        int depth = 0;
    };

    /// Successors share their parent's rank, so one entry stands for them all: a run of the parent's choices.
    struct Untried {
        int parent = 0;
        int next = 0;
        int end = 0;
    };

    void look_at(int number) {
        if (std::exchange(looking_at_, number) != number) space_.load(states_[number], state_);
    }

    /// Takes up the state in `next_`.
    void visit(Arrival arrival) {
        const auto [number, fresh] = states_.insert(next_.data());
        if (!fresh) return;
        arrivals_.add(&arrival);
        account_.work(256);
        look_at(number);
        if (space_.is_goal(state_)) {
            found = {route()};
            is_over = true;
            return;
        }
        seen_.assign(landmarks_.words(), 0);
        seen_landmarks_.add(arrival.parent < 0 ? seen_.data() : seen_landmarks_[arrival.parent]);
        const std::optional<int> steps = relaxed_plan_.estimate(state_);
        if (!steps) {
            choices_.add({});
            return;
        }
        expand(number, *steps, landmarks_.estimate(state_, seen_landmarks_[number]));
        if (arrival.op >= 0 || *steps < fewest_by_leaps_) {
            fewest_by_leaps_ = *steps;
            vain_leaps_ = 0;
        }
        last_estimate_ = *steps;
        may_leap_ = leaps_ && vain_leaps_++ < most_vain_leaps;
    }

    void leap() {
        may_leap_ = false;
        const int parent = std::exchange(looking_at_, -1);
        const Route& steps = lookahead_.run(state_, last_estimate_);
        std::copy_n(state_.words.begin(), next_.size(), next_.begin());
        if (states_.find(next_.data()) < 0) visit({parent, ~leaps_taken_.add(steps), arrivals_[parent]->depth + 1});
    }

    void expand(int number, int steps, int landmarks) {
        ++expanded;
        if (steps < fewest_steps_ || landmarks < fewest_landmarks_) {
            fewest_steps_ = std::min(fewest_steps_, steps);
            fewest_landmarks_ = std::min(fewest_landmarks_, landmarks);
            improved_at_ = expanded;
            turns_[by_plan_preferred] -= boost;
            turns_[by_landmarks_preferred] -= boost;
        }
        space_.applicable(state_, operators_);
        const auto others =
            std::partition(operators_.begin(), operators_.end(), [&](int op) { return relaxed_plan_.prefers(op); });
        // Breaking ties alike in every state keeps the search to one line of attack.
        std::sort(operators_.begin(), others);
        std::sort(others, operators_.end());
        choices_.add(operators_);

        const Untried all{number, 0, count_of(operators_)};
        const Untried preferred{number, 0, static_cast<int>(others - operators_.begin())};
        if (all.end > 0) {
            queues_[by_plan].push({steps, 0}, all);
            queues_[by_landmarks].push({landmarks, 0}, all);
            novel_.push({novelty_.rate(state_, landmarks), landmarks}, all);
            lottery_.push({steps, arrivals_[number]->depth}, all);
        }
        if (preferred.end > 0) {
            queues_[by_plan_preferred].push({steps, 0}, preferred);
            queues_[by_landmarks_preferred].push({landmarks, 0}, preferred);
        }
    }

    Arrival take_from(auto& queue, Untried& untried) {
        const Arrival arrival{untried.parent, choices_[untried.parent][untried.next],
                              arrivals_[untried.parent]->depth + 1};
        if (++untried.next == untried.end) queue.pop();
        return arrival;
    }

    Arrival take() {
        if (expanded - improved_at_ > patience) {
            if (++stalled_turns_ % 4 == 0) return take_from(novel_, novel_.front());
            if (stalled_turns_ % 4 == 2) return take_from(lottery_, lottery_.draw());
        }
        int chosen = by_plan;
        for (int queue = 0; queue < queue_count; ++queue)
            if (!queues_[queue].empty() && turns_[queue] < turns_[chosen]) chosen = queue;
        ++turns_[chosen];
        return take_from(queues_[chosen], queues_[chosen].front());
    }

    Route route() const {
        Route operators;
        for (Arrival at = *arrivals_[states_.size() - 1]; at.parent >= 0; at = *arrivals_[at.parent]) {
            const std::span<const int> steps = at.op >= 0 ? std::span<const int>(&at.op, 1) : leaps_taken_[~at.op];
            operators.insert(operators.end(), steps.rbegin(), steps.rend());
        }
        std::reverse(operators.begin(), operators.end());
        return operators;
    }

    bool leaps_;
    RelaxedPlan relaxed_plan_;
    Lookahead lookahead_;
    LandmarkCount landmarks_;
    Novelty novelty_;

    StateSet states_;
    Rows<Arrival> arrivals_;  // by state, as are the next two
    Rows<Word> seen_landmarks_;
    Lists<int> choices_;  // applicable operators, the preferred ones first
    Lists<int> leaps_taken_;

    std::vector<OpenList<Untried>> queues_;
    OpenList<Untried> novel_;
    Lottery<Untried> lottery_;
    std::array<std::int64_t, queue_count> turns_{};
    std::uint64_t stalled_turns_ = 0;
    std::uint64_t improved_at_ = 0;
    int fewest_steps_ = std::numeric_limits<int>::max();
    int fewest_landmarks_ = std::numeric_limits<int>::max();

    bool may_leap_ = false;  // from the state that was estimated last
    int last_estimate_ = 0;
    int fewest_by_leaps_ = std::numeric_limits<int>::max();
    int vain_leaps_ = 0;

    std::vector<Word> next_;
    State state_;
    int looking_at_ = -1;
    std::vector<int> operators_;
    std::vector<Word> seen_;
};

}  // namespace

std::unique_ptr<Search> greedy_search(const Brief& brief, Account& account) {
    return std::make_unique<GreedySearch>(brief, account, false);
}

std::unique_ptr<Search> leaping_search(const Brief& brief, Account& account) {
    return std::make_unique<GreedySearch>(brief, account, true);
}

}  // namespace precept::detail::planning
