#pragma once

#include <precept/engine/compiler/machine/entrance.hpp>
#include <precept/engine/compiler/machine/ply.hpp>

#include <optional>
#include <vector>

namespace precept::detail {

/// Draws one legal move in each of some positions, under `:best` and `:routes` but not `:leaves`, without keeping the
/// others. Each possible move gets a lot, and the lowest lot among the moves of most merit wins. A lot is a hash of
/// where the move leads, so routes that are one move hold the same lot, and it counts once.
class Raffle {
public:
    explicit Raffle(const Executable& executable);

    /// Replaces the contents of `into`, which gets no weights, and one child for each position that has a move.
    /// Throws Trouble, after which this can still be used.
    void draw(std::span<const Word> positions, Word random, Expansion& into);

private:
    /// The action that a move begins with. A tag is an index of one of these.
    struct Start {
        std::uint32_t parent = 0;
        bool merges_routes = false;
        Word salt = 0;
    };

    void tag_starts(int stage, const Ply::Picked& moves, std::span<Word> tags);
    void hash_children(const LaneBatch& children);
    void enter(const LaneBatch& children);
    bool takes_the_lead(std::uint32_t parent, int lane, Word lot);

    const Executable& executable_;
    const bitboard::Program& program_;
    std::size_t words_;
    std::size_t merits_;  // how many a move has
    Runner runner_;
    Entrance entrance_;
    std::optional<Ply> ply_;
    LaneBatch outputs_;
    Value mover_ = 0;
    Word random_ = 0;
    std::vector<Start> starts_;
    std::vector<Word> hashes_;  // by lane

    // Of the move that leads in each position:
    std::vector<Word> lots_;  // all ones while there is none
    std::vector<Value> best_merits_;
    std::vector<Word> children_;
};

}  // namespace precept::detail
