#pragma once

#include <precept/engine/planner/search/relaxed_plan.hpp>
#include <precept/engine/planner/search/search.hpp>

namespace precept::detail::planning {

/// Carries out a relaxed plan in the real task for as long as that works, a goal at a time. One estimate then buys many
/// steps, which matters where plans are long or repeat one step a thousand times.
class Lookahead {
public:
    Lookahead(StateSpace& space, const RelaxedTask& relaxed, const RelaxedPlan& plan, Account& account)
        : space_(space), relaxed_(relaxed), plan_(plan), account_(account) {}

    /// Moves `state`, whose estimate must be the last one made, and returns the steps that it took.
    const Route& run(State& state, int estimate);

private:
    struct Aim {
        Proposition target = 0;
        std::size_t detours = 0;  // needs pursued since its last step
    };

    bool holds(Proposition proposition, const State& state) const;
    bool achieve(Proposition goal, State& state);
    bool take_step(int op, Proposition target, State& state);

    StateSpace& space_;
    const RelaxedTask& relaxed_;
    const RelaxedPlan& plan_;
    Account& account_;
    Route route_;
    std::size_t most_steps_ = 0;
    std::vector<Proposition> goals_;
    std::vector<Aim> aims_;  // each needed by the one before
    std::vector<Word> secured_;
};

/// A plan made of lookaheads alone, if each of them comes nearer the goal. That takes time in proportion to the length
/// of the plan plus the size of the task, where a search takes their product.
std::optional<Route> straight_route(const GroundTask& task, Account& account, std::uint64_t& expanded);

}  // namespace precept::detail::planning
