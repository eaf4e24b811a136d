#include <precept/engine/planner/search/greedy.hpp>
#include <precept/engine/planner/search/landmarks.hpp>
#include <precept/engine/planner/search/novelty.hpp>
#include <precept/engine/planner/search/relaxed_plan.hpp>

#include <fmt/core.h>

namespace precept::detail::planning {
namespace {

/// Greedy best-first search that evaluates a state only on taking it up, ranking its successors by its own estimates.
/// Four queues take turns: by relaxed plan and by landmarks, each for all operators and for preferred ones. When the
/// estimates stop improving, as they do on a plateau or in a dead end that they cannot see, half of the turns go to
/// exploring instead: novel states, and random ones from every depth and estimate.
class GreedySearch {
public:
    GreedySearch(StateSpace& space, Account& account, std::uint64_t& expanded)
        : space_(space),
          account_(account),
          expanded_(expanded),
          relaxed_(space.task(), account),
          relaxed_plan_(space, relaxed_, account),
          landmarks_(space, relaxed_, account),
          novelty_(count_of(space.task().facts), account),
          states_(account.budget(), space.words()),
          arrivals_(account.budget(), 1),
          seen_landmarks_(account.budget(), landmarks_.words()),
          choices_(account.budget()),
          novel_(account.budget()),
          lottery_(account.budget()) {
        for (int queue = 0; queue < queue_count; ++queue) queues_.emplace_back(account.budget());
    }

    Route run() {
        std::vector<Word> next = space_.start();
        if (visit(next.data(), {})) return route();
        // Each of these is given every successor, so once any is empty, all have been tried.
        while (!queues_[by_plan].empty() && !novel_.empty() && !lottery_.empty()) {
            const Arrival arrival = take();
            account_.work(8 * next.size());
            look_at(arrival.parent);
            if (space_.apply(state_, arrival.op, next.data()) && visit(next.data(), arrival)) return route();
        }
        return std::nullopt;
    }

private:
    enum : std::uint8_t { by_plan, by_plan_preferred, by_landmarks, by_landmarks_preferred, queue_count };

    /// The turns that preferred operators gain whenever an estimate improves.
    static constexpr int boost = 1000;

    /// How many states without an improvement start the exploring.
    static constexpr std::uint64_t patience = 100;

    struct Arrival {
        int parent = -1;
        int op = -1;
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

    /// Returns whether the state is a goal.
    bool visit(const Word* stored, Arrival arrival) {
        const auto [number, fresh] = states_.insert(stored);
        if (!fresh) return false;
        arrivals_.add(&arrival);
        look_at(number);
        if (space_.is_goal(state_)) return true;

        seen_.assign(landmarks_.words(), 0);
        seen_landmarks_.add(arrival.parent < 0 ? seen_.data() : seen_landmarks_[arrival.parent]);
        if (const std::optional<int> steps = relaxed_plan_.estimate(state_))
            expand(number, *steps, landmarks_.estimate(state_, seen_landmarks_[number]));
        else
            choices_.add({});
        return false;
    }

    void expand(int number, int steps, int landmarks) {
        if (++expanded_ % 256 == 0)
            account_.budget().report(
                [&] { return fmt::format("{} states, about {} steps to go", expanded_, fewest_steps_); });
        if (steps < fewest_steps_ || landmarks < fewest_landmarks_) {
            fewest_steps_ = std::min(fewest_steps_, steps);
            fewest_landmarks_ = std::min(fewest_landmarks_, landmarks);
            improved_at_ = expanded_;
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
        if (expanded_ - improved_at_ > patience) {
            if (++stalled_turns_ % 4 == 0) return take_from(novel_, novel_.front());
            if (stalled_turns_ % 4 == 2) return take_from(lottery_, lottery_.draw());
        }
        int chosen = by_plan;
        for (int queue = 0; queue < queue_count; ++queue)
            if (!queues_[queue].empty() && turns_[queue] < turns_[chosen]) chosen = queue;
        ++turns_[chosen];
        return take_from(queues_[chosen], queues_[chosen].front());
    }

    std::vector<int> route() const {
        std::vector<int> operators;
        for (Arrival at = *arrivals_[states_.size() - 1]; at.parent >= 0; at = *arrivals_[at.parent])
            operators.push_back(at.op);
        std::reverse(operators.begin(), operators.end());
        return operators;
    }

    StateSpace& space_;
    Account& account_;
    std::uint64_t& expanded_;
    RelaxedTask relaxed_;
    RelaxedPlan relaxed_plan_;
    LandmarkCount landmarks_;
    Novelty novelty_;

    StateSet states_;
    Rows<Arrival> arrivals_;  // by state, as are the next two
    Rows<Word> seen_landmarks_;
    Lists<int> choices_;  // applicable operators, the preferred ones first

    std::vector<OpenList<Untried>> queues_;
    OpenList<Untried> novel_;
    Lottery<Untried> lottery_;
    std::array<std::int64_t, queue_count> turns_{};
    std::uint64_t stalled_turns_ = 0;
    std::uint64_t improved_at_ = 0;
    int fewest_steps_ = std::numeric_limits<int>::max();
    int fewest_landmarks_ = std::numeric_limits<int>::max();

    State state_;
    int looking_at_ = -1;
    std::vector<int> operators_;
    std::vector<Word> seen_;
};

}  // namespace

Route greedy_search(StateSpace& space, Account& account, std::uint64_t& expanded) {
    return GreedySearch(space, account, expanded).run();
}

}  // namespace precept::detail::planning
