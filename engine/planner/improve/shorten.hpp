#pragma once

#include <precept/engine/planner/search/search.hpp>

namespace precept::detail::planning {

/// What a plan costs, besides GroundTask::initial_cost.
Rational cost_of_route(StateSpace& space, const Route& route);

/// Drops the steps of a plan that it can do without, as far as about `effort` steps of work allow. Each in turn is left
/// out, together with the later ones that then fail, and stays out if the rest is a plan that costs no more.
/// The plan's cost must be filled in, and is kept right.
void shorten(StateSpace& space, Candidate& plan, Account& account, std::uint64_t effort);

}  // namespace precept::detail::planning
