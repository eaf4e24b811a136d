#include <precept/engine/planner/portfolio/race.hpp>

namespace precept::detail::planning {
namespace {

constexpr std::uint64_t steps_of_a_share = 1'000'000;  // a few milliseconds

}  // namespace

void Race::clear() {
    earlier_expanded_ = expanded();
    earlier_steps_ = steps();
    runners_.clear();
    round_ = 0;
}

void Race::run(int index, bool one_plan_is_enough) noexcept {
    Runner& runner = runners_[index];
    const auto is_outrun = [&] { return first_with_plan_.load(std::memory_order_relaxed) < index; };
    try {
        if (!runner.search && !is_outrun()) runner.search = runner.entrant.make(runner.account);
        while (!is_outrun() && runner.account.steps() < runner.allowed_steps && !runner.search->is_over &&
               !runner.search->found)
            runner.search->advance();
        if (one_plan_is_enough && !is_outrun() && runner.search->found) first_with_plan_ = index;
    } catch (...) {
        runner.failure = std::current_exception();
    }
}

void Race::run_round(bool one_plan_is_enough, const std::function<void(Search&, std::uint64_t)>& visit) {
    first_with_plan_ = count_of(runners_);
    std::vector<int> due;
    for (int index = 0; index < count_of(runners_); ++index) {
        Runner& runner = runners_[index];
        if (runner.is_over || round_ < runner.entrant.first_round) continue;
        runner.allowed_steps += runner.entrant.share * steps_of_a_share;
        due.push_back(index);
    }
    ++round_;
    if (due.size() == 1) {
        run(due[0], one_plan_is_enough);
    } else {
        for (const int index : due) pool_.add([=, this] { run(index, one_plan_is_enough); });
        pool_.finish();
    }

    for (const int index : due) {
        Runner& runner = runners_[index];
        if (!runner.search) continue;
        runner.expanded = runner.search->expanded;
        runner.is_over = runner.search->is_over;
        const bool has_plan = runner.search->found.has_value();
        visit(*runner.search, runner.account.steps());
        if (has_plan && one_plan_is_enough) return;
        if (runner.is_over) runner.search.reset();
    }
    for (const int index : due)
        if (runners_[index].failure) std::rethrow_exception(runners_[index].failure);
    if (budget_.spent()) throw Halted{};
}

bool Race::is_over() const { return std::ranges::all_of(runners_, &Runner::is_over); }

std::uint64_t Race::expanded() const {
    std::uint64_t sum = earlier_expanded_;
    for (const Runner& runner : runners_) sum += runner.expanded;
    return sum;
}

std::uint64_t Race::steps() const {
    std::uint64_t sum = earlier_steps_;
    for (const Runner& runner : runners_) sum += runner.account.steps();
    return sum;
}

}  // namespace precept::detail::planning
