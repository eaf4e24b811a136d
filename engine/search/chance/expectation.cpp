#include <precept/engine/search/chance/expectation.hpp>

#include <precept/engine/search/chance/valuation.hpp>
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

void find_expectation(const Position& position, const Keying& keying, Crew& crew, double accuracy, Expectation& into) {
    const GameGraph graph(position, keying, crew);
    into.positions = graph.size();
    Valuation valuation(graph, crew.budget());
    const Stop stop = until_halted(crew.budget(), [&] { valuation.narrow(accuracy); });
    const auto value_of = [&](const Position& of) {
        const auto [low, high] = valuation[graph.vertex_of(of)];
        return ExpectedValue{std::min(low, high), std::max(low, high)};
    };
    into.value = value_of(position);
    for (const LegalMove& move : position.legal_moves())
        into.moves.push_back({move.name(), value_of(move.apply()), move.odds()});
    if (stop != Stop::complete) throw Halted{};
    into.best = unbeaten_moves(into.moves, position.turn());
}

}  // namespace
}  // namespace detail

Expectation expectation(const Position& position, const ExpectationOptions& options, const Limits& limits) {
    using namespace detail;
    const Game& game = position.game();
    require_solvable_positions(game);
    if (!(options.accuracy >= finest_accuracy)) throw InputError("the accuracy must be at least 1e-12");
    Limits alone = limits;
    alone.threads = 1;
    Budget budget(alone);
    Crew crew(game, budget);
    Expectation result;
    result.stop = until_halted(budget, [&] {
        with_keying(position, {},
                    [&](const Keying& keying) { find_expectation(position, keying, crew, options.accuracy, result); });
    });
    result.seconds = budget.seconds();
    return result;
}

}  // namespace precept
