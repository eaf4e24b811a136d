#pragma once

#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/engine/planner/search/search.hpp>

// Searches that play a game for one with its own machine. They need no ground task, so they suit any game, and they
// look at positions far faster. But they know nothing of the goal. The start must outlive them.
namespace precept::detail::planning {

/// Finds the shortest win, or gives up once it holds `most_positions`.
std::unique_ptr<Search> breadth_first_search(std::unique_ptr<Machine> machine, std::span<const Word> start,
                                             int most_positions, Account& account);

/// Keeps at each ply only the positions with the most moves, which suits games such as peg solitaire. The beam widens
/// until it wins or leaves nothing out.
std::unique_ptr<Search> beam_search(std::unique_ptr<Machine> machine, std::span<const Word> start, Account& account);

/// The name of a move from one position to another.
std::string move_between(Machine& machine, const Word* from, const Word* to);

}  // namespace precept::detail::planning
