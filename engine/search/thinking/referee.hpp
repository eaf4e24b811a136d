#pragma once

#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/engine/search/solver/match_rules.hpp>

#include <array>
#include <span>
#include <vector>

namespace precept::detail {

/// Where a position's moves lead, and how the match then stands.
struct Children {
    std::vector<Word> positions;
    std::vector<Word> hashes;
    std::vector<Outcome> outcomes;
    std::vector<Word> weights;     // empty unless chance chooses
    std::vector<int> quiet_plies;  // 0 where they are not being counted
    bool has_repetition = false;   // some outcome holds only for the line that led here

    std::size_t size() const { return hashes.size(); }
};

/// What a search is asked: which of these children to take.
struct Dilemma {
    std::vector<Word> position;
    std::vector<Word> past;  // the hashes of the match's positions, this one's last
    int quiet_plies = 0;
    Children children = {};
};

Word hash_of_position(std::span<const Word> position);

/// Makes moves for a search, and applies the match rules that read the history.
///
/// A position that has arisen before ends the line, with the result that repeating it further would have. Counting
/// quiet plies needs each move's binding, which is many times slower, so they are counted only near a limit on them.
class Referee {
public:
    Referee(const Rules& rules, Machine& machine) : rules_(rules), machine_(machine) {}

    /// The line then ends in the dilemma's position.
    void begin(const Dilemma& dilemma);

    /// Counts them from now on, however far off a limit is.
    void count_quiet_plies() { counts_quiet_plies_ = nears_quiet_limit(rules_, 0, endless_plies); }
    bool counts_quiet_plies() const { return counts_quiet_plies_; }

    int quiet_plies_after(const Word* position, const Binding& move, int quiet_plies) const;

    /// Lengthens and shortens the line.
    void enter(Word hash) {
        line_.push_back(hash);
        ++sieve_[hash % sieve_.size()];
    }
    void leave() {
        --sieve_[line_.back() % sieve_.size()];
        line_.pop_back();
    }

    /// The children of the line's last position. Their hashes and outcomes are left to `judge`.
    void expand(std::span<const Word> position, int quiet_plies, Children& into);
    void judge(Children& children);

private:
    static constexpr int endless_plies = 1 << 30;

    Outcome by_repetition(const Word* position, int repeats, int quiet_plies) const;

    const Rules& rules_;
    Machine& machine_;
    bool counts_quiet_plies_ = false;
    std::vector<Word> line_;

    /// How many of the line's hashes have each ending. Mostly it is none, and the line need not be searched.
    std::array<std::uint32_t, 4096> sieve_ = {};
    Expansion expansion_;
};

}  // namespace precept::detail
