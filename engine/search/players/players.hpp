#pragma once

#include <precept/engine/mirror/values/view.hpp>
#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/support/limits.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace precept {

inline constexpr std::chrono::duration<double> standard_thinking_time = std::chrono::seconds(1);

/// A legal move, each as likely as any other, or where chance is due an outcome by its odds. The same seed gives the
/// same move. Throws Refused if the game is over.
LegalMove random_move(const Position& position, std::uint64_t seed);

/// The computer's choice of move.
struct Advice {
    LegalMove move;

    /// What perfect play gives, counting from before the move, if the position was solved. The move is then a best one.
    std::optional<Verdict> verdict = {};
};

/// Chooses a move for any number of players. The solver has the first half of `limits.time`, which is one second if
/// not given. If it does not finish, Monte Carlo tree search picks among the moves that were not proved to lose.
/// The seed decides between equally good moves. Match rules are ignored. Where chance is due, this is
/// random_move. Throws Refused if the game is over, and InputError if it has secrets.
Advice advise(const Position& position, std::uint64_t seed = 0, const Limits& limits = {});

/// Chooses one of a view's legal moves, from nothing but that view. It follows an equilibrium if one is found in
/// two fifths of the time. Otherwise it tries each move in random games, from positions that the player cannot rule
/// out. Throws Refused if it is not this player's move.
std::string advise(const View& view, std::uint64_t seed = 0, const Limits& limits = {});

}  // namespace precept
