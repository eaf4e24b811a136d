#pragma once

#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/solver/solve.hpp>

namespace precept::detail {

/// `solve` for a game that is being played, in which match rules count. A move whose value they may change, and that a
/// short search does not settle, is left without a verdict. Only `stop`, `moves`, `best` and `verdict` are filled in.
/// The last two are there only if a best move is certain.
Solution solve_match(const Match& match, const SolveOptions& options, const Limits& limits);

/// Whether some match rule may hold within so many plies because of `(quiet-plies)`, which is now `quiet_plies`.
bool nears_quiet_limit(const Rules& rules, int quiet_plies, int plies);

/// Orders what is known of moves for the player who makes them: a quick win, a slow one, an open game or a draw, a slow
/// loss, a quick one.
std::pair<int, int> merit_of(const MoveValue& value, const Position& position);

}  // namespace precept::detail
