#pragma once

#include <precept/engine/search/learning/evaluation.hpp>

namespace precept::detail {

/// Fits weights to games in which both players take the move that looks best. After a game, each of its positions is
/// drawn towards a blend of the later ones' values and the result, which is TD(λ).
///
/// The patterns are many, and each takes a small step. The terms are few but move together, as the numbers of both
/// players' pawns do, so they take Newton's step, which allows for that.
class SelfPlay {
public:
    SelfPlay(const Rules& rules, Machine& machine, const Survey& survey);

    /// Makes one move, or learns from the game if it is over. `progress` goes from 0 to 1 as practice does. The steps
    /// shrink with it, so that in the end the weights are an average over many games.
    void step(double progress);

    const Weights& weights() const { return weights_; }
    int games() const { return games_; }

private:
    struct Ply {
        double best = 0;        // the value of the best child, or of all by their odds
        bool is_stray = false;  // another child was taken, so what follows says little of this position
    };

    double lead_in_freedom();
    void move();
    void discount_captures();
    void learn(double result);
    void nudge_patterns(int turn, double error);
    void take_newton_step();

    const Rules& rules_;
    Machine& machine_;
    Weights weights_;
    Appraiser appraiser_;
    std::size_t most_plies_;  // in a game
    double usual_plies_ = 60;
    std::uint64_t random_ = 1;
    int games_ = 0;
    double eagerness_ = 1;
    double worth_of_freedom_ = 0;  // above 0 if the winners have had more moves than the losers
    std::vector<Word> positions_;  // of the game so far
    std::vector<Ply> plies_;
    Expansion next_;
    std::vector<Outcome> outcomes_;
    std::vector<float> sums_;
    Expansion replies_;
    std::vector<bool> is_capture_;
    std::vector<float> sums_of_replies_;

    std::vector<int> counts_;  // by shared weight; all 0 between calls
    std::vector<int> counted_;
    std::vector<double> curvature_;  // a row for each term
    std::vector<double> slope_;
};

}  // namespace precept::detail
