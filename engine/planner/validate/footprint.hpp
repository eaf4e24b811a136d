#pragma once

#include <precept/engine/planner/store/account.hpp>
#include <precept/engine/planner/validate/world.hpp>

namespace precept::detail::planning {

/// The facts and numbers that a condition mentions, with its quantifiers written out and its derived facts followed to
/// all that they may be derived from. Those that no action changes are left out. Sorted, without repeats.
Addresses facts_mentioned(const Rules& rules, const World::Part& condition, Account& account);

/// What an effect has to do with in one world. Each list is sorted, without repeats.
struct Footprint {
    Addresses tested;  // mentioned by a `when`, whether or not it holds, or by the amount of a change
    Addresses added;
    Addresses deleted;  // whether or not they held
    Addresses increased;
    Addresses assigned;
};

Footprint footprint_of(const World& world, int effect, const std::vector<Value>& arguments, Account& account);

}  // namespace precept::detail::planning
