#include <precept/engine/search/players/guessing.hpp>

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/players/refusals.hpp>
#include <precept/engine/search/secrets/equilibrium.hpp>
#include <precept/engine/support/drawing_lots.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>
#include <random>

namespace precept {
namespace detail {
namespace {

/// What a few random games from here pay a player in all. One that is cut off pays 0.
double random_payoffs(Machine& machine, const Position& position, int player, std::uint64_t seed) {
    constexpr int games_for_a_guess = 8;
    const Rules& rules = rules_of(position.game());
    const std::vector<std::uint64_t> zeros(rules.players);
    Tally tally = {.wins = zeros, .losses = zeros};
    Endings endings;
    Budget unlimited({.threads = 1, .memory = 1});
    machine.playouts(words_of(position).data(), {seed, games_for_a_guess, playout_ply_limit, &endings}, unlimited,
                     tally);
    double sum = 0;
    for (std::size_t game = 0; game < endings.outcomes.size(); ++game)
        sum += plain::payoffs(rules, &endings.positions[game * rules.position_words], endings.outcomes[game])[player];
    count_nanoseconds(10'000);
    return sum;
}

}  // namespace

std::optional<Strategy> equilibrium_within(const Game& game, const Limits& limits) {
    return unless_refused([&] {
        const Equilibrium found = equilibrium(game, {.accuracy = 1e-3}, limits);
        return found.stop == Stop::complete ? found.strategy : std::nullopt;
    });
}

std::string guess(const View& view, const std::optional<Strategy>& strategy, std::uint64_t seed,
                  std::size_t most_guesses, const Limits& limits, const Allowance& allowance) {
    const std::vector<std::string>& moves = view.legal_moves();
    if (moves.size() <= 1) return Strategy(view.game()).choose(view, seed);
    if (strategy)
        if (const auto move = unless_refused([&] { return std::optional(strategy->choose(view, seed)); })) return *move;

    const std::vector<View::Possibility> possibilities = view.possibilities(most_guesses, seed, limits);
    if (possibilities.empty()) return Strategy(view.game()).choose(view, seed);
    const std::unique_ptr<Machine> machine = compiled_of(view.game()).machine();
    std::mt19937_64 random(seed);
    std::vector<double> totals(moves.size());
    do {
        const Position& position =
            possibilities[draw_lots(possibilities, random(), &View::Possibility::probability)].position;
        for (std::size_t move = 0; move < moves.size(); ++move)
            if (const Decision<LegalMove> legal = position.check(moves[move]))
                totals[move] += random_payoffs(*machine, legal->apply(), view.player(), random());
        count_nanoseconds(2000 * moves.size());
    } while (!allowance.is_spent());
    return moves[std::ranges::max_element(totals) - totals.begin()];
}

}  // namespace detail

std::string advise(const View& view, std::uint64_t seed, const Limits& limits) {
    constexpr std::size_t most_useful_guesses = 1024;
    const auto time = limits.time.value_or(standard_thinking_time);
    const detail::Allowance allowance = detail::Allowance{.cancel = limits.cancel}.within_time(time);
    Limits share = limits;
    share.time = time * 0.4;
    const auto strategy = view.legal_moves().size() > 1 ? detail::equilibrium_within(view.game(), share) : std::nullopt;
    return detail::guess(view, strategy, seed, most_useful_guesses, share, allowance);
}

}  // namespace precept
