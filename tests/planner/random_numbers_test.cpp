#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "numeric_task.hpp"
#include "tasks.hpp"

namespace {

/// Dijkstra's algorithm over every state. Nothing if there are too many, or if numbers get so fine that doubles may
/// round.
std::optional<double> cheapest_of_all_states(const NumericTask& task) {
    constexpr std::size_t most_states = 400;
    std::multimap<double, NumericTask::State> open = {{0, task.start}};
    std::set<NumericTask::State> closed;
    double best = no_plan;
    for (; !open.empty(); open.erase(open.begin())) {
        const auto [spent, state] = *open.begin();
        if (!closed.insert(state).second) continue;
        const auto may_round = [](NumericTask::Number number) { return std::fmod(number.value_or(0) * 16, 1) != 0; };
        if (closed.size() > most_states || std::ranges::any_of(state.numbers, may_round)) return std::nullopt;
        if (best == no_plan && task.is_goal(state)) best = spent;
        for (int action = 0; action < task.actions(); ++action)
            if (const auto next = task.after(state, action)) open.emplace(spent + next->second, next->first);
    }
    return best;
}

}  // namespace

TEST_CASE("on random numeric tasks, the planner agrees with blind search") {
    constexpr unsigned tasks = 1000;
    unsigned unsolvable = 0;
    unsigned costly = 0;
    for (unsigned seed = 0; seed < tasks; ++seed) {
        const NumericTask written(seed);
        const std::optional<double> expected = cheapest_of_all_states(written);
        if (!expected) continue;
        INFO("seed ", seed, "\n", written.domain, written.problem);
        REQUIRE(cheapest(written.domain, written.problem) == *expected);
        unsolvable += *expected == no_plan ? 1 : 0;
        costly += *expected > 1.5 ? 1 : 0;
    }
    CHECK(unsolvable > tasks / 10);
    CHECK(costly > tasks / 20);
}

TEST_CASE("on random numeric plans, the validator agrees on the first step that fails and on the cost") {
    unsigned long_plans = 0;
    for (unsigned seed = 0; seed < 500; ++seed) {
        const NumericTask written(seed);
        const precept::Task task = task_of(written.domain, written.problem);
        std::mt19937 random(seed);
        NumericTask::State state = written.start;
        std::string plan;
        int steps = 0;
        double spent = 0;
        for (int tries = 0; tries < 8; ++tries) {
            const int action = static_cast<int>(random() % written.actions());
            const std::string longer = plan + fmt::format("(a{})\n", action);
            const auto next = written.after(state, action);
            if (next) {
                plan = longer;
                state = next->first;
                spent += next->second;
                ++steps;
            }
            INFO("seed ", seed, "\n", written.domain, written.problem, "\n", longer);
            const precept::Validation result = precept::validate(task, longer);
            REQUIRE(result.steps == steps);
            REQUIRE(figure_of(result) == doctest::Approx(spent));
            REQUIRE(result.valid() == (next && written.is_goal(state)));
        }
        long_plans += steps > 3 ? 1 : 0;
    }
    CHECK(long_plans > 50);
}
