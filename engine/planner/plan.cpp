#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/planner/ground/instantiate.hpp>
#include <precept/engine/planner/ground/simplify.hpp>
#include <precept/engine/planner/plan.hpp>
#include <precept/engine/planner/search/beam.hpp>
#include <precept/engine/planner/search/greedy.hpp>
#include <precept/engine/planner/search/optimal.hpp>
#include <precept/engine/planner/validate/follow.hpp>

#include <fmt/core.h>

namespace precept {
namespace detail::planning {
namespace {

Route search_task(const Rules& rules, const Atoms& atoms, GroundTask& task, const PlanOptions& options,
                  Account& account, std::uint64_t& expanded) {
    simplify(task, account);
    const Mutexes mutexes = prune_by_mutexes(task, account);
    if (task.unsolvable) return std::nullopt;
    StateSpace space(task, mutexes, account);
    if (!options.optimal) return greedy_search(space, account, expanded);
    Canonicaliser symmetry(rules, atoms, space, account);
    return optimal_search(space, symmetry, account, expanded);
}

/// Where actions share a name, a plan's text may also stand for cheaper actions than those that the search took.
/// A plan is not given up because that cannot be worked out.
Cost cost_as_written(const Rules& rules, const Plan& plan, Account& account) {
    try {
        std::vector<PlanStep> steps = read_steps(rules, plan.text(), "plan");
        if (std::all_of(steps.begin(), steps.end(), [](const PlanStep& step) { return step.actions.size() == 1; }))
            return plan.cost;
        Validation cheapest;
        follow_plan(rules, std::move(steps), account, cheapest);
        return cheapest.cost;
    } catch (const Halted&) {
        return plan.cost;
    } catch (const InputError&) {
        return plan.cost;
    }
}

std::optional<Plan> plan_task(const Rules& rules, const PlanOptions& options, Account& account,
                              std::uint64_t& expanded) {
    Atoms atoms(rules, account);
    GroundTask task = ground(rules, atoms, account);
    Plan plan{{}, task.initial_cost};
    plan.unit_cost = plan.cost == 0 && std::all_of(task.operators.begin(), task.operators.end(),
                                                   [](const Operator& op) { return op.cost == 1; });
    const Route route = search_task(rules, atoms, task, options, account, expanded);
    if (!route) return std::nullopt;
    for (const int op : *route) {
        plan.steps.push_back(tuple_text(rules, atoms[task.operators[op].atom]));
        plan.cost += task.operators[op].cost;
    }
    if (!options.optimal && !plan.unit_cost) plan.cost = cost_as_written(rules, plan, account);
    return plan;
}

PlanSearch search_within(const Limits& limits, auto search) {
    Budget budget(limits);
    PlanSearch result;
    result.stop = until_halted(budget, [&] {
        Account account(budget);
        try {
            result.plan = search(account, result.expanded);
        } catch (const std::bad_alloc&) {
            halt_as_too_large(budget);
        }
    });
    result.seconds = budget.seconds();
    return result;
}

}  // namespace
}  // namespace detail::planning

std::string Plan::text() const {
    std::string lines;
    for (const std::string& step : steps) (lines += step) += '\n';
    return lines + fmt::format("; cost = {} ({} cost)\n", cost, unit_cost ? "unit" : "general");
}

PlanSearch find_plan(const Task& task, const PlanOptions& options, const Limits& limits) {
    using namespace detail::planning;
    return search_within(limits, [&](Account& account, std::uint64_t& expanded) {
        return plan_task(detail::rules_of(task), options, account, expanded);
    });
}

PlanSearch find_plan(const Position& position, const PlanOptions& options, const Limits& limits) {
    using namespace detail::planning;
    const Game& game = position.game();
    if (game.has_chance() || game.has_secrets())
        throw InputError(fmt::format(
            "{} has chance or secrets, so no fixed list of moves is sure to win it; try solving it", game.name()));
    if (game.players().size() != 1)
        throw InputError(fmt::format("{} has {} players, and only a game for one has plans; try solving it",
                                     game.name(), game.players().size()));
    return search_within(limits, [&](Account& account, std::uint64_t& expanded) -> std::optional<Plan> {
        const auto machine = detail::compiled_of(game).machine();
        const auto moves = beam_search(*machine, detail::words_of(position), options.optimal, account, expanded);
        if (!moves) return std::nullopt;
        return Plan{*moves, count_of(*moves)};
    });
}

}  // namespace precept
