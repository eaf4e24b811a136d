#pragma once

#include <precept/engine/planner/search/state.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// A lower bound on the cost from a state: what it takes to close the gap to an inequality of the goal, at the best
/// price that any operator offers. LM-cut cannot see this, since in the relaxation one step closes any gap.
class CountingBound {
public:
    CountingBound(const GroundTask& task, Account& account);
    Cost of(const State& state) const;

private:
    std::map<int, double> prices_;  // by inequality: the least cost of adding 1 to its margin
};

}  // namespace precept::detail::planning
