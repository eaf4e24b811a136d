#pragma once

#include <precept/engine/support/metered.hpp>
#include <precept/rules/model/rules.hpp>

#include <utility>

namespace precept::detail {

/// A long list of records, kept in blocks so that it grows without copying and can be freed as it is read.
class Blocks {
public:
    using Block = Metered<Word>;

    static constexpr std::size_t words_in_a_block = 8192;

    explicit Blocks(Budget& budget) : budget_(&budget) {}

    /// A record is never split between blocks.
    void append(const Word* record, std::size_t words) {
        if (blocks_.empty() || blocks_.back().size() + words > words_in_a_block) {
            blocks_.emplace_back(*budget_);
            if (blocks_.size() > 1) blocks_.back().reserve(words_in_a_block);  // most lists stay short
        }
        for (std::size_t word = 0; word < words; ++word) blocks_.back().push_back(record[word]);
    }

    const std::vector<Block>& blocks() const { return blocks_; }

    /// Leaves the list empty.
    std::vector<Block> take() { return std::exchange(blocks_, {}); }

private:
    Budget* budget_;
    std::vector<Block> blocks_;
};

}  // namespace precept::detail
