#include <precept/engine/planner/ground/influence.hpp>
#include <precept/engine/planner/search/counting_bound.hpp>

#include <cmath>
#include <limits>

namespace precept::detail::planning {

// An effect that can never meet an inequality, such as setting a counter to 1, may still close part of the gap.
CountingBound::CountingBound(const GroundTask& task, Account& account) {
    if (task.inequalities.empty()) return;
    Influence influence(task, account);
    for (const Operator& op : task.operators) {
        std::map<int, double> gains;
        for (const Effect& effect : op.effects)
            for (const Sway& sway : influence.of(op, effect))
                if (set_has(task.goal, positive(task.inequalities[sway.inequality].fact)) && !(sway.most <= 0))
                    gains[sway.inequality] +=
                        sway.most.has_value() ? sway.most.real() : std::numeric_limits<double>::infinity();
        for (const auto& [inequality, gain] : gains) {
            const double price = static_cast<double>(op.cost) / gain;
            double& least = prices_.try_emplace(inequality, price).first->second;
            least = std::min(least, price);
        }
    }
}

Cost CountingBound::of(const State& state) const {
    constexpr double safety = 1 - 1e-7;  // more than the error of a margin
    constexpr double dearest = 1e15;
    double bound = 0;
    for (const auto& [inequality, price] : prices_) bound = std::max(bound, -state.margins[inequality] * price);
    return static_cast<Cost>(std::ceil(std::min(bound, dearest) * safety));
}

}  // namespace precept::detail::planning
