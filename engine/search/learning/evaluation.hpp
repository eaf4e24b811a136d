// How good a position is for the first of one or two players, as a weighted sum of its features.
#pragma once

#include <precept/engine/search/learning/features.hpp>

#include <array>
#include <cmath>
#include <memory>

namespace precept::detail {

/// The features of some rules, and what has been learnt of their worth.
struct Weights {
    Weights(const Rules& rules, Machine& machine, const Survey& survey);

    /// By whose turn it is, since a threat is worth more to the player who can carry it out.
    using Pair = std::array<float, 2>;

    std::shared_ptr<const Features> features;
    std::vector<Pair> of_patterns;

    /// The *terms* are the quantities, the rules' estimates, each player's mobility if that tells anything, and 1 for
    /// the player whose turn it is.
    std::vector<double> of_terms;
    std::vector<const Node*> estimates;
    bool has_mobility = false;

    /// How far the sums of one position's children usually lie from their mean, which is the scale of any small amount.
    double spread = 0.01;
};

/// Each of some positions with the first player to move, and then each with the second.
void turn_each_way(const Rules& rules, std::span<const Word> positions, std::vector<Word>& turned);

/// From a sum to an expected payoff, between -1 and 1.
inline double squashed(double sum) { return sum / std::sqrt(1 + sum * sum); }

/// Sums the weights of positions. It keeps the last position's patterns, so a similar one costs only the difference.
class Appraiser {
public:
    Appraiser(const Rules& rules, Machine& machine, const Weights& weights);

    void appraise(std::span<const Word> positions, std::vector<float>& sums);

    /// Whether a move leaves fewer cells that are not empty, for each of a position's children. It is far cheaper than
    /// a sum.
    void find_captures(const Word* parent, std::span<const Word> children, std::vector<bool>& into);

    /// To be called when the weights have changed.
    void refresh();

    // Of the last position that was appraised:
    std::span<const int> patterns() const { return patterns_; }
    std::span<const double> terms() const { return terms_; }

private:
    void go_to(const Word* position);
    void note_changes(const Word* position, bool counts_quantities);
    void change_state(int cell);
    void measure_mobility(std::span<const Word> positions);

    const Rules& rules_;
    Machine& machine_;
    const Weights& weights_;
    const Features& features_;
    std::vector<Word> position_;
    std::vector<Word> keys_;  // by cell, as are the states
    std::vector<int> states_;
    std::vector<Word> changes_of_key_;  // all 0 between calls
    std::vector<int> changed_;
    std::vector<int> patterns_;  // by tuple, as are their weights
    std::vector<Weights::Pair> worths_;
    std::array<double, 2> sum_of_patterns_ = {};
    std::vector<double> terms_;
    std::vector<Word> turned_;  // some positions with each player to move
    std::vector<int> mobilities_;
};

}  // namespace precept::detail
