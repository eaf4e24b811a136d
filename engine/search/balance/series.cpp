#include <precept/engine/search/balance/games.hpp>
#include <precept/engine/search/players/refusals.hpp>
#include <precept/engine/search/thinking/prize.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace precept {

Entrant Entrant::named(std::string_view kind) {
    constexpr std::string_view prefix = "computer:";
    const std::string word = detail::lowered(detail::trimmed(kind));
    if (word == "random") return {0};
    if (word == "computer") return {};
    std::uint64_t effort = 0;
    const char* const end = word.data() + word.size();
    if (word.starts_with(prefix) && std::from_chars(word.data() + prefix.size(), end, effort).ptr == end && effort > 0)
        return {effort};
    throw InputError("expected random, computer or computer:EFFORT with an effort from 1, but found " +
                     detail::quote(kind));
}

std::string Entrant::name() const { return effort == 0 ? "random" : "computer:" + std::to_string(effort); }

Share Share::of(double points, std::uint64_t games) {
    if (games == 0) return {};
    constexpr double z = 1.959964;
    const auto count = static_cast<double>(games);
    const double middle = (points + z * z / 2) / (count + z * z);
    const double reach = z * std::sqrt(std::max(0.0, points * (count - points) / count) + z * z / 4) / (count + z * z);
    const double mean = points / count;
    return {mean, std::clamp(middle - reach, 0.0, mean), std::clamp(middle + reach, std::min(mean, 1.0), 1.0)};
}

Series play_series(const Match& start, const std::vector<Entrant>& entrants, std::uint64_t games,
                   const SeriesOptions& options, const Limits& limits) {
    using namespace detail;
    const std::size_t seats = start.game().players().size();
    if (entrants.size() != seats)
        throw InputError(fmt::format("{} has {} player{}, so it needs as many entrants, and not {}",
                                     start.game().name(), seats, seats == 1 ? "" : "s", entrants.size()));
    require_playing(start.outcome());
    Budget budget(limits);
    constexpr double moves_worth_of_study = 30;
    Computer prepared(start.game());
    if (const std::uint64_t most = std::ranges::max(entrants, {}, &Entrant::effort).effort; most > 0 && games > 0)
        prepared.prepare(static_cast<std::uint64_t>(std::min(moves_worth_of_study * static_cast<double>(most), 1e15)),
                         budget.what_is_left(budget.memory()));

    const auto seating_in = [&](std::uint64_t number) {
        std::vector<int> seating(seats);
        for (std::size_t entrant = 0; entrant < seats; ++entrant)
            seating[(entrant + number % seats) % seats] = static_cast<int>(entrant);
        return seating;
    };
    const auto fixture_of = [&](std::uint64_t number) {
        Fixture fixture = {{}, scramble(scramble(options.seed) + number), options.max_plies};
        for (const int entrant : seating_in(number)) fixture.seats.push_back(entrants[entrant]);
        return fixture;
    };
    // Games end in any order, so shares are counted and not summed, which would round differently each time.
    Series series = {.wins = std::vector<std::uint64_t>(seats), .payoffs = std::vector<double>(seats)};
    std::vector<std::map<double, std::uint64_t>> shares(seats);
    play_fixtures(start, prepared, games, budget, fixture_of, [&](std::uint64_t number, const Match& game) {
        const std::vector<int> seating = seating_in(number);
        const Outcome outcome = game.outcome();
        const std::vector<double> payoffs = game.position().payoffs();
        for (int seat = 0; seat < std::ssize(seating); ++seat) {
            ++shares[seating[seat]][share_of_prize(outcome, seat, static_cast<int>(seats))];
            series.wins[seating[seat]] += outcome.payoff(seat) > 0 ? 1 : 0;
            series.payoffs[seating[seat]] += payoffs.empty() ? outcome.payoff(seat) : payoffs[seat];
        }
        ++series.games;
        series.draws += outcome.status == Status::drawn ? 1 : 0;
        series.unfinished += outcome.finished() ? 0 : 1;
        if (options.on_game) options.on_game(number, game, seating);
    });
    for (std::size_t entrant = 0; entrant < seats; ++entrant) {
        double points = 0;
        for (const auto& [share, count] : shares[entrant]) points += share * static_cast<double>(count);
        series.scores.push_back(Share::of(points, series.games));
        series.payoffs[entrant] /= static_cast<double>(std::max<std::uint64_t>(series.games, 1));
    }
    series.stop = series.games == games ? Stop::complete : budget.stop();
    series.seconds = budget.seconds();
    return series;
}

}  // namespace precept
