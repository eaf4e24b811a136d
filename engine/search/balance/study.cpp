#include <precept/engine/search/balance/study.hpp>

#include <precept/engine/search/balance/games.hpp>
#include <precept/engine/search/balance/ledger.hpp>
#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/players/refusals.hpp>
#include <precept/engine/search/thinking/allowance.hpp>
#include <precept/engine/search/walks/playouts.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>
#include <cmath>

namespace precept {
namespace detail {
namespace {

constexpr std::uint64_t most_games_studied = 6000;
constexpr int longest_game_studied = 1000;
constexpr std::uint64_t edge_in_effort = 4;

enum class Trial { equals, opening, skill };

constexpr std::array cycle_of_trials = {Trial::equals, Trial::equals, Trial::opening,
                                        Trial::equals, Trial::equals, Trial::skill};

Trial trial_of(std::uint64_t number, const StudyOptions& options) {
    return options.equals_only ? Trial::equals : cycle_of_trials[number % cycle_of_trials.size()];
}

/// The effort at which about 400 games fit in the time. Their length is judged from random games, which are cut short
/// because they may go on far longer than real ones.
std::uint64_t effort_to_fit(const Match& start, double seconds, Budget& budget) {
    constexpr double games_wanted = 400;
    const Playouts random = playouts(start.position(), 32, {.max_plies = 120}, budget.what_is_left(budget.memory()));
    const double length = std::max(
        1.0, static_cast<double>(random.plies) / static_cast<double>(std::max<std::uint64_t>(random.games, 1)));
    const double in_all = 0.6 * seconds * useful_threads(budget.threads()) * effort_in_a_second;
    const double effort = std::clamp(in_all / games_wanted / length, 20.0, 1e6);
    const double unit = std::pow(10, std::floor(std::log10(effort)));
    return static_cast<std::uint64_t>(std::round(effort / unit) * unit);
}

}  // namespace
}  // namespace detail

int Study::length_at(double share) const {
    std::uint64_t so_far = 0;
    for (std::size_t plies = 0; plies < lengths.size(); ++plies)
        if (so_far += lengths[plies];
            so_far > 0 && static_cast<double>(so_far) >= share * static_cast<double>(equals.games))
            return static_cast<int>(plies);
    return 0;
}

Study study(const Match& start, const StudyOptions& options, const Limits& limits) {
    using namespace detail;
    require_playing(start.outcome());
    const double seconds = limits.time.value_or(standard_study_time).count();
    Limits own = limits;
    if (options.games == 0) own.time.emplace(seconds);
    Budget budget(own);
    const std::uint64_t effort = options.effort > 0 ? options.effort : effort_to_fit(start, seconds, budget);

    budget.report([] { return "learning the game"; });
    const double for_learning = options.games > 0
                                    ? 5.0 * static_cast<double>(effort) * static_cast<double>(options.games)
                                    : 0.25 * seconds * effort_in_a_second;
    Computer prepared(start.game());
    prepared.prepare(static_cast<std::uint64_t>(std::min(for_learning, 1e15)), budget.what_is_left(budget.memory()));

    const std::size_t seats = start.game().players().size();
    const auto favoured_in = [&](std::uint64_t number) {
        return static_cast<int>(number / cycle_of_trials.size() % seats);
    };
    const auto fixture_of = [&](std::uint64_t number) {
        const Trial trial = trial_of(number, options);
        Fixture fixture = {std::vector(seats, Entrant{effort}), scramble(scramble(options.seed) + number),
                           longest_game_studied, trial == Trial::opening};
        if (trial == Trial::skill) fixture.seats[favoured_in(number)].effort *= edge_in_effort;
        return fixture;
    };
    Ledger ledger(start);
    const std::uint64_t count = options.games > 0 ? options.games : most_games_studied;
    play_fixtures(start, prepared, count, budget, fixture_of, [&](std::uint64_t number, const Match& game) {
        const Trial trial = trial_of(number, options);
        if (trial == Trial::equals) ledger.add_between_equals(game, !options.equals_only);
        if (trial == Trial::opening) ledger.add_opening(game);
        if (trial == Trial::skill) ledger.add_unequal(game, favoured_in(number));
    });

    Study report = ledger.report();
    const bool used_its_time = options.games == 0 && budget.stop() == Stop::time && report.equals.games > 0;
    report.stop = report.games == count || used_its_time ? Stop::complete : budget.stop();
    report.effort = effort;
    report.seconds = budget.seconds();
    return report;
}

}  // namespace precept
