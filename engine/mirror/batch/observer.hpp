#pragma once

#include <precept/rules/model/move_numbers.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace precept::detail {

/// How far a move in steps has come.
struct MoveSoFar {
    int actions = 0;
    MoveNumber last_part = 0;
};

/// Writes a position as one player sees it, a plane of bytes for each *feature*. Without a board a plane is one byte.
class Observer {
public:
    /// `rules` and `parts` must outlive this.
    Observer(const Rules& rules, const MoveNumbers& parts, bool has_steps);

    const std::vector<std::string>& features() const { return names_; }
    std::size_t size() const { return names_.size() * cells_; }

    /// Fills `size()` bytes.
    void write(const Word* position, Value viewer, MoveSoFar move, std::uint8_t* into);

    /// The same for positions that lie one after another, each at the start of a move and as its mover sees it.
    void write_all(std::span<const Word> positions, std::uint8_t* into);

private:
    /// One byte of a number, on each cell or on all alike.
    struct Digit {
        std::vector<std::int64_t> addresses;  // by cell, with -1 for a hole; or one for all
        int shift = 0;
        Word mask = 0;
        bool is_player = false;
    };

    /// What one viewer's features read. The planes of facts come first.
    struct Reading {
        std::vector<std::size_t> planes;  // each one's first word
        std::vector<Digit> digits;
    };
    class Planner;

    const Word* with_extras(const Word* position, Value viewer, MoveSoFar move);
    void write_digit(const Digit& digit, const Word* words, Value viewer, std::uint8_t* into) const;

    const Rules& rules_;
    const MoveNumbers& parts_;
    bool has_steps_;
    std::size_t cells_;
    std::vector<std::string> names_;
    std::vector<Reading> readings_;        // by viewer
    std::vector<std::size_t> all_planes_;  // theirs, one viewer after another

    // What is seen of a position, then the mask of that, the cells of the last action, and the count of actions.
    std::vector<Word> extended_;
};

}  // namespace precept::detail
