#pragma once

#include <precept/engine/planner/task.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace precept {

class Position;

/// A way to a goal.
struct Plan {
    std::vector<std::string> steps;        ///< such as `(load crate depot)`, or moves in a game's notation
    std::int64_t cost = 0;                 ///< the value of the metric at the end, or else the number of steps
    bool unit_cost = true;                 ///< any plan for the task costs its number of steps
    std::optional<double> real_cost = {};  ///< there if the cost is not a whole number that fits; `cost` then rounds it

    /// A step on each line and then the cost in a comment, as the planning competition writes plans.
    std::string text() const;
};

/// What came of looking for a plan. A search that is complete and has no plan has proved that there is none. One that
/// was stopped has a plan only if it was improving it.
struct PlanSearch {
    Stop stop = Stop::complete;
    std::optional<Plan> plan = {};
    std::uint64_t expanded = 0;  ///< states whose successors were listed
    double seconds = 0;
    bool optimal = false;          ///< it has proved that no plan is better
    std::string reason = {};       ///< why there is no plan, if that shows without searching
    std::string slow_reason = {};  ///< why a game could not be written out as a task, and so had no heuristics
};

struct PlanOptions {
    bool optimal = false;  ///< find a best plan, which is far harder than finding any
    bool improve = false;  ///< go on after the first plan, until a limit or a proof that none is better

    /// While it improves, hears each plan that is better than those before, on the thread that called.
    std::function<void(const Plan&)> on_plan = {};
};

/// Looks for a plan. Unless it improves, the same task always gives the same plan, on any number of threads.
///
/// Throws InputError for a task with more than 10 million ground actions or facts, and, with the reason, if a plan
/// should be optimal but cannot be proved so.
PlanSearch find_plan(const Task& task, const PlanOptions& options = {}, const Limits& limits = {});

/// Looks for moves that win a game for one player, each costing 1. Throws InputError if the game has more players.
PlanSearch find_plan(const Position& position, const PlanOptions& options = {}, const Limits& limits = {});

}  // namespace precept
