// What an evaluation looks at, found from the layout of a game's positions alone.
//
// A cell's *state* is all that the legend's facts say of it, such as a white knight. A *tuple* is one cell, or a few in
// a straight line, and its *pattern* is the states of its cells. A *quantity* is a number that a position has: how many
// cells are in a state, a function's value, or a fact about no cell.
#pragma once

#include <precept/engine/search/learning/survey.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace precept::detail {

class Features {
public:
    Features(const Rules& rules, const Survey& survey);

    /// What one bit of a position adds to.
    struct Bit {
        Word key = 0;  // a cell's state is known by the exclusive or of its bits' keys
        int cell = -1;
        int quantity = -1;
        float amount = 0;
    };

    /// Where a tuple's weights are: one for each pattern of its own, and one that all the tuples of its shape share.
    struct Tuple {
        int own = 0;
        int shared = -1;  // a single cell has none, since the quantities count its states
    };

    /// A cell's part in a tuple: its state times `scale` adds to the pattern.
    struct Use {
        int tuple = 0;
        int scale = 0;
    };

    /// State 0 is the commonest, which is taken for an empty cell, and stands for any that the survey did not meet.
    int state_of(Word key) const {
        for (std::size_t slot = key % slots_.size();; slot = (slot + 1) % slots_.size())
            if (slots_[slot].state < 0 || slots_[slot].key == key) return std::max(slots_[slot].state, 0);
    }

    std::vector<Bit> bits;
    std::vector<Tuple> tuples;
    std::vector<std::vector<Use>> uses;  // by cell
    int states = 1;
    int quantities = 0;  // the first count the cells in each state but 0
    int weights = 0;
    bool has_captures = false;  // some move of the survey left fewer cells that are not empty

private:
    struct Slot {
        Word key = 0;
        int state = -1;
    };

    void find_cells(const Rules& rules);
    void find_states(const Rules& rules, const Survey& survey);
    void find_quantities(const Rules& rules);
    void find_tuples(const Rules& rules);
    int add_weights(std::size_t cells);
    void add_tuple(std::span<const Value> cells, int shared);

    std::array<Slot, 128> slots_ = {};
};

}  // namespace precept::detail
