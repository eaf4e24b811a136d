#pragma once

#include <precept/engine/search/tables/keying.hpp>
#include <precept/engine/search/tables/shared_table.hpp>

namespace precept::detail {

/// The distinct positions at one ply of a game tree, each with the number of paths to it. Numbers are little-endian
/// runs of words, as long as the ply needs, so that the inner loop allocates nothing.
class PathCounts {
public:
    using Number = std::vector<Word>;

    /// Paths, by how they go on.
    struct Sums {
        Number continued;              // nodes at the next ply
        std::vector<Number> finished;  // by index_of their outcome
    };

    static std::size_t index_of(Outcome outcome) {
        return std::size_t{4} * outcome.player + static_cast<int>(outcome.status);
    }

    PathCounts(const Position& root, const Keying& keying, Crew& crew);

    std::uint64_t positions() const { return ply_->size(); }

    /// Moves on to the next ply, unless this is the last. `bits` must hold the number of nodes at this one.
    /// Throws Halted or LegendBroken.
    Sums advance(std::size_t bits, bool is_last);

    /// After Halted, the nodes at the next ply that had been counted.
    const Number& partial_ply() const { return partial_ply_; }

private:
    struct Desk;

    void expand(Worker& worker, Desk& desk, const SharedTable::Slice& slice, bool is_last) const;

    const Keying& keying_;
    Crew& crew_;
    std::size_t players_;
    std::unique_ptr<SharedTable> ply_;
    Number partial_ply_ = {0};
};

}  // namespace precept::detail
