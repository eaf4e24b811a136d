#pragma once

#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/engine/planner/store/account.hpp>

#include <optional>
#include <string>

namespace precept::detail::planning {

/// Finds moves that win a one-player game, or shows that there are none. Counts the positions that it expands, also
/// when it runs out of budget.
///
/// A game has no relaxation to steer by, so this goes breadth first, which gives the `shortest` win. Unless that is
/// asked for, a game that turns out large is searched with a beam instead, which keeps at each ply only the positions
/// with the most moves. The beam widens until it wins or leaves nothing out.
std::optional<std::vector<std::string>> beam_search(Machine& machine, std::span<const Word> start, bool shortest,
                                                    Account& account, std::uint64_t& expanded);

}  // namespace precept::detail::planning
