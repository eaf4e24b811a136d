#pragma once

#include <precept/engine/search/solver/scout.hpp>
#include <precept/engine/search/solver/win_table.hpp>
#include <precept/engine/search/tables/keying.hpp>

#include <array>
#include <memory>

namespace precept::detail {

/// Can this player force a win within so many plies? The answer depends on the position alone and never on the way to
/// it, so it can be kept in a table even in games with cycles.
struct WinQuestion {
    Position position;
    int player = 0;
    int plies = 0;
    std::uint64_t expected_work = 0;  // a guess, which says how carefully the first moves should be chosen
};

/// A question this deep asks whether there is a win at all.
inline constexpr int plies_of_a_whole_game = 512;

struct WinAnswer {
    /// Either `most` is within the plies, or `least` is beyond them. A search that fails without ever being cut off by
    /// its depth has shown that there is no win at all.
    WinDistance distance;

    /// The position after a move that decides the question in the mover's favour, if one does and it was asked for.
    std::vector<Word> child = {};
};

/// What all the threads of a search share.
struct SearchCommons {
    static constexpr std::size_t busy_slots = 1024;

    const Keying& keying;
    WinTable table;
    int rank = 0;
    int ranks = 1;
    bool has_company = false;  // several threads or ranks search

    /// The marks of positions in which some thread has been for a while. The others leave those until last.
    std::array<std::atomic<Word>, busy_slots> busy = {};
    std::array<Word, busy_slots> busy_on_other_ranks = {};

    /// Those that were busy when the search was saved, sorted. They go first, since part of their work is done.
    std::vector<Word> unfinished = {};
};

/// What one thread keeps from one question to the next.
struct alignas(64) Searcher {
    /// How often a move has settled the question when it was tried. A move is known by the bits that it changes.
    struct Record {
        float successes = 0.5F;
        float tries = 1;
    };
    static constexpr std::size_t moves_remembered = 1 << 12;

    Searcher(const Game& game, Worker& worker, Budget& budget) : scout(game, worker), scratch(budget) {}

    Scout scout;
    std::vector<Record> history = std::vector<Record>(moves_remembered);
    Metered<Word> scratch;
    std::vector<Word> news;  // entries of the table that other ranks have yet to be sent
    std::uint64_t nodes = 0;
    std::uint64_t stored = 0;  // new keys
};

/// One thread's depth-first search for the answer to a question. It keeps its own stack, so it can stop and go on.
class Descent {
public:
    /// The position must not be finished, and the question must be at least one ply deep.
    Descent(const WinQuestion& question, SearchCommons& commons, Searcher& searcher, Budget& budget);
    Descent(const Descent&) = delete;
    ~Descent();

    /// Does about so much work, or less if `is_over` is set meanwhile. Throws Halted or LegendBroken.
    std::optional<WinAnswer> advance(std::uint64_t work, const std::atomic<bool>& is_over);

    /// The most plies that it has looked ahead.
    std::size_t deepest() const { return line_.size(); }

private:
    /// A child that needs a search.
    struct Option {
        Word hash = 0;
        std::uint32_t child = 0;  // its index among the level's children
        std::uint32_t key = 0;    // and among the keys
        float promise = 0;
        std::uint16_t move = 0;  // its index in the history
        bool was_put_off = false;
    };

    /// A position on the current line.
    struct Level {
        explicit Level(Budget& budget) : children(budget), keys(budget), options(budget) {}

        const Word* key = nullptr;
        Word hash = 0;
        int plies = 0;
        bool attacking = false;  // the player in question is to move
        bool was_unfinished = false;
        int tried = 0;  // how many options
        bool is_marked_busy = false;
        std::uint32_t last_child = 0;  // the last whose distance was taken in
        std::uint64_t work_before = 0;
        WinDistance settled;  // the best for the mover among the children that need no more search
        Metered<Word> children;
        Metered<Word> keys;
        Metered<Option> options;  // the first `left` are still to be searched, the most promising last
        std::size_t left = 0;

        // Running means over the positions that have been at this depth. They begin as guesses.
        int samples = 0;
        float usual_work = 0;
        float usual_cut_off = 0.5F;

        /// Whether it looks as if no option will settle the question, so that all must be searched.
        bool needs_all() const { return usual_cut_off < 0.5F || tried > 3; }
    };

    /// A thread's descents take turns, and each counts only its own.
    std::uint64_t work_done() const { return searcher_.scout.work() - others_work_; }

    /// Tells a position that is busy in this question from the same one in another.
    Word mark_of(Word hash) const { return hash + static_cast<Word>(2 * plies_ + player_); }

    // Each of these says whether it found a *cut-off*: a move that settles the level's question in the mover's favour.
    bool open(const Word* position, const Word* key, Word hash, int plies);
    bool look_up_options(Level& level, const Word* position, std::span<const Scout::Report> reports);
    bool descend(Level& level);
    bool take_in(Level& level, WinDistance child);
    static bool settle(Level& level, std::uint32_t child, WinDistance distance);

    void guess_promise(Level& level, const Word* position, std::span<const Scout::Report> reports);
    int games_to_try(std::size_t options) const;
    bool is_busy(Word hash) const;
    bool is_left_to_others(Word hash) const;
    WinDistance close(Level& level);
    void leave_level();
    void look_around();
    void join_others();

    SearchCommons& commons_;
    Searcher& searcher_;
    Budget& budget_;
    int player_;
    int plies_;
    std::uint64_t expected_work_;
    std::size_t words_;
    std::vector<Word> root_;
    std::vector<Word> root_key_;
    std::vector<std::unique_ptr<Level>> line_;  // only the first `depth_` are in use
    std::size_t depth_ = 0;
    std::uint64_t others_work_ = 0;
    std::uint64_t work_at_pause_ = 0;
    bool is_cut_off_ = false;  // whether the deepest level has found a cut-off
};

}  // namespace precept::detail
