#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/checkpoint/checkpoint.hpp>
#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace precept {

/// The result of perfect play: the winner hurries and the loser holds out. Endless play is a draw.
struct Verdict {
    std::optional<int> winner = {};  ///< an index into Game::players; none for a draw, or if a lone player cannot win
    std::optional<int> plies = {};   ///< until the win

    bool operator==(const Verdict&) const = default;
};

/// What a move is worth. Its plies count from before the move.
struct MoveValue {
    std::string move;
    std::optional<Verdict> verdict = {};  ///< none if a limit stopped the job first
    int undecided_plies = 0;              ///< without a verdict: nobody can force a win within this many plies
};

/// What `solve` found: the result of perfect play, and the moves that keep it.
struct Solution {
    enum class Method { retrograde, search };

    Stop stop = Stop::complete;
    std::optional<Verdict> verdict = {};  ///< there whenever the job is complete, as is `best`
    std::vector<std::string> best = {};   ///< every move that keeps the verdict, sorted
    std::vector<MoveValue> moves = {};    ///< every legal move, sorted, with what is known of it even if incomplete
    std::vector<std::string> line = {};   ///< perfect play to the end; in a draw at most until a position repeats

    Method method = Method::retrograde;
    std::uint64_t positions = 0;  ///< how many the method stored
    double seconds = 0;
    std::uint64_t nodes = 0;  ///< how many positions the search went through
};

struct SolveOptions {
    /// A short win can be proved in a position whose other moves are far too hard to value. Normally those get a
    /// little more work and are then left without a verdict; with this the job is not complete until each has one.
    bool every_move = false;

    /// Only who wins, and one move that keeps that, which is often far less work. The verdict then has no `plies`,
    /// `best` has one move, and there is no `line`. It does nothing together with `every_move`.
    bool result_only = false;

    /// A job may go on from one that asked for more or for less.
    Checkpoint checkpoint = {};
};

/// Solves a position of a game for one or two players, ignoring match rules. Throws InputError for more players, and
/// for a game with chance or payoffs, which `expectation` solves, or with secrets, which `equilibrium` does.
Solution solve(const Position& position, const SolveOptions& options = {}, const Limits& limits = {},
               Cluster& cluster = Cluster::alone());

/// A verdict in words: `x wins in 5 plies`, `draw`, or `solver cannot win`.
std::string describe(const Game& game, const Verdict& verdict);

}  // namespace precept
