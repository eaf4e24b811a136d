#include <precept/engine/planner/search/lookahead.hpp>

namespace precept::detail::planning {

// What only the relaxation speaks of holds if its recipe's needs do.
bool Lookahead::holds(Proposition proposition, const State& state) const {
    if (proposition < relaxed_.always) return space_.packing().holds(state.words.data(), proposition);
    if (proposition == relaxed_.always) return true;
    const auto recipe = plan_.recipe_for(proposition);
    return recipe && std::ranges::all_of(recipe->needs, [&](Proposition need) { return holds(need, state); });
}

const Route& Lookahead::run(State& state, int estimate) {
    route_.clear();
    most_steps_ = std::min<std::size_t>(100 + 10 * static_cast<std::size_t>(estimate), 1 << 21);
    const std::span<const Proposition> needs = plan_.recipe_for(relaxed_.goal)->needs;
    goals_.assign(needs.begin(), needs.end());
    std::erase_if(goals_, [&](Proposition goal) { return plan_.cost_of(goal) == 0; });
    std::ranges::sort(goals_, {}, [&](Proposition goal) { return std::pair(plan_.cost_of(goal), goal); });
    for (const Proposition goal : goals_) {
        const std::size_t secured_steps = route_.size();
        secured_ = state.words;
        if (achieve(goal, state)) continue;
        // The recipes have gone stale. A fresh estimate does better from the last goal than from halfway to this one.
        if (secured_steps > 0 && route_.size() > secured_steps) {
            route_.resize(secured_steps);
            space_.load(secured_.data(), state);
        }
        break;
    }
    return route_;
}

// The dearest need comes first, since the way to it is the likeliest to undo the others.
bool Lookahead::achieve(Proposition goal, State& state) {
    for (aims_.assign(1, {goal}); !aims_.empty();) {
        Aim& aim = aims_.back();
        if (holds(aim.target, state)) {
            aims_.pop_back();
            continue;
        }
        const auto recipe = plan_.recipe_for(aim.target);
        if (!recipe) return false;
        account_.work(8 + 2 * recipe->needs.size());
        Proposition dearest = -1;
        for (const Proposition need : recipe->needs)
            if ((dearest < 0 || plan_.cost_of(need) > plan_.cost_of(dearest)) && !holds(need, state)) dearest = need;
        if (dearest >= 0) {
            if (++aim.detours > 2 * recipe->needs.size()) return false;
            aims_.push_back({dearest});
        } else {
            aim.detours = 0;
            if (!take_step(recipe->op, aim.target, state)) return false;
        }
    }
    return true;
}

// Returns whether the step achieved its target, or at least brought it nearer.
bool Lookahead::take_step(int op, Proposition target, State& state) {
    if (op == RelaxedTask::no_owner || route_.size() >= most_steps_ || space_.is_goal(state) ||
        !space_.applies(state, op))
        return false;
    const int inequality = is_negative(target) ? -1 : space_.task().facts[fact_of(target)].inequality;
    const double margin = inequality < 0 ? 0 : state.margins[inequality];
    if (!space_.step(state, op)) return false;
    route_.push_back(op);
    return holds(target, state) || (inequality >= 0 && state.margins[inequality] > margin);
}

std::optional<Route> straight_route(const GroundTask& task, Account& account, std::uint64_t& expanded) {
    constexpr int patience = 3;
    const Mutexes mutexes = no_mutexes(task);
    const RelaxedTask relaxed(task, account);
    StateSpace space(task, mutexes, account);
    RelaxedPlan plan(space, relaxed, account);
    Lookahead lookahead(space, relaxed, plan, account);
    State state;
    space.load(space.start().data(), state);
    Route route;
    int fewest = std::numeric_limits<int>::max();
    for (int setbacks = 0; !space.is_goal(state); ++expanded) {
        const std::optional<int> estimate = plan.estimate(state);
        if (!estimate || (*estimate >= fewest && ++setbacks > patience)) return std::nullopt;
        fewest = std::min(fewest, *estimate);
        const Route& steps = lookahead.run(state, *estimate);
        route.insert(route.end(), steps.begin(), steps.end());
        space.load(std::vector(state.words).data(), state);
    }
    return route;
}

}  // namespace precept::detail::planning
