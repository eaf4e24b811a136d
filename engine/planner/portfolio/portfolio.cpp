#include <precept/engine/planner/ground/influence.hpp>
#include <precept/engine/planner/ground/prices.hpp>
#include <precept/engine/planner/ground/ranges.hpp>
#include <precept/engine/planner/ground/simplify.hpp>
#include <precept/engine/planner/improve/neighbourhood.hpp>
#include <precept/engine/planner/improve/shorten.hpp>
#include <precept/engine/planner/improve/weighted.hpp>
#include <precept/engine/planner/portfolio/portfolio.hpp>
#include <precept/engine/planner/search/greedy.hpp>
#include <precept/engine/planner/search/lookahead.hpp>
#include <precept/engine/planner/search/optimal.hpp>
#include <precept/engine/planner/search/sweeping.hpp>

#include <fmt/format.h>

namespace precept::detail::planning {
namespace {

using Aim = Request::Aim;

/// A goal this deep makes the analyses and a step-by-step search cost the square of the task's size.
constexpr int great_depth = 200;

constexpr std::uint64_t least_steps_to_shorten = 4'000'000;

}  // namespace

Portfolio::Portfolio(std::unique_ptr<TaskWriter> writer, Request request, std::vector<Entrant> others, Account& account)
    : writer_(std::move(writer)),
      request_(request),
      others_(std::move(others)),
      account_(account),
      brief_{.ceiling = request.ceiling},
      race_(account.budget()) {}

bool Portfolio::is_by_a_star_alone() const {
    return request_.aim == Aim::cheapest_plan && brief_.task->costs_only_grow();
}

void Portfolio::prepare() {
    is_prepared_ = true;
    if (writer_ == nullptr) {
        floor_ = request_.floor;
        for (const Entrant& other : others_) race_.enter(other);
        return;
    }
    GroundTask& task = writer_->task;
    const int depth = simplify(task, account_);
    std::optional<Route> straight;
    if (depth >= great_depth && request_.aim == Aim::any_plan) straight = straight_route(task, account_, own_expanded_);
    mutexes_ = straight ? no_mutexes(task) : prune_by_mutexes(task, account_);
    if (task.unsolvable) {
        floor_ = no_ceiling;
        return;
    }
    find_ranges(task, account_);
    settle_prices(task);
    if (task.costs_only_grow()) floor_ = request_.floor;
    add_footholds(task, account_);
    brief_.task = &task;
    brief_.mutexes = &mutexes_;
    if (straight) return consider({std::move(*straight)}, 0);

    brief_.relaxed = &relaxed_.emplace(task, account_);
    if (is_by_a_star_alone()) return enter_prover();
    enter_finders();
    if (request_.ceiling != no_ceiling) enter_prover();
}

// The plain greedy search finds the shortest plans, so it starts ahead. Without numbers it also solves the most.
void Portfolio::enter_finders() {
    const bool has_numbers = !brief_.task->inequalities.empty();
    const auto of = [&](auto make) { return [this, make](Account& account) { return make(brief_, account); }; };
    race_.enter({of(greedy_search), has_numbers ? 2 : 6});
    race_.enter({of(leaping_search), has_numbers ? 2 : 1, has_numbers ? 5 : 25});
    race_.enter({of(sweeping_search), has_numbers ? 2 : 1, has_numbers ? 5 : 25});
    for (const Entrant& other : others_) race_.enter(other);
}

void Portfolio::enter_prover() {
    race_.enter({[this](Account& account) {
                     const Rules& rules = writer_->rules;
                     ObjectClasses classes = rules.dense ? ObjectClasses() : interchangeable_objects(rules, account);
                     return optimal_search(brief_, writer_->atoms, std::move(classes), account);
                 },
                 2});
}

void Portfolio::enter_improvers() {
    is_improving_ = true;
    race_.clear();
    if (brief_.task->costs_only_grow()) {
        enter_prover();
        race_.enter({[this](Account& account) { return neighbourhood_search(brief_, account); }, 2});
    }
    race_.enter({[this](Account& account) { return weighted_search(brief_, account); }, 4});
    for (const Entrant& other : others_) race_.enter(other);
}

void Portfolio::advance() {
    if (!is_prepared_) return prepare();
    race_.run_round(request_.aim == Aim::any_plan, [&](Search& search, std::uint64_t steps) { hear(search, steps); });
    if (brief_.best && writer_ && !is_improving_ && request_.aim != Aim::any_plan && !is_by_a_star_alone())
        enter_improvers();
    account_.budget().report([&] { return progress(); });
}

std::string Portfolio::progress() const {
    std::string line = fmt::format("{} states", expanded());
    if (improvements_ > 0) line += fmt::format(", {} plans", improvements_);
    if (floor_ <= 0 || floor_ == no_ceiling || writer_ == nullptr) return line;
    const Rational least = writer_->task.initial_cost + Rational(floor_) / writer_->task.cost_scale;
    return fmt::format("{}, no plan is better than {}", line, writer_->rules.maximises ? -least.real() : least.real());
}

bool Portfolio::is_over() const {
    return is_prepared_ && (is_proved() || race_.is_over() || (brief_.best && request_.aim == Aim::any_plan));
}

void Portfolio::hear(Search& search, std::uint64_t steps) {
    if (search.shortcoming() == nullptr)
        floor_ = std::max(floor_, search.floor);
    else if (search.is_over)
        shortcoming_ = search.shortcoming();
    if (search.found) consider(*std::exchange(search.found, std::nullopt), steps);
}

// A plan is kept before it is shortened, in case a limit strikes meanwhile.
void Portfolio::consider(Candidate candidate, std::uint64_t steps) {
    if (!candidate.moves.empty()) {
        candidate.cost = count_of(candidate.moves);
        return keep(candidate);
    }
    if (!space_) space_.emplace(*brief_.task, mutexes_, account_);
    candidate.cost = cost_of_route(*space_, candidate.route);
    keep(candidate);
    if (is_proved()) return;
    shorten(*space_, candidate, account_, least_steps_to_shorten + steps / 8);
    keep(candidate);
}

void Portfolio::keep(const Candidate& candidate) {
    const auto length = [](const Candidate& one) { return one.route.size() + one.moves.size(); };
    const std::optional<Candidate>& best = brief_.best;
    if (best && !(candidate.cost < best->cost) && !(candidate.cost == best->cost && length(candidate) < length(*best)))
        return;
    if (!best || candidate.cost < best->cost) ++improvements_;
    brief_.best = candidate;
    const Rational units = -(-candidate.cost * (writer_ ? writer_->task.cost_scale : 1)).floor();
    brief_.ceiling = std::min(brief_.ceiling, units.whole().value_or(no_ceiling));
}

}  // namespace precept::detail::planning
