#pragma once

#include <precept/engine/search/secrets/sequence_form.hpp>

namespace precept::detail {

/// Discounted counterfactual regret minimisation, for two players whose payoffs sum to zero. In each information set a
/// player shifts towards the moves that would have done better, and the average of the strategies nears an equilibrium.
class Regrets {
public:
    using Numbers = SequenceForm::Numbers;

    /// `form` must outlive this.
    explicit Regrets(const SequenceForm& form);

    /// Lets each player in turn learn from the other's present strategy.
    void iterate();
    int iterations() const { return iterations_; }

    /// For each player, the probability of each move in the average strategy.
    std::vector<Numbers> average() const;

private:
    void learn(int player);
    void in_proportion(int player, const Numbers& weights, Numbers& odds) const;

    const SequenceForm& form_;
    int iterations_ = 0;
    std::vector<Numbers> regrets_, odds_, plans_, summed_plans_;  // by player
    Numbers payoffs_;
};

}  // namespace precept::detail
