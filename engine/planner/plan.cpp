#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/planner/games/game_writer.hpp>
#include <precept/engine/planner/ground/instantiate.hpp>
#include <precept/engine/planner/ground/obstacle.hpp>
#include <precept/engine/planner/plan.hpp>
#include <precept/engine/planner/portfolio/beam.hpp>
#include <precept/engine/planner/portfolio/game_planner.hpp>
#include <precept/engine/planner/validate/follow.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

namespace precept {
namespace detail::planning {
namespace {

using Aim = Request::Aim;

/// Where no bound on the metric holds, only trying every state proves a plan best. That gets about a second.
constexpr std::uint64_t steps_to_try_everything = 300'000'000;

/// A game with no more positions than this is searched breadth first, and so gets its shortest win.
constexpr int positions_of_a_small_game = 200'000;

/// Runs a portfolio until it is over or `has_had_enough`, and keeps the result up to date in case a limit stops it.
void pursue(Portfolio& portfolio, const PlanOptions& options, const std::function<Plan()>& best_plan,
            const std::function<bool()>& has_had_enough, PlanSearch& result) {
    const std::uint64_t expanded_before = result.expanded;
    int heard = 0;
    const auto take_stock = [&] {
        result.expanded = expanded_before + portfolio.expanded();
        const bool is_wanted = options.improve || !options.optimal || portfolio.is_proved();
        if (!is_wanted || portfolio.improvements() == heard) return;
        heard = portfolio.improvements();
        Plan plan = best_plan();
        const auto figure = [](const Plan& one) { return one.real_cost.value_or(static_cast<double>(one.cost)); };
        const bool is_news = !result.plan || figure(plan) != figure(*result.plan);
        result.plan = std::move(plan);
        if (options.improve && options.on_plan && is_news) options.on_plan(*result.plan);
    };
    while (!portfolio.is_over() && !has_had_enough()) {
        try {
            portfolio.advance();
        } catch (const Halted&) {
            take_stock();
            throw;
        }
        take_stock();
    }
    result.optimal = result.plan && portfolio.is_proved();
}

/// Where actions share a name, a plan's text may also stand for cheaper actions than those that the search took.
/// A plan is not given up because that cannot be worked out.
void price_as_written(const Rules& rules, Plan& plan, Account& account) {
    try {
        std::vector<PlanStep> steps = read_steps(rules, plan.text(), "plan");
        if (std::all_of(steps.begin(), steps.end(), [](const PlanStep& step) { return step.actions.size() == 1; }))
            return;
        Validation cheapest;
        follow_plan(rules, std::move(steps), account, cheapest);
        plan.cost = cheapest.cost;
        plan.real_cost = cheapest.real_cost;
    } catch (const Halted&) {
        return;
    } catch (const InputError&) {
        return;
    }
}

bool has_unit_costs(const GroundTask& task) {
    const auto has_surcharge = [](const Effect& effect) {
        return std::ranges::count(effect.updates, plan_cost, &Update::quantity) > 0;
    };
    return task.initial_cost == 0 && task.closing_cost.is_constant() &&
           std::ranges::all_of(task.operators, [&](const Operator& op) {
               return op.cost == 1 && std::ranges::none_of(op.effects, has_surcharge);
           });
}

/// Why a search that has ended has proved nothing.
std::string doubt_of(const Portfolio& portfolio) {
    const TaskWriter& writer = *portfolio.writer();
    if (portfolio.shortcoming() != nullptr) return portfolio.shortcoming();
    const std::string cause =
        writer.task.gainful_atom >= 0
            ? tuple_text(writer.rules, writer.atoms[writer.task.gainful_atom]) + " may improve its metric"
            : "its metric is not a sum of multiples of numbers that have values from the start";
    return cause + ", so a longer plan may be better, and there are too many states to try them all";
}

std::unique_ptr<TaskWriter> write_task(const Rules& rules, Account& account) {
    std::unique_ptr<TaskWriter> writer = task_writer(rules, account);
    writer->write();
    return writer;
}

/// The task is written afresh, since pruning hides causes. The proof stands even if that is cut short.
void explain(const std::function<std::unique_ptr<TaskWriter>()>& write, Account& account, PlanSearch& result) {
    try {
        if (const std::unique_ptr<TaskWriter> writer = write()) result.reason = find_obstacle(*writer, account);
    } catch (const Halted&) {
        return;
    } catch (const NotGroundable&) {
        return;
    }
}

void plan_task(const Rules& rules, const PlanOptions& options, Account& account, PlanSearch& result) {
    const Aim aim = options.improve ? Aim::cheaper_plans : options.optimal ? Aim::cheapest_plan : Aim::any_plan;
    Portfolio portfolio(write_task(rules, account), {aim}, {}, account);
    const TaskWriter& writer = *portfolio.writer();
    const bool is_unit = has_unit_costs(writer.task) && !rules.maximises;
    const auto best_plan = [&] {
        Plan plan = {{}, 0, is_unit};
        for (const int op : portfolio.best()->route)
            plan.steps.push_back(tuple_text(rules, writer.atoms[writer.task.operators[op].atom]));
        report_cost(rules, writer.task.initial_cost + portfolio.best()->cost, plan);
        if (!is_unit && !portfolio.is_proved()) price_as_written(rules, plan, account);
        return plan;
    };
    std::uint64_t steps_at_first_plan = 0;
    const auto has_had_enough = [&] {
        if (!portfolio.best()) steps_at_first_plan = portfolio.steps();
        return aim == Aim::cheapest_plan && !writer.task.costs_only_grow() &&
               portfolio.steps() > steps_at_first_plan + steps_to_try_everything;
    };
    pursue(portfolio, options, best_plan, has_had_enough, result);

    if (result.plan) return;
    if (!portfolio.is_proved())
        throw InputError(printable(fmt::format(
            "problem {} cannot be planned{}: {}", rules.text(rules.name), portfolio.best() ? " optimally" : "",
            doubt_of(portfolio) + (portfolio.best() ? "; improving a plan works for any task" : ""))));
    if (writer.task.unsolvable) explain([&] { return write_task(rules, account); }, account, result);
}

/// Returns whether the game is small enough for that to settle it.
bool plan_breadth_first(const Position& position, Account& account, PlanSearch& result) {
    const std::unique_ptr<Search> search = breadth_first_search(compiled_of(position.game()).machine(),
                                                                words_of(position), positions_of_a_small_game, account);
    for (; !search->is_over; result.expanded = search->expanded) search->advance();
    if (search->found) result.plan = {search->found->moves, count_of(search->found->moves)};
    result.optimal = result.plan.has_value();
    return result.plan || search->floor == no_ceiling;
}

void plan_game(const Position& position, const PlanOptions& options, Account& account, PlanSearch& result) {
    if (plan_breadth_first(position, account, result)) {
        if (result.plan && options.improve && options.on_plan) options.on_plan(*result.plan);
    } else {
        // A bound often shows that the first plan found is the shortest, so even that is sought by improving.
        const Aim aim = options.improve || options.optimal ? Aim::cheaper_plans : Aim::any_plan;
        std::unique_ptr<TaskWriter> writer = write_game(position, account, &result.slow_reason);
        std::vector<Entrant> players = game_entrants(position, aim, writer != nullptr);
        Portfolio portfolio(std::move(writer), {aim}, std::move(players), account);
        const auto best_plan = [&] {
            const std::vector<std::string> moves = moves_of(position, portfolio);
            return Plan{moves, count_of(moves)};
        };
        pursue(portfolio, options, best_plan, [] { return false; }, result);
        if (!result.plan && !portfolio.is_proved()) halt_as_too_large(account.budget());
    }
    if (!result.plan && !position.outcome().finished())
        explain([&] { return write_game(position, account); }, account, result);
}

PlanSearch search_within(const PlanOptions& options, const Limits& limits, auto search) {
    Budget budget(limits);
    PlanSearch result;
    result.stop = until_halted(budget, [&] {
        Account account(budget);
        try {
            search(account, result);
        } catch (const std::bad_alloc&) {
            halt_as_too_large(budget);
        }
    });
    if (result.plan && !options.improve) result.stop = Stop::complete;  // a limit only cut its shortening short
    result.seconds = budget.seconds();
    return result;
}

}  // namespace
}  // namespace detail::planning

std::string Plan::text() const {
    std::string lines;
    for (const std::string& step : steps) (lines += step) += '\n';
    const std::string figure = real_cost ? fmt::format("{}", *real_cost) : std::to_string(cost);
    return lines + fmt::format("; cost = {} ({} cost)\n", figure, unit_cost ? "unit" : "general");
}

PlanSearch find_plan(const Task& task, const PlanOptions& options, const Limits& limits) {
    using namespace detail::planning;
    return search_within(options, limits, [&](Account& account, PlanSearch& result) {
        plan_task(detail::rules_of(task), options, account, result);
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
    return search_within(options, limits,
                         [&](Account& account, PlanSearch& result) { plan_game(position, options, account, result); });
}

}  // namespace precept
