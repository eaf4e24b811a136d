#pragma once

#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/tables/blocks.hpp>
#include <precept/engine/search/tables/keying.hpp>
#include <precept/engine/search/tables/shared_table.hpp>

namespace precept::detail {

/// The verdict on every position of a listed game, worked out backwards from the wins. Whatever that never reaches is a
/// draw, which is how cycles need no special care. Rules cannot be run backwards, so the moves are stored.
class Retrograde {
public:
    /// `positions` must hold every child of its members, and outlive this. Throws Halted, and Contradiction if
    /// one is missing.
    Retrograde(const SharedTable& positions, const Keying& keying, Crew& crew);

    Verdict verdict(const Position& position) const;

private:
    /// A slot's number times the number of shards, plus its shard's.
    using Id = std::uint32_t;

    struct Entry {
        std::uint32_t count = 0;  // until decided, the moves that are not known to lose; then the plies to the win
        std::uint8_t player = 0;  // until decided, who moves; then who wins
        bool decided = false;
    };

    /// What is known of one shard's positions, by slot.
    struct Part {
        Metered<Entry> entries;
        Metered<std::uint32_t> first_parent;  // in `parents`, with one more at the end
        Metered<Id> parents;
    };

    struct Desk;

    Id id_of(std::size_t shard, std::size_t slot) const { return static_cast<Id>(slot << shard_bits_ | shard); }
    Part& part_of(Id id) { return parts_[id & low_bits(shard_bits_)]; }
    Entry& entry(Id id) { return part_of(id).entries[id >> shard_bits_]; }

    std::size_t slot_of(const Word* key, Word hash) const;
    void record_moves(Worker& worker, Desk& desk, const SharedTable::Slice& slice);
    void index_parents(Part& part, const std::vector<Blocks::Block>& moves);
    std::span<const Id> parents(Id id);
    void prefetch(std::span<const Id> queue);
    void propagate();

    const SharedTable& positions_;
    const Keying& keying_;
    Budget& budget_;
    int shard_bits_;
    std::vector<Part> parts_;
};

}  // namespace precept::detail
