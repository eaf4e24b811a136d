#pragma once

#include <precept/engine/machine/machine.hpp>
#include <precept/engine/planner/store/account.hpp>

#include <optional>
#include <string>

namespace precept::detail::planning {

/// Finds moves that win a one-player game, or shows that there are none. Counts the positions that it expands, also
/// when it runs out of budget.
///
/// A game has no relaxation to steer by, so this goes breadth first, keeping at each ply only the positions with the
/// most moves. It starts again with a wider beam until it wins or has left nothing out. For the `shortest` win, it
/// leaves nothing out from the start.
std::optional<std::vector<std::string>> beam_search(Machine& machine, std::span<const Word> start, bool shortest,
                                                    Account& account, std::uint64_t& expanded);

}  // namespace precept::detail::planning
