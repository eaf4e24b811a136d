#pragma once

#include <precept/engine/search/tables/key_table.hpp>
#include <precept/engine/search/tables/keying.hpp>

namespace precept::detail {

/// Looks, depth first and a little at a time, for a line of play that returns to a position on it. Going deep finds one
/// early even in a game that is far too large to list, and in the end the search is exhaustive.
/// It needs no components and no numbered vertices, so it keeps one byte for each position and does not use
/// each_strong_component.
class CycleSearch {
public:
    CycleSearch(const Position& root, const Keying& keying, Budget& budget);

    /// Visits up to `positions` more, and says whether there is a cycle. Throws Halted or LegendBroken.
    bool finds_one(Worker& worker, std::uint64_t positions);

private:
    enum Mark : unsigned char { waiting, on_the_line, finished };

    unsigned char& mark_of(const Word* key);

    const Keying& keying_;
    KeyTable marks_;
    Metered<Word> stack_;        // keys: the line, each followed by its children that are still to be tried
    Metered<std::size_t> line_;  // where in the stack the line's keys are
    Metered<Word> position_;
    Metered<Word> children_;
};

}  // namespace precept::detail
