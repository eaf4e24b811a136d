#pragma once

#include <precept/engine/planner/task.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace precept {

class Position;

/// A way to a goal.
struct Plan {
    std::vector<std::string> steps;  ///< such as `(load crate depot)`, or moves in a game's notation
    std::int64_t cost = 0;           ///< with the initial `total-cost`, if that is the metric
    bool unit_cost = true;           ///< any plan for the task costs its number of steps

    /// A step on each line and then the cost in a comment, as the planning competition writes plans.
    std::string text() const;
};

/// What came of looking for a plan. A search that is complete and has no plan has proved that there is none.
struct PlanSearch {
    Stop stop = Stop::complete;
    std::optional<Plan> plan = {};
    std::uint64_t expanded = 0;  ///< states whose successors were listed
    double seconds = 0;
};

struct PlanOptions {
    bool optimal = false;  ///< find a cheapest plan, which is far harder than finding any
};

/// Looks for a plan, on one thread. The same task always gives the same plan. Throws InputError for a task with more
/// than 10 million ground actions or facts.
PlanSearch find_plan(const Task& task, const PlanOptions& options = {}, const Limits& limits = {});

/// Looks for moves that win a game for one player, each costing 1. Throws InputError if the game has more players.
PlanSearch find_plan(const Position& position, const PlanOptions& options = {}, const Limits& limits = {});

}  // namespace precept
