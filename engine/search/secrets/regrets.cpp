#include <precept/engine/search/secrets/regrets.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace precept::detail {

Regrets::Regrets(const SequenceForm& form) : form_(form) {
    for (int player = 0; player < form.players(); ++player) {
        for (std::vector<Numbers>* numbers : {&regrets_, &odds_, &plans_, &summed_plans_})
            numbers->emplace_back(form.sequences(player));
        in_proportion(player, regrets_[player], odds_[player]);
        form.realise(player, odds_[player], plans_[player]);
    }
}

void Regrets::iterate() {
    ++iterations_;
    for (int player = 0; player < form_.players(); ++player) learn(player);
}

// Early iterations know least, so they count for less: iteration t weighs t squared in the average, old positive
// regrets fade slowly, and negative ones are halved.
void Regrets::learn(int player) {
    const double t = iterations_;
    const double fading = 1 / (1 + 1 / std::pow(t, 1.5));
    Numbers& regrets = regrets_[player];
    const Numbers& odds = odds_[player];
    for (std::size_t sequence = 0; sequence < odds.size(); ++sequence)
        summed_plans_[player][sequence] += t * t * plans_[player][sequence];

    form_.payoffs_against(player, plans_, payoffs_);
    for (const SequenceForm::Choice& choice : std::views::reverse(form_.choices(player))) {
        double value = 0;
        for (int move = choice.first; move < choice.first + choice.count; ++move) value += odds[move] * payoffs_[move];
        for (int move = choice.first; move < choice.first + choice.count; ++move) {
            const double regret = regrets[move] + payoffs_[move] - value;
            // Halving for ever would come to numbers so small that the processor is slow with them.
            regrets[move] = regret > 0 ? regret * fading : regret > -1e-200 ? 0 : regret / 2;
        }
        payoffs_[choice.parent] += value;
    }
    in_proportion(player, regrets, odds_[player]);
    form_.realise(player, odds_[player], plans_[player]);
}

/// In each information set, odds in proportion to the positive weights, or even odds if there are none.
void Regrets::in_proportion(int player, const Numbers& weights, Numbers& odds) const {
    odds.resize(weights.size());
    for (const SequenceForm::Choice& choice : form_.choices(player)) {
        double total = 0;
        for (int move = choice.first; move < choice.first + choice.count; ++move) total += std::max(weights[move], 0.0);
        for (int move = choice.first; move < choice.first + choice.count; ++move)
            odds[move] = total > 0 ? std::max(weights[move], 0.0) / total : 1.0 / choice.count;
    }
}

std::vector<Regrets::Numbers> Regrets::average() const {
    std::vector<Numbers> odds(form_.players());
    for (int player = 0; player < form_.players(); ++player) in_proportion(player, summed_plans_[player], odds[player]);
    return odds;
}

}  // namespace precept::detail
