#pragma once

#include <precept/engine/support/budget.hpp>
#include <precept/rules/model/move.hpp>
#include <precept/rules/model/outcome.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace precept::detail {

/// The children of a batch of positions, one for each legal move, in an order that means nothing but never varies.
struct Expansion {
    std::vector<Word> children;          // Rules::position_words each
    std::vector<std::uint32_t> parents;  // for each child, its parent's index in the batch
    std::vector<Outcome> outcomes;       // for each parent
};

/// Totals over random games.
struct Tally {
    std::uint64_t games = 0;
    std::uint64_t plies = 0;
    std::uint64_t draws = 0;
    std::uint64_t unfinished = 0;
    std::vector<std::uint64_t> wins;    // by player
    std::vector<std::uint64_t> losses;  // by player, where a loss is nobody's win
};

/// A random game that reaches this many plies counts as unfinished.
inline constexpr int playout_ply_limit = 1000;

/// Runs one game's rules. It keeps scratch memory, so each thread needs its own. Positions are passed as
/// Rules::position_words words each, one after another. Any call may throw RulesError.
class Machine {
public:
    virtual ~Machine() = default;

    /// Replaces the contents of `into`. A call has a fixed cost, so pass a few hundred positions at a time.
    virtual void expand(std::span<const Word> positions, Expansion& into) = 0;

    /// How each position stands, for far less than expanding it. Replaces the contents of `into`.
    virtual void judge(std::span<const Word> positions, std::vector<Outcome>& into) = 0;

    /// One position's legal moves, sorted by name.
    virtual Table<Successor> successors(const Word* position) = 0;

    /// How many sequences of exactly `depth` moves start from `positions`. Returns early, with part of the count, once
    /// the budget is spent.
    virtual std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) = 0;

    /// Adds `count` uniformly random games to `into`, whose lists must have an entry for each player. They depend only
    /// on the position, `seed` and `count`. Where they are slow, returns with fewer once the budget is spent.
    virtual void playouts(const Word* position, std::uint64_t seed, int count, Budget& budget, Tally& into) = 0;
};

}  // namespace precept::detail
