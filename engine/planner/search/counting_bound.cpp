#include <precept/engine/planner/search/counting_bound.hpp>

#include <cmath>

namespace precept::detail::planning {

CountingBound::CountingBound(const GroundTask& task, const RelaxedTask& relaxed) {
    std::map<std::pair<int, int>, double> gains;  // by inequality and operator, whose effects add up
    for (const RelaxedTask::Push& push : relaxed.pushes)
        if (set_has(task.goal, positive(task.inequalities[push.inequality].fact)))
            gains[{push.inequality, relaxed.owners[push.rule]}] += push.most;
    for (const auto& [key, gain] : gains) {
        const double price = static_cast<double>(task.operators[key.second].cost) / gain;
        if (prices_.empty() || prices_.back().first != key.first) prices_.emplace_back(key.first, price);
        prices_.back().second = std::min(prices_.back().second, price);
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
