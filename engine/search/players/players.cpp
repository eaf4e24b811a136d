#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/players/refusals.hpp>
#include <precept/engine/support/drawing_lots.hpp>

#include <random>

namespace precept {

// Not std::uniform_int_distribution, which differs between standard libraries.
LegalMove random_move(const Position& position, std::uint64_t seed) {
    const std::vector<LegalMove> moves = position.legal_moves();
    if (moves.empty()) detail::require_playing(position.outcome());
    const std::uint64_t random = std::mt19937_64(seed)();
    const auto odds_of = [](const LegalMove& outcome) { return outcome.odds().value_or(Odds{}).value(); };
    return moves[moves.front().odds() ? detail::draw_lots(moves, random, odds_of) : random % moves.size()];
}

Advice advise(const Position& position, std::uint64_t seed, const Limits& limits) {
    const Game& game = position.game();
    if (game.has_secrets() && position.kind() == NodeKind::decision)
        throw InputError(game.name() + " has secrets, so the computer must be given a player's View");
    // A match rule ends a match, and not a position.
    const Match match(position);
    if (match.outcome().finished()) return {random_move(position, seed)};
    return Computer(game).advise(match, {.seed = seed}, limits);
}

}  // namespace precept
