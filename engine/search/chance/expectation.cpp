#include <precept/engine/search/chance/expectation.hpp>

#include <precept/engine/search/chance/layered_values.hpp>
#include <precept/engine/search/solver/solvable.hpp>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

constexpr double finest_accuracy = 1e-12;

/// The moves that no other is proved to beat, for the player who is to move.
std::vector<std::string> unbeaten_moves(const std::vector<Expectation::Move>& moves, int mover) {
    std::vector<std::string> names;
    for (const Expectation::Move& move : moves) {
        const auto beats = [&](const Expectation::Move& other) {
            // Sums that should be equal may differ in their last bits.
            return (mover == 0 ? other.value.low - move.value.high : move.value.low - other.value.high) >
                   finest_accuracy;
        };
        if (!move.odds && std::ranges::none_of(moves, beats)) names.push_back(move.move);
    }
    return names;
}

}  // namespace
}  // namespace detail

Expectation expectation(const Position& position, const ExpectationOptions& options, const Limits& limits) {
    using namespace detail;
    const Game& game = position.game();
    require_solvable_positions(game);
    if (!(options.accuracy >= finest_accuracy)) throw InputError("the accuracy must be at least 1e-12");
    const std::vector<LegalMove> moves = position.legal_moves();
    std::vector<Position> positions = {position};
    for (const LegalMove& move : moves) positions.push_back(move.apply());
    Budget budget(limits);
    const LayeredValues values = value_by_layers(positions, options.accuracy, budget);

    Expectation result = {.stop = values.stop, .positions = values.vertices};
    const auto value_at = [&](std::size_t n) {
        const auto [low, high] = values.bounds[n];
        return ExpectedValue{std::min(low, high), std::max(low, high)};
    };
    if (!values.bounds.empty()) result.value = value_at(0);
    for (std::size_t n = 1; n < values.bounds.size(); ++n)
        result.moves.push_back({moves[n - 1].name(), value_at(n), moves[n - 1].odds()});
    if (result.stop == Stop::complete) result.best = unbeaten_moves(result.moves, position.turn());
    result.seconds = budget.seconds();
    return result;
}

}  // namespace precept
