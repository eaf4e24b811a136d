#pragma once

#include <precept/engine/search/learning/evaluation.hpp>
#include <precept/engine/search/thinking/allowance.hpp>
#include <precept/engine/search/thinking/referee.hpp>

#include <atomic>
#include <deque>

namespace precept::detail {

/// What searches have found of positions, kept from turn to turn. Threads share it without locks: an entry that two of
/// them have torn fails its check, and is missed.
class Transpositions {
public:
    enum Bound : std::uint8_t { lower = 1, upper = 2, exact = 3 };

    struct Entry {
        float value = 0;
        std::uint16_t best = 0;  // the end of the best child's hash
        std::int8_t depth = 0;
        std::uint8_t bound = 0;  // 0 if nothing is known
    };

    explicit Transpositions(std::size_t bytes);

    std::size_t bytes() const { return words_.size() * sizeof(Word); }
    Entry find(Word hash) const;
    void store(Word hash, Entry entry);

private:
    std::vector<std::atomic<Word>> words_;  // in pairs: an entry, and the same mixed with its hash
};

/// Iterative deepening with a fitted evaluation, for one or two players. Moves that look poor are searched less deeply,
/// captures are followed past the horizon, and chance's outcomes are averaged.
class AlphaBeta {
public:
    struct Result {
        std::size_t child = 0;
        int depth = 0;  // of the last search that was finished
    };

    AlphaBeta(const Rules& rules, Machine& machine, const Weights& weights, Transpositions& table);

    /// The seed chooses among moves of nearly equal value.
    Result choose(const Dilemma& dilemma, std::uint64_t seed, const Allowance& allowance);

private:
    /// Values are the mover's. Those past 1 are proved wins, the quicker the higher.
    struct Window {
        float low, high;
    };

    struct Visit {
        const Word* position;
        Word hash;
        int quiet_plies;
        float estimate;
    };

    /// One ply's children, and for each its value at a glance and its place in the order of search.
    struct Level {
        Children children;
        std::vector<float> estimates;
        std::vector<bool> is_capture;
        std::vector<std::pair<float, std::uint32_t>> order;
        Word killer = 0;  // the last move that was good enough here, as a hash of what it changes
    };

    float search(const Visit& node, int depth, Window window, int ply);
    float search_children(const Visit& node, int depth, Window window, int ply, std::uint16_t& best_child);
    float follow_captures(const Visit& node, int depth, Window window, int ply);
    float average(const Visit& node, int depth, int ply);
    float value_of_child(const Visit& node, std::size_t child, int depth, Window window, int ply);
    void estimate(const Word* parent, Level& level, int ply);
    void put_in_order(const Visit& node, Level& level, std::uint16_t best_child);
    Word change_of(const Word* parent, const Level& level, std::size_t child) const;
    bool must_stop();

    const Rules& rules_;
    std::size_t words_;
    const Weights& weights_;
    Referee referee_;
    Appraiser appraiser_;
    Transpositions& table_;
    std::deque<Level> levels_;
    std::vector<float> history_;  // by what a move changes: how well it has done elsewhere in the tree
    Allowance allowance_;
    bool has_stopped_ = false;
    bool has_guessed_ = false;  // some value of this search rests on the evaluation, or on a repetition
};

}  // namespace precept::detail
