#pragma once

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/compiler/machine/runner.hpp>
#include <precept/engine/support/metered.hpp>

namespace precept::detail {

/// What is known of the position after a move, as in bitboard::ForesightColumns.
struct MoveReport {
    Outcome outcome;
    bool is_lost = false;
    bool threatens = false;
    std::uint16_t threats = 0;
    std::uint32_t replies = 0;
};

/// The moves of one position. The list only grows, and its first `count` entries are in use.
struct Outlook {
    std::size_t count = 0;
    std::vector<MoveReport> reports;

    void make_room(std::size_t moves, std::size_t words, Metered<Word>& children) {
        if (reports.size() < moves) reports.resize(moves);
        if (children.size() < moves * words) children.resize(moves * words);
    }
};

/// Makes all the moves of one position at once, a move to a lane, and sees the threats after each.
class Lookout {
public:
    Lookout(const Rules& rules, const Compiled& compiled);

    /// Not every game has a program for this.
    bool can_see() const { return executable_ != nullptr; }

    /// Puts the children at the start of `children`. Returns false if it cannot see, or if this position needs the
    /// plain evaluator. Throws Halted.
    bool look(const Word* position, Outlook& outlook, Metered<Word>& children);

private:
    bool foresee(const Job& job, const Word* position, int moves, Outlook& outlook, Metered<Word>& children);

    std::size_t words_;
    const Executable* executable_;
    std::optional<Runner> runner_;
    LaneBatch inputs_{0, 1};
    LaneBatch listed_{0, 1};
    LaneBatch foreseen_{0, 1};
};

}  // namespace precept::detail
