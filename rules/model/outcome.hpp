#pragma once

#include <cstdint>

namespace precept {

/// Whether a game is over, and how. An Outcome also says who won or lost.
enum class Status : std::uint8_t { playing, drawn, won, lost };

/// What happens at a position in a game's tree: a player chooses a move, chance does, or the game has ended.
enum class NodeKind : std::uint8_t { decision, chance, end };

/// How a position stands. Between two players a loss is the other's win, so `lost` arises only with one, or three
/// and more.
struct Outcome {
    Status status = Status::playing;
    std::uint8_t player = 0;  // who won or lost, in the order of the game's players; otherwise 0

    constexpr bool finished() const { return status != Status::playing; }

    /// What the result is worth to a player: 1 for a win, 0 for a draw and -1 for a loss. When one player wins, all the
    /// others lose. When one loses and nobody wins, the others draw.
    constexpr int payoff(int to) const {
        if (status == Status::won) return to == player ? 1 : -1;
        return status == Status::lost && to == player ? -1 : 0;
    }

    constexpr bool operator==(const Outcome&) const = default;
};

}  // namespace precept
