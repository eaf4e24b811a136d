#pragma once

#include <precept/engine/compiler/machine/runner.hpp>

namespace precept::detail {

/// Takes batches of positions through one whole move. Children wait, a batch for each player to move, until there are
/// enough of them to be worth passing on.
class Ply {
public:
    /// Some moves that are about to be made: a lane of `parents` and a code for each.
    struct Picked {
        const LaneBatch& parents;
        const Word* lanes;
        const Word* codes;
    };

    /// What becomes of the children. Without `deliver` they are only counted.
    /// Tags are handed on only with `outcomes` or `retag`.
    struct Hooks {
        std::function<void(int player, const LaneBatch& children)> deliver = {};

        /// Hears how the game stands in each position if it has no children.
        std::function<void(const LaneBatch& positions, const Word* outcomes)> outcomes = {};

        /// May change the tags of the children that some moves of a stage lead to. They start as their parents'.
        std::function<void(int stage, const Picked& moves, std::span<Word> tags)> retag = {};
    };

    Ply(const Executable& executable, Runner& runner, Hooks hooks);

    /// Throws Trouble, after which this is of no more use.
    void expand(int stage, const LaneBatch& positions) { advance(stage, positions, 0); }

    /// Delivers the children that are still waiting, and gives the count since the last call.
    std::uint64_t finish();

    /// The part of that count that has been made so far.
    std::uint64_t counted() const { return counted_; }

private:
    /// The scratch space of the moves that have taken so many steps.
    struct Level {
        explicit Level(const Executable& executable, std::size_t most_columns);

        LaneBatch moves, parents, children;
        LaneBatch live, picks, routed;  // lists of lanes
        int picked = 0;

        /// By destination: the positions that wait for a step, or for a closer look.
        std::vector<std::unique_ptr<LaneBatch>> waiting;
    };

    void advance(int stage, const LaneBatch& positions, int depth);
    void pick(int stage, const LaneBatch& positions, const bitboard::MoveColumn& column, const Word* moves, int depth);
    void play(int stage, const LaneBatch& positions, const bitboard::MoveColumn& column, int most, int depth);
    void route(const LaneBatch& children, Word* destinations, int count, int depth);
    LaneBatch& inbox(int destination, int depth);
    void pass_on(int destination, int depth);

    const Executable& executable_;
    const bitboard::Columns& layout_;
    Runner& runner_;
    Hooks hooks_;
    bitboard::Destinations destinations_;
    std::size_t most_columns_ = 0;
    std::deque<Level> levels_;
    std::vector<std::unique_ptr<LaneBatch>> finished_;  // by player
    std::uint64_t counted_ = 0;
};

}  // namespace precept::detail
