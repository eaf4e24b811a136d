#include <precept/engine/planner/improve/shorten.hpp>

namespace precept::detail::planning {
namespace {

/// Takes those of `steps` that apply, until the goal holds, and adds them to `taken`. Returns what they cost with the
/// end of the plan, or no value if they do not reach the goal.
Rational finish(StateSpace& space, State& state, std::span<const int> steps, Route& taken, Account& account) {
    Rational cost = 0;
    for (const int op : steps) {
        account.work(4);
        if (!space.applies(state, op)) continue;
        const Rational price = space.exact_cost(state, op);
        if (!space.step(state, op)) continue;
        cost = cost + price;
        taken.push_back(op);
        if (space.task().costs_only_grow() && space.is_goal(state)) break;
    }
    return space.is_goal(state) ? cost + space.task().closing_cost.value(state.values) : Rational::none();
}

}  // namespace

Rational cost_of_route(StateSpace& space, const Route& route) {
    State state;
    space.load(space.start().data(), state);
    Rational cost = 0;
    for (const int op : route) {
        cost = cost + space.exact_cost(state, op);
        space.step(state, op);
    }
    return cost + space.task().closing_cost.value(state.values);
}

void shorten(StateSpace& space, Candidate& plan, Account& account, std::uint64_t effort) {
    Route& route = plan.route;
    const std::uint64_t last_step = account.steps() + effort;
    Rational rest = plan.cost;
    State before;
    State trial;
    space.load(space.start().data(), before);
    Route others;
    for (std::size_t kept = 0; kept < route.size() && account.steps() < last_step;) {
        others.clear();
        space.load(before.words.data(), trial);
        if (const Rational cost = finish(space, trial, std::span(route).subspan(kept + 1), others, account);
            cost <= rest) {
            route.resize(kept);
            route.insert(route.end(), others.begin(), others.end());
            plan.cost = plan.cost - rest + cost;
            rest = cost;
        } else {
            rest = rest - space.exact_cost(before, route[kept]);
            space.step(before, route[kept++]);
        }
    }
}

}  // namespace precept::detail::planning
