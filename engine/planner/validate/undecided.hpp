#pragma once

#include <precept/engine/planner/ground/comparing.hpp>
#include <precept/engine/planner/store/account.hpp>
#include <precept/engine/planner/validate/world.hpp>

namespace precept::detail::planning {

/// A comparison of something with no value, to which a condition or an effect comes when it is read from the left.
/// `arguments` fill the first slots.
std::optional<World::Part> undecided_part(const World& world, const Comparing& comparing, int node,
                                          const std::vector<Value>& arguments, Account& account);

}  // namespace precept::detail::planning
