#include <precept/engine/search/chance/expectation.hpp>
#include <precept/engine/search/players/monte_carlo.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/solver/match_rules.hpp>
#include <precept/engine/support/budget.hpp>
#include <precept/engine/support/drawing_lots.hpp>

#include <algorithm>
#include <random>

namespace precept {
namespace {

std::vector<LegalMove> moves_to_choose_from(const Position& position) {
    std::vector<LegalMove> moves = position.legal_moves();
    if (moves.empty()) throw Refused({.kind = Refusal::Kind::game_over, .reason = "the game is over"});
    return moves;
}

/// Not std::uniform_int_distribution, which differs between standard libraries.
template <class T>
const T& any_one_of(const std::vector<T>& items, std::uint64_t seed) {
    return items[std::mt19937_64(seed)() % items.size()];
}

/// One of some chance outcomes, by their odds.
const LegalMove& rolled(const std::vector<LegalMove>& outcomes, std::uint64_t seed) {
    const auto odds_of = [](const LegalMove& outcome) { return outcome.odds().value_or(Odds{}).value(); };
    return outcomes[detail::draw_lots(outcomes, std::mt19937_64(seed)(), odds_of)];
}

/// The best moves by expected payoff. None if that takes too long, or if the game has no such value.
std::vector<std::string> best_on_average(const Position& position, const Limits& limits) {
    try {
        return expectation(position, {}, limits).best;
    } catch (const RulesError&) {
        throw;
    } catch (const InputError&) {
        return {};
    }
}

/// Keeps the moves that no other is proved to beat. Both lists are sorted by name.
void drop_worse_moves(std::vector<LegalMove>& moves, const std::vector<MoveValue>& values, const Position& position) {
    if (values.size() != moves.size()) return;
    std::pair best = detail::merit_of(values.front(), position);
    for (const MoveValue& value : values) best = std::max(best, detail::merit_of(value, position));
    std::vector<LegalMove> kept;
    for (std::size_t i = 0; i < moves.size(); ++i)
        if (detail::merit_of(values[i], position) == best) kept.push_back(std::move(moves[i]));
    moves = std::move(kept);
}

}  // namespace

LegalMove random_move(const Position& position, std::uint64_t seed) {
    const std::vector<LegalMove> moves = moves_to_choose_from(position);
    return moves.front().odds() ? rolled(moves, seed) : any_one_of(moves, seed);
}

Advice advise(const Position& position, std::uint64_t seed, const Limits& limits) {
    std::vector<LegalMove> moves = moves_to_choose_from(position);
    if (moves.front().odds()) return {rolled(moves, seed)};
    const Game& game = position.game();
    if (game.has_secrets())
        throw InputError(game.name() + " has secrets, so the computer must be given a player's View");
    Limits share = limits;
    share.time = limits.time.value_or(standard_thinking_time);
    if (game.players().size() <= 2 && (game.has_chance() || game.has_payoffs())) {
        if (moves.size() == 1) return {moves.front()};
        *share.time /= 2;
        if (const auto best = best_on_average(position, share); !best.empty())
            return {*position.check(any_one_of(best, seed))};
    } else if (game.players().size() <= 2) {
        *share.time /= 2;
        const Solution solution = solve(position, {}, share);
        if (solution.stop == Stop::complete)
            return {*position.check(any_one_of(solution.best, seed)), solution.verdict};
        drop_worse_moves(moves, solution.moves, position);
    }
    detail::Budget budget(share);
    return {moves[detail::monte_carlo_choice(moves, seed, budget)]};
}

}  // namespace precept
