#include <algorithm>

#include "oracle.hpp"
#include "random_task.hpp"
#include "tasks.hpp"

namespace {

using oracle::Deed;
using oracle::Facts;
using oracle::Semantics;

/// Dijkstra's algorithm over the rules as written, with no pruning or heuristic.
std::int64_t cheapest_by_blind_search(const Semantics& task) {
    std::multimap<std::int64_t, Facts> open = {{task.initial_cost, task.start}};
    std::set<Facts> closed;
    for (; !open.empty(); open.erase(open.begin())) {
        const auto& [spent, state] = *open.begin();
        if (!closed.insert(state).second) continue;
        if (task.is_goal(state)) return spent;
        for (const oracle::Ground& ground : task.grounds) {
            if (!task.applies(ground, state)) continue;
            const Deed deed = task.deed(ground, state);
            if (Facts next = oracle::after(state, {deed}); !closed.contains(next))
                open.emplace(spent + deed.cost, next);
        }
    }
    return no_plan;
}

/// The steps at one time.
using Happening = std::vector<std::string>;

/// The least cost of each state that some choice among actions of one name leads to.
using Reached = std::map<Facts, std::int64_t>;

bool disturbs(const Deed& one, const Deed& other) {
    const auto meet = [](const Facts& these, const Facts& those) {
        return std::any_of(these.begin(), these.end(), [&](std::int64_t fact) { return those.contains(fact); });
    };
    return meet(one.added, other.mentioned) || meet(one.deleted, other.mentioned) || meet(one.added, other.deleted);
}

/// Tries every meaning of the steps that are not yet `chosen`, and takes them all at once.
void happen(const Semantics& task, const Happening& steps, const Facts& state, std::int64_t spent,
            std::vector<Deed>& chosen, Reached& into) {
    if (chosen.size() == steps.size()) {
        std::int64_t& least = into.try_emplace(oracle::after(state, chosen), spent).first->second;
        least = std::min(least, spent);
        return;
    }
    for (const oracle::Ground& ground : task.grounds) {
        if (ground.text != steps[chosen.size()]) continue;
        const Deed deed = task.deed(ground, state, steps.size() > 1);
        const auto clashes = [&](const Deed& other) { return disturbs(deed, other) || disturbs(other, deed); };
        if (!deed.applies || std::any_of(chosen.begin(), chosen.end(), clashes)) continue;
        chosen.push_back(deed);
        happen(task, steps, state, spent + deed.cost, chosen, into);
        chosen.pop_back();
    }
}

/// Steps that can be taken one after another, with some neighbours given one time.
std::vector<Happening> random_plan(const Semantics& task, std::mt19937& random) {
    std::vector<Happening> plan;
    Facts state = task.start;
    for (int length = 0; length < 8 && !(length > 2 && task.is_goal(state)); ++length) {
        std::vector<const oracle::Ground*> possible;
        for (const oracle::Ground& ground : task.grounds)
            if (task.applies(ground, state)) possible.push_back(&ground);
        if (possible.empty()) break;
        const oracle::Ground& step = *possible[random() % possible.size()];
        state = oracle::after(state, {task.deed(step, state)});
        if (plan.empty() || random() % 4 != 0) plan.emplace_back();
        plan.back().push_back(step.text);
    }
    return plan;
}

struct Judgement {
    std::size_t happenings = 0;  // that can be taken
    std::int64_t cost = no_plan;
};

Judgement judge(const Semantics& task, const std::vector<Happening>& plan) {
    Judgement judgement;
    Reached reached = {{task.start, task.initial_cost}};
    for (; judgement.happenings < plan.size(); ++judgement.happenings) {
        Reached next;
        std::vector<Deed> chosen;
        for (const auto& [state, spent] : reached) happen(task, plan[judgement.happenings], state, spent, chosen, next);
        if (next.empty()) return judgement;
        reached = std::move(next);
    }
    for (const auto& [state, spent] : reached)
        if (task.is_goal(state) && (judgement.cost == no_plan || spent < judgement.cost)) judgement.cost = spent;
    return judgement;
}

}  // namespace

TEST_CASE("on random tasks, the planner agrees with blind search") {
    constexpr unsigned tasks = 600;
    unsigned unsolvable = 0;
    unsigned costly = 0;
    for (unsigned seed = 0; seed < tasks; ++seed) {
        const RandomTask written(seed);
        INFO("seed ", seed, "\n", written.domain, written.problem);
        const precept::Task task = task_of(written.domain, written.problem);
        const Semantics meaning(task);
        REQUIRE(meaning.initial_cost == written.initial_cost);
        const std::int64_t expected = cheapest_by_blind_search(meaning);
        REQUIRE(cheapest(task) == expected);
        unsolvable += expected == no_plan ? 1 : 0;
        costly += expected > written.initial_cost + 2 ? 1 : 0;
    }
    // The generator must not drift into tasks that are all trivial.
    CHECK(unsolvable > tasks / 10);
    CHECK(costly > tasks / 10);
}

TEST_CASE("on random plans with times, the validator agrees with trying every meaning of every step") {
    constexpr unsigned tasks = 400;
    constexpr unsigned plans_a_task = 8;
    unsigned valid_with_shared_time = 0;
    unsigned interfering = 0;
    for (unsigned seed = 0; seed < tasks; ++seed) {
        const RandomTask written(seed);
        const precept::Task task = task_of(written.domain, written.problem);
        const Semantics meaning(task);
        std::mt19937 random(seed);
        for (unsigned n = 0; n < plans_a_task; ++n) {
            const std::vector<Happening> plan = random_plan(meaning, random);
            std::string text;
            std::vector<std::size_t> times;
            for (std::size_t time = 0; time < plan.size(); ++time) {
                for (const std::string& step : plan[time]) text += fmt::format("{}: {}\n", time, step);
                times.insert(times.end(), plan[time].size(), time);
            }
            INFO("seed ", seed, "\n", written.domain, written.problem, "\n", text);
            const Judgement expected = judge(meaning, plan);
            const precept::Validation result = precept::validate(task, text);
            REQUIRE((result.valid() ? result.cost : no_plan) == expected.cost);
            REQUIRE((result.flaw && result.flaw->step ? times[result.steps] : plan.size()) == expected.happenings);
            valid_with_shared_time += result.valid() && times.size() > plan.size() ? 1 : 0;
            interfering += expected.happenings < plan.size() ? 1 : 0;
        }
    }
    CHECK(valid_with_shared_time > tasks / 10);
    CHECK(interfering > tasks / 10);
}

TEST_CASE("a random task whose start contradicts itself is refused") {
    for (unsigned seed = 0; seed < 200; ++seed) {
        const RandomTask written(seed);
        INFO("seed ", seed, "\n", written.domain, written.contradictory_problem);
        CHECK_SAYS(input_error_of([&] { task_of(written.domain, written.contradictory_problem); }),
                   ":init contradicts itself");
    }
}
