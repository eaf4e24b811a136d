#pragma once

#include <precept/engine/compiler/machine/runner.hpp>
#include <precept/engine/search/crew/crew.hpp>

namespace precept::detail {

/// Makes the moves of one position at a time, and tells a search what it can of where each leads.
class Scout {
public:
    /// As in bitboard::ForesightColumns. Only the outcome is always given.
    struct Report {
        Outcome outcome;
        bool is_lost = false;
        bool threatens = false;
        std::uint16_t threats = 0;
        std::uint32_t replies = 0;
    };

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
    bool look_by_lanes(const Word* position, Metered<Word>& children);
    bool foresee(const Job& job, const Word* position, int moves, Metered<Word>& children);
    void look_by_machine(const Word* position, bool is_thorough, Metered<Word>& children);
    void make_room(std::size_t count, Metered<Word>& children);

    Worker& worker_;
    std::size_t words_;
    const Executable* executable_;  // null if its program cannot look ahead
    std::optional<Runner> runner_;
    LaneBatch inputs_{0, 1};
    LaneBatch listed_{0, 1};
    LaneBatch foreseen_{0, 1};
    std::vector<Report> reports_;
    std::size_t count_ = 0;
    std::uint64_t work_ = 0;
    float work_of_a_game_ = 16;  // at random, lately
};

}  // namespace precept::detail
