#include <precept/engine/search/secrets/equilibrium.hpp>

#include <precept/engine/search/secrets/regrets.hpp>
#include <precept/engine/search/secrets/strategy_parts.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace precept {
namespace detail {
namespace {

/// For each player, the probability of each move.
using Profile = std::vector<SequenceForm::Numbers>;

/// `responses` becomes each player's best response.
Exploitation exploitation_of(const SequenceForm& form, const Profile& odds, Profile& responses) {
    Profile plans(form.players());
    responses.resize(form.players());
    for (int player = 0; player < form.players(); ++player) form.realise(player, odds[player], plans[player]);
    Exploitation found;
    SequenceForm::Numbers payoffs;
    for (int player = 0; player < form.players(); ++player) {
        form.payoffs_against(player, plans, payoffs);
        found.payoffs.push_back(std::inner_product(payoffs.begin(), payoffs.end(), plans[player].begin(), 0.0));
        found.best_responses.push_back(form.best_response(player, payoffs, responses[player]));
        found.nash_conv += std::max(0.0, found.best_responses.back() - found.payoffs.back());
    }
    return found;
}

Profile profile_of(const SequenceForm& form, const Strategy& strategy) {
    Profile odds(form.players(), {1});
    for (int player = 0; player < form.players(); ++player)
        for (const SequenceForm::Choice& choice : form.choices(player))
            for (const double each : StrategyParts::odds(strategy, choice.set->first, choice.set->second))
                odds[player].push_back(each);
    return odds;
}

Strategy strategy_of(const Game& game, const SequenceForm& form, const Profile& odds) {
    InformationSets sets;
    for (int player = 0; player < form.players(); ++player) {
        for (const SequenceForm::Choice& choice : form.choices(player)) {
            const auto first = odds[player].begin() + choice.first;
            sets.insert(*choice.set).first->second.odds.assign(first, first + choice.count);
        }
    }
    return StrategyParts::make(game, std::move(sets));
}

// Measuring costs about as much as an iteration, so it is done less often as they go on.
Profile minimise_regrets(const SequenceForm& form, double accuracy, Budget& budget, int& iterations) {
    Regrets regrets(form);
    Profile responses;
    while (!budget.spent()) {
        const double exploitability = exploitation_of(form, regrets.average(), responses).nash_conv / 2;
        if (exploitability <= accuracy) break;
        budget.report([&] { return fmt::format("{} iterations, exploitability {:.3g}", iterations, exploitability); });
        for (int more = 4 + iterations / 16; more > 0 && !budget.spent(); --more) regrets.iterate();
        iterations = regrets.iterations();
    }
    return regrets.average();
}

}  // namespace
}  // namespace detail

InformationSetCounts count_information_sets(const Game& game, const Limits& limits) {
    detail::Budget budget(limits);
    InformationSetCounts counts;
    counts.stop = detail::until_halted(budget, [&] {
        const detail::SequenceForm form(game, budget);
        for (int player = 0; player < form.players(); ++player) counts.by_player.push_back(form.choices(player).size());
    });
    return counts;
}

Exploitation exploit(const Strategy& strategy, const Limits& limits) {
    detail::Budget budget(limits);
    Exploitation found;
    const Stop stop = detail::until_halted(budget, [&] {
        const detail::SequenceForm form(strategy.game(), budget);
        detail::Profile responses;
        found = detail::exploitation_of(form, detail::profile_of(form, strategy), responses);
    });
    found.stop = stop;
    return found;
}

Equilibrium equilibrium(const Game& game, const EquilibriumOptions& options, const Limits& limits) {
    using namespace detail;
    if (game.players().size() > 2)
        throw InputError(
            fmt::format("{} has {} players, and only a game of one or two can be solved: with more, its equilibria may "
                        "differ in value",
                        game.name(), game.players().size()));
    if (!(options.accuracy > 0)) throw InputError("the accuracy must be more than 0");
    Budget budget(limits);
    Equilibrium found;
    until_halted(budget, [&] {
        const SequenceForm form(game, budget);
        if (form.players() == 2 && !form.is_zero_sum())
            throw InputError(game.name() + " can end with payoffs that do not sum to zero, so it has no single value");
        Profile odds;
        if (form.players() == 1)
            exploitation_of(form, profile_of(form, Strategy(game)), odds);
        else
            odds = minimise_regrets(form, options.accuracy, budget, found.iterations);
        Profile responses;
        const Exploitation measured = exploitation_of(form, odds, responses);
        found.value = measured.payoffs[0];
        found.exploitability = measured.nash_conv / form.players();
        found.strategy = strategy_of(game, form, odds);
    });
    found.stop = found.strategy && found.exploitability <= options.accuracy ? Stop::complete : budget.stop();
    found.seconds = budget.seconds();
    return found;
}

}  // namespace precept
