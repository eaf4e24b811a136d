#pragma once

#include <precept/engine/compiler/machine/lookout.hpp>
#include <precept/engine/search/crew/crew.hpp>

namespace precept::detail {

/// Makes the moves of one position at a time, and tells a search what it can of where each leads.
class Scout {
public:
    /// Only the outcome is always given.
    using Report = MoveReport;

    Scout(const Game& game, Worker& worker);

    /// Puts the children at the start of `children`, which only grows. With `is_thorough` it counts their replies even
    /// where that is costly. The reports last until the next call. Throws Halted.
    std::span<const Report> look(const Word* position, bool is_thorough, Metered<Word>& children);

    /// The share of so many random games from a position that a player wins. Throws Halted.
    float share_of_wins(const Word* position, int player, int games, Budget& budget);

    float work_of_a_game() const { return work_of_a_game_; }

    /// In about the units of Census::work.
    std::uint64_t work() const { return work_; }

private:
    void look_by_machine(const Word* position, bool is_thorough, Metered<Word>& children);

    Worker& worker_;
    std::size_t words_;
    Lookout lookout_;
    Outlook outlook_;
    std::uint64_t work_ = 0;
    float work_of_a_game_ = 16;  // at random, lately
};

}  // namespace precept::detail
