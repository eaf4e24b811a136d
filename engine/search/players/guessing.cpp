// The computer player of games with secrets. It is given a View, so it cannot read what its seat does not see.
#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/secrets/equilibrium.hpp>
#include <precept/engine/support/budget.hpp>
#include <precept/engine/support/drawing_lots.hpp>

#include <algorithm>
#include <random>

namespace precept {
namespace {

/// A move by an equilibrium. None if finding one takes too long, or if the game or this match has none.
std::optional<std::string> move_by_equilibrium(const View& view, std::uint64_t seed, const Limits& limits) {
    try {
        const Equilibrium found = equilibrium(view.game(), {.accuracy = 1e-3}, limits);
        if (found.strategy && found.stop == Stop::complete) return found.strategy->choose(view, seed);
    } catch (const RulesError&) {
        throw;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

/// What a random game from here pays a player. One that is cut off pays 0.
double random_payoff(Position position, int player, std::mt19937_64& random) {
    for (int ply = 0; ply < detail::playout_ply_limit; ++ply) {
        if (const std::vector<double> payoffs = position.payoffs(); !payoffs.empty()) return payoffs[player];
        position = random_move(position, random()).apply();
    }
    return 0;
}

}  // namespace

std::string advise(const View& view, std::uint64_t seed, const Limits& limits) {
    const std::vector<std::string>& moves = view.legal_moves();
    if (moves.size() <= 1) return Strategy(view.game()).choose(view, seed);
    const auto share = [&](double part) {
        Limits some = limits;
        some.time = limits.time.value_or(standard_thinking_time) * part;
        return some;
    };
    detail::Budget budget(share(1));
    if (const std::optional<std::string> move = move_by_equilibrium(view, seed, share(0.4))) return *move;

    constexpr std::size_t most_useful = 1024;
    const std::vector<View::Possibility> possibilities = view.possibilities(most_useful, seed, share(0.4));
    if (possibilities.empty()) return Strategy(view.game()).choose(view, seed);
    std::mt19937_64 random(seed);
    std::vector<double> totals(moves.size());
    do {
        const Position& position =
            possibilities[detail::draw_lots(possibilities, random(), &View::Possibility::probability)].position;
        for (std::size_t move = 0; move < moves.size(); ++move)
            if (const Decision<LegalMove> legal = position.check(moves[move]))
                totals[move] += random_payoff(legal->apply(), view.player(), random);
    } while (!budget.spent());
    return moves[std::ranges::max_element(totals) - totals.begin()];
}

}  // namespace precept
