#pragma once

#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/solver/win_table.hpp>

#include <array>

namespace precept::detail {

/// What the solver's methods have proved about the moves of a position. It outlasts them and their tables.
class Findings {
public:
    struct Move {
        std::string name;
        Position position;                     // after it
        std::array<WinDistance, 2> distances;  // by player, from `position`
        std::vector<std::string> line = {};    // a win from there, if the planner has found one

        /// Throws Contradiction if this cannot be true together with what is known.
        void learn(int player, WinDistance distance);

        /// Counting from before the move, if it is exact.
        std::optional<Verdict> verdict() const;
    };

    /// The position must not be finished.
    explicit Findings(Position root);

    const Position& root() const { return root_; }
    int mover() const { return root_.turn(); }

    /// The likeliest to win first: those that leave the fewest replies.
    std::span<Move> moves() { return moves_; }
    std::span<const Move> moves() const { return moves_; }

    /// The fewest plies, after a move, in which the mover is known to win.
    int fastest_win() const;

    /// Whether some move's distance for this player is not yet exact.
    bool is_open(int player) const;
    bool values_every_move() const { return !is_open(0) && !is_open(1); }

    /// Whether the verdict and the best moves follow.
    bool decides_root() const;

    /// Who wins, with no distance, and a move that keeps that; if those follow.
    std::optional<std::pair<Verdict, std::string>> result() const;

    /// One word for each move, which another rank or a later run can learn from.
    std::vector<Word> words() const;
    void learn(std::span<const Word> words);

    /// Sorted by name.
    std::vector<MoveValue> values() const;

private:
    Position root_;
    std::vector<Move> moves_;
};

}  // namespace precept::detail
