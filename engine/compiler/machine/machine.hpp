#pragma once

#include <precept/engine/support/budget.hpp>
#include <precept/rules/model/move.hpp>
#include <precept/rules/model/move_numbers.hpp>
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
    std::vector<Word> weights = {};      // in a game with chance, for each child: 0 unless chance chooses it
};

/// Moves from a batch of positions, by number.
class MoveList {
public:
    std::size_t size() const { return parents_.size(); }

    /// The index in the batch of the position that a move is made from.
    std::uint32_t parent(std::size_t move) const { return parents_[move]; }

    /// A move's action, and then its steps.
    std::span<const MoveNumber> operator[](std::size_t move) const {
        return std::span(numbers_).subspan(starts_[move], starts_[move + 1] - starts_[move]);
    }

    void add(std::uint32_t parent, std::span<const MoveNumber> move) {
        parents_.push_back(parent);
        numbers_.insert(numbers_.end(), move.begin(), move.end());
        starts_.push_back(numbers_.size());
    }

    /// Adds a step to the last move.
    void extend(MoveNumber step) {
        numbers_.push_back(step);
        ++starts_.back();
    }

    void clear() {
        parents_.clear();
        numbers_.clear();
        starts_.resize(1);
    }

private:
    std::vector<std::uint32_t> parents_;
    std::vector<MoveNumber> numbers_;
    std::vector<std::size_t> starts_ = {0};
};

/// A batch of positions as nodes of the game's tree.
struct TreeNodes {
    std::vector<Outcome> outcomes;  // for each position
    std::vector<NodeKind> kinds;    // likewise
    std::vector<double> payoffs;    // for each position, one for each player; 0 unless it is an end
    MoveList moves;                 // in an order that means nothing but never varies
};

/// Totals over random games.
struct Tally {
    std::uint64_t games = 0;
    std::uint64_t plies = 0;
    std::uint64_t draws = 0;
    std::uint64_t unfinished = 0;
    std::vector<std::uint64_t> wins;    // by player
    std::vector<std::uint64_t> losses;  // by player, where a loss is nobody's win

    /// Counts games that were stopped with this outcome. Their plies are counted apart.
    void add(Outcome outcome, std::uint64_t count = 1) {
        games += count;
        if (outcome.status == Status::playing) unfinished += count;
        if (outcome.status == Status::drawn) draws += count;
        if (outcome.status == Status::won) wins[outcome.player] += count;
        if (outcome.status == Status::lost) losses[outcome.player] += count;
    }
};

inline constexpr int playout_ply_limit = 1000;

/// Where some random games ended, in no order. Those that were cut off are left out.
struct Endings {
    std::vector<Word> positions;
    std::vector<Outcome> outcomes;
};

/// Some random games to play.
struct Games {
    std::uint64_t seed = 0;
    int count = 0;
    int max_plies = playout_ply_limit;  // a game that is still going on after so many counts as unfinished
    Endings* endings = nullptr;         // added to, if given
};

/// Runs one game's rules. It keeps scratch memory, so each thread needs its own. Positions are passed as
/// Rules::position_words words each, one after another. Any call may throw RulesError.
class Machine {
public:
    virtual ~Machine() = default;

    /// Replaces the contents of `into`. A call has a fixed cost, so pass a few hundred positions at a time.
    virtual void expand(std::span<const Word> positions, Expansion& into) = 0;

    /// The same, but of a player's moves it may give only one, drawn uniformly by `random`.
    virtual void expand_or_draw(std::span<const Word> positions, Word /*random*/, Expansion& into) {
        expand(positions, into);
    }

    /// How each position stands, for far less than expanding it. Replaces the contents of `into`.
    virtual void judge(std::span<const Word> positions, std::vector<Outcome>& into) = 0;

    /// A quick measure of how free each position's mover is, for a player to judge by: about how many ways there are
    /// to begin a move. It may be asked of a position that play cannot reach, and is 0 where it is not quick to tell.
    virtual void mobility(std::span<const Word> positions, std::span<int> into) = 0;

    /// Each position's kind, and its moves or its payoffs. Replaces the contents of `into`. Costs a few times as much
    /// as `expand`, and like it wants many positions at a time. Throws InputError if the moves are too many to number.
    virtual void list(std::span<const Word> positions, TreeNodes& into) = 0;

    /// The position after each of `moves`, in their order, in place of the contents of `children`. Each move must be
    /// one that `list` gives for its position, on this or any other machine of the game: that is not checked.
    virtual void apply(std::span<const Word> positions, const MoveList& moves, std::vector<Word>& children) = 0;

    /// One position's legal moves, sorted by name.
    virtual Table<Successor> successors(const Word* position) = 0;

    /// How many sequences of exactly `depth` moves start from `positions`. Returns early, with part of the count, once
    /// the budget is spent.
    virtual std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) = 0;

    /// Adds random games to `into`, whose lists must have an entry for each player. Players choose uniformly, and
    /// chance by weight. The games depend only on the position and `games`. Returns with fewer once the budget is
    /// spent.
    virtual void playouts(const Word* position, Games games, Budget& budget, Tally& into) = 0;

    /// How often this machine has handed work to the plain evaluator because its program could not do it.
    virtual std::uint64_t fallbacks() const = 0;
};

}  // namespace precept::detail
