#pragma once

#include <precept/rules/model/rules.hpp>

#include <span>
#include <vector>

namespace precept::detail {

/// Sums up what a position holds, wherever on the board it stands and whoever is to move: how many pieces of each
/// kind, and the numbers that are off the board. Far fewer moves undo a change of material than a change of place.
class Material {
public:
    explicit Material(const Rules& rules);

    /// Replaces `into` by an odd number for each position. Those with the same material get the same number, and others
    /// do only by chance.
    void of(std::span<const Word> positions, std::vector<Word>& into) const;

private:
    struct Term {
        std::size_t word = 0;
        Word mask = 0;
        Word salt = 0;  // the same for all that count as one kind
    };

    std::size_t words_;  // of a position
    std::vector<Term> counts_;
    std::vector<Term> numbers_;
};

}  // namespace precept::detail
