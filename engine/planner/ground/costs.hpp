#pragma once

#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/ground/ground_task.hpp>

#include <optional>

namespace precept::detail::planning {

/// What a task's actions cost: what they add to `total-cost` if the problem has a metric, and otherwise one each.
class Costs {
public:
    Costs(const Rules& rules, Budget& budget);

    /// What a plan costs before its first step.
    Cost initial() const;

    /// Nothing if the cost needs a value that the problem does not give: missing() is then that function's tuple.
    std::optional<Cost> of(int action, const Value* arguments);
    const Tuple& missing() const { return tuple_; }

private:
    void collect_increases(const Node& effect, std::vector<const Node*>& into) const;

    const Rules& rules_;
    ListSet defined_;
    std::vector<Value> values_;
    std::vector<std::vector<const Node*>> terms_;  // by action
    Tuple tuple_;
};

}  // namespace precept::detail::planning
