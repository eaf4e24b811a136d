#pragma once

#include <precept/engine/search/tables/key_table.hpp>
#include <precept/engine/search/tables/keying.hpp>

#include <deque>

namespace precept::detail {

/// What is known of the number of plies in which a player can force a win.
struct WinDistance {
    static constexpr int never = 0xffff;

    int least = 0;
    int most = never;

    bool is_exact() const { return least == most; }
    bool settles(int plies) const { return most <= plies || least > plies; }
    void narrow(WinDistance other) { *this = {std::max(least, other.least), std::min(most, other.most)}; }
};

/// Answers "can this player force a win within so many plies?" by depth-first search with a transposition table.
///
/// The answer depends on the position alone and never on the way to it, so the table is exact in games with cycles too.
/// A search that fails without ever being cut off by its depth has shown that there is no win at all.
class WinSearch {
public:
    /// The deepest question that can be asked.
    static constexpr int max_plies = 60'000;

    /// `pause` is called every so often, and may throw; what was proved so far is kept.
    WinSearch(const Game& game, const Keying& keying, Budget& budget, std::function<void()> pause);

    /// Either `most` is within `plies`, or `least` is beyond them. Throws Halted or LegendBroken.
    WinDistance test(const Position& position, int player, int plies);

    std::size_t count_moves(const Position& position) { return run_rules(words_of(position)).parents.size(); }

    std::uint64_t positions() const { return table_.size(); }

    /// In about the units of Census::work.
    std::uint64_t work() const { return work_; }

private:
    struct Option {
        std::uint32_t child = 0;    // its index among the level's children
        std::uint32_t batch = 0;    // and among those expanded
        std::uint32_t move = 0;     // its index in `history_`
        std::uint32_t replies = 0;  // 0 until it is expanded
        WinDistance known = {};
        float promise = 0;
    };

    /// A position on the current line. Its children are expanded together, because a machine is fast only in batches;
    /// that tells which of them are finished, and how many replies the others allow.
    struct Level {
        explicit Level(Budget& budget)
            : children(budget), keys(budget), grandchildren(budget), parents(budget), options(budget) {}

        const Word* key = nullptr;
        int plies = 0;
        bool attacking = false;  // the player in question is to move
        WinDistance settled;     // the best for the mover among the children that need no more search
        Metered<Word> children;
        Metered<Word> keys;
        Metered<Word> grandchildren;
        Metered<std::uint32_t> parents;
        Metered<Option> options;  // the children that do, the most promising last
    };

    /// How often a move has settled the question when it was tried. A move is known by the bits that it changes.
    struct Record {
        float successes = 0.5F;
        float tries = 1;
    };

    Level& push(const Word* key, int plies, Word mover);
    bool open(Level& level, const Word* position);
    bool judge(Level& level);
    bool expand(Level& level, std::size_t first);
    void sort_options(Level& level, std::size_t first) const;
    bool descend(Level& level);
    bool settle(Level& level, WinDistance child);
    WinDistance close(Level& level, bool cut_off);
    Expansion& run_rules(std::span<const Word> positions, bool is_last_ply = false);

    WinDistance look_up(const Word* key, Word hash) const;
    WinDistance store(const Word* key, WinDistance found);

    const Keying& keying_;
    Budget& budget_;
    std::function<void()> pause_;
    Worker worker_;
    KeyTable table_;
    std::vector<Record> history_;
    std::deque<Level> line_;  // only the first `depth_` are in use
    std::size_t depth_ = 0;
    Metered<Word> scratch_;
    int player_ = 0;
    std::uint64_t work_ = 0;
    std::uint64_t next_pause_ = 0;
};

}  // namespace precept::detail
