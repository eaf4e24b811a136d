#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/planner/portfolio/portfolio.hpp>

namespace precept::detail::planning {

/// Writes a game for one out as a task, from a position that is not finished. Returns null if that cannot be done, and
/// then fills in `why_not`, if given.
std::unique_ptr<TaskWriter> write_game(const Position& position, Account& account, std::string* why_not = nullptr);

/// Searches that play the game itself, to run beside the task's or in their place. The position must outlive them.
std::vector<Entrant> game_entrants(const Position& position, Request::Aim aim, bool is_written);

/// The names of the moves of a plan that a portfolio has found from a position.
std::vector<std::string> moves_of(const Position& position, const Portfolio& portfolio);

}  // namespace precept::detail::planning
