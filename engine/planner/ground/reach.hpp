#pragma once

#include <precept/engine/planner/ground/atoms.hpp>

namespace precept::detail::planning {

/// How many ground actions, and how many ground facts, a task may have.
inline constexpr int max_ground_atoms = 10'000'000;

/// Adds to `atoms`, which holds the initial facts, every fact and action that could be reached if nothing were ever
/// deleted. Throws InputError past `limit` of either.
void reach(const Rules& rules, Atoms& atoms, Account& account, int limit = max_ground_atoms);

}  // namespace precept::detail::planning
