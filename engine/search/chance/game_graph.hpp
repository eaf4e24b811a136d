#pragma once

#include <precept/engine/search/tables/key_table.hpp>
#include <precept/engine/search/tables/keying.hpp>

namespace precept::detail {

/// Every position that can follow a start in a game for one or two, and the moves between them. The start is vertex 0.
/// All payoffs are the first player's, who wants them high. The second wants them low.
class GameGraph {
public:
    enum class Chooser : std::uint8_t { first, second, chance, nobody };

    /// `keying` must outlive this. Throws Halted, LegendBroken, and InputError if two players' payoffs do not cancel.
    GameGraph(const Position& start, const Keying& keying, Crew& crew);

    int size() const { return static_cast<int>(choosers_.size()); }
    int vertex_of(const Position& position) const;

    Chooser chooser(int vertex) const { return choosers_[vertex]; }
    std::span<const int> children(int vertex) const {
        return {children_.data() + first_child_[vertex], first_child_[vertex + 1] - first_child_[vertex]};
    }

    /// Where chance chooses, the probability of each child.
    const double* odds(int vertex) const { return &numbers_[first_number_[vertex]]; }

    /// Where the game has ended.
    double payoff(int vertex) const { return numbers_[first_number_[vertex]]; }

private:
    void add_batch(std::span<const Word> positions, Expansion& expansion);
    void add_end(const Word* position, Outcome outcome);
    int intern(const Word* key, Word hash);

    const Game game_;
    const Keying& keying_;
    Budget& budget_;
    KeyTable vertices_;   // each key's payload is its vertex
    Metered<Word> keys_;  // by vertex
    Metered<Chooser> choosers_;
    Metered<std::uint32_t> first_child_;  // with one more at the end
    Metered<int> children_;
    Metered<std::uint32_t> first_number_;
    Metered<double> numbers_;
    Metered<Word> child_keys_;
};

}  // namespace precept::detail
