#pragma once

#include <precept/engine/planner/search/search.hpp>
#include <precept/engine/support/thread_pool.hpp>

#include <atomic>
#include <deque>
#include <exception>
#include <functional>

namespace precept::detail::planning {

/// A search that is yet to be made, and how much of the work it gets.
struct Entrant {
    std::function<std::unique_ptr<Search>(Account&)> make;
    int share = 1;
    int first_round = 0;
};

/// Runs searches side by side, in rounds. A round gives each so many steps of work, not so much time, so what they have
/// found by its end is the same on any number of threads.
class Race {
public:
    explicit Race(Budget& budget) : budget_(budget), pool_(budget.threads() - 1) {}

    void enter(Entrant entrant) { runners_.emplace_back(std::move(entrant), budget_); }

    /// Frees all the searches.
    void clear();

    /// Runs a round, and then visits each search that has begun, in the order entered, with the steps that it has
    /// taken. If `one_plan_is_enough`, a search may be cut short once an earlier one has found a plan. What a search
    /// throws is thrown after the visits.
    void run_round(bool one_plan_is_enough, const std::function<void(Search&, std::uint64_t)>& visit);

    bool is_over() const;
    std::uint64_t expanded() const;
    std::uint64_t steps() const;

private:
    struct Runner {
        Runner(Entrant of, Budget& budget) : entrant(std::move(of)), account(budget) {}

        Entrant entrant;
        Account account;
        std::unique_ptr<Search> search;
        std::uint64_t allowed_steps = 0;
        std::uint64_t expanded = 0;
        bool is_over = false;
        std::exception_ptr failure;
    };

    void run(int index, bool one_plan_is_enough) noexcept;

    Budget& budget_;
    std::deque<Runner> runners_;
    int round_ = 0;
    std::atomic<int> first_with_plan_ = 0;
    std::uint64_t earlier_expanded_ = 0;
    std::uint64_t earlier_steps_ = 0;
    ThreadPool pool_;
};

}  // namespace precept::detail::planning
