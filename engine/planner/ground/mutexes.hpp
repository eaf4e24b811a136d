#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// What is known about which facts can hold together.
struct Mutexes {
    /// Every stored fact is in one group, and no reachable state has two facts of one group.
    std::vector<Facts> groups;

    /// For each fact, some of the facts beside which it puts the goal out of reach.
    std::vector<Facts> fatal_with;
};

/// A group for each fact, which is true of any task.
Mutexes no_mutexes(const GroundTask& task);

/// Works out which pairs of facts can be reached from the start, and which can lead to the goal (the h² analysis, in
/// both directions). Removes the operators that this shows to be in no plan, and may prove the task unsolvable.
/// A task too large for the analysis gets `no_mutexes`.
Mutexes prune_by_mutexes(GroundTask& task, Account& account);

}  // namespace precept::detail::planning
