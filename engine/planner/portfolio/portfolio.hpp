#pragma once

#include <precept/engine/planner/ground/writer.hpp>
#include <precept/engine/planner/portfolio/race.hpp>

namespace precept::detail::planning {

/// What is asked of a Portfolio.
struct Request {
    enum class Aim : std::uint8_t {
        any_plan,
        cheapest_plan,  // by A* alone
        cheaper_plans,  // any plan, and then ever cheaper ones until one is proved cheapest
    };

    Aim aim = Aim::any_plan;
    Cost floor = 0;             // no plan is known to cost less, if costs only grow
    Cost ceiling = no_ceiling;  // only plans that cost less are of interest
};

/// Chooses searches for a task, runs them, and keeps the best plan and the best bound that any has found.
class Portfolio {
public:
    /// `writer` has written the task. It may be null if `others`, which play a game itself, are to do all the work.
    Portfolio(std::unique_ptr<TaskWriter> writer, Request request, std::vector<Entrant> others, Account& account);

    /// Searches for some milliseconds. Throws Halted.
    void advance();

    /// Whether it has what was asked for, or can do no more.
    bool is_over() const;

    /// Whether no plan costs less than the best one, or than the ceiling, or at all if there is neither.
    bool is_proved() const { return floor_ >= brief_.ceiling; }

    /// What kept a search that ran to its end from proving anything, or null.
    const char* shortcoming() const { return shortcoming_; }

    const std::optional<Candidate>& best() const { return brief_.best; }
    int improvements() const { return improvements_; }
    Cost floor() const { return floor_; }
    const TaskWriter* writer() const { return writer_.get(); }
    std::uint64_t expanded() const { return race_.expanded() + own_expanded_; }
    std::uint64_t steps() const { return race_.steps() + account_.steps(); }

private:
    std::string progress() const;
    bool is_by_a_star_alone() const;
    void prepare();
    void enter_finders();
    void enter_improvers();
    void enter_prover();
    void hear(Search& search, std::uint64_t steps);
    void consider(Candidate candidate, std::uint64_t steps);
    void keep(const Candidate& candidate);

    std::unique_ptr<TaskWriter> writer_;
    Request request_;
    std::vector<Entrant> others_;
    Account& account_;
    Mutexes mutexes_;
    std::optional<RelaxedTask> relaxed_;
    std::optional<StateSpace> space_;  // for pricing and shortening plans
    Brief brief_;
    Race race_;
    Cost floor_ = -no_ceiling;
    bool is_prepared_ = false;
    bool is_improving_ = false;
    int improvements_ = 0;
    const char* shortcoming_ = nullptr;
    std::uint64_t own_expanded_ = 0;
};

}  // namespace precept::detail::planning
