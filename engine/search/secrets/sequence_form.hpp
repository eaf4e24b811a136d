#pragma once

#include <precept/engine/search/secrets/strategy.hpp>
#include <precept/engine/support/metered.hpp>

#include <span>

namespace precept::detail {

/// A game's tree with the histories left out. A *sequence* is one move in one information set. Players forget nothing,
/// so it also stands for all of that player's earlier moves. Sequence 0 is having made none.
///
/// An end of the game is then only a sequence for each player, and the expected payoff is a sum over the ends.
class SequenceForm {
public:
    /// A number for each of one player's sequences.
    using Numbers = std::vector<double>;

    /// An information set. It comes after the one that its `parent` belongs to.
    struct Choice {
        const InformationSets::value_type* set;
        int parent = 0;  // the sequence that led here
        int first = 0;   // its own sequences follow one another
        int count = 0;
    };

    /// Walks the whole tree. Throws Halted, and InputError if the tree is infinite or if a player's legal moves differ
    /// within an information set.
    SequenceForm(const Game& game, Budget& budget);
    SequenceForm(const SequenceForm&) = delete;

    int players() const { return static_cast<int>(choices_.size()); }
    std::span<const Choice> choices(int player) const { return choices_[player]; }
    int sequences(int player) const;
    bool is_zero_sum() const { return is_zero_sum_; }

    /// From the probability of each move to that of each sequence, which is the product of its moves'.
    void realise(int player, const Numbers& odds, Numbers& plan) const;

    /// For each sequence of a player, the payoff of the ends that it leads straight to, weighted by chance and by the
    /// others' `plans`.
    void payoffs_against(int player, std::span<const Numbers> plans, Numbers& payoffs) const;

    /// The most that a player can get from those payoffs. `odds` becomes a strategy that does.
    double best_response(int player, Numbers payoffs, Numbers& odds) const;

private:
    class Walk;

    InformationSets sets_;
    std::vector<std::vector<Choice>> choices_;  // by player
    Metered<int> end_sequences_;                // for each end, one for each player
    Metered<double> end_payoffs_;               // likewise, times the probability that chance plays along
    bool is_zero_sum_ = true;
};

}  // namespace precept::detail
