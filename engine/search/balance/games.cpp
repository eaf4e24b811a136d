#include <precept/engine/search/balance/games.hpp>

#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/support/scramble.hpp>

#include <fmt/format.h>

#include <deque>
#include <mutex>

namespace precept::detail {
namespace {

/// A search's tree is kept to this, whatever the machine, so that a seed gives the same games everywhere.
constexpr std::size_t memory_for_a_seat = std::size_t{512} << 20;

std::optional<Match> play_fixture(Match match, const Computer& prepared, Fixture fixture, Budget& budget) {
    std::deque<Computer> computers(fixture.seats.size(), prepared);
    const std::size_t memory =
        std::min(memory_for_a_seat, budget.memory() / useful_threads(budget.threads()) / computers.size());
    for (int ply = 0; ply < fixture.max_plies && !match.outcome().finished(); ++ply) {
        const Position& position = match.position();
        const bool is_chance = match.game().has_chance() && position.kind() == NodeKind::chance;
        const bool is_opening = !is_chance && std::exchange(fixture.has_random_first_move, false);
        const std::uint64_t effort = is_chance || is_opening ? 0 : fixture.seats[position.turn()].effort;
        const std::uint64_t seed = next_random(fixture.seed);
        match.play(effort == 0
                       ? random_move(position, seed)
                       : computers[position.turn()].advise(match, {seed, effort}, budget.what_is_left(memory)).move);
        if (budget.spent()) return std::nullopt;
    }
    return match;
}

}  // namespace

void play_fixtures(const Match& start, const Computer& prepared, std::uint64_t count, Budget& budget,
                   const std::function<Fixture(std::uint64_t)>& fixture_of,
                   const std::function<void(std::uint64_t, const Match&)>& take) {
    std::mutex taking;
    std::uint64_t played = 0;
    try {
        Crew(start.game(), budget).share(count, [&](Worker&, std::uint64_t number) {
            const std::optional<Match> game = play_fixture(start, prepared, fixture_of(number), budget);
            if (!game) return;
            const std::lock_guard lock(taking);
            take(number, *game);
            ++played;
            budget.report([&] { return fmt::format("{} games played", played); });
        });
    } catch (const Halted&) {
        return;  // the budget says why
    }
}

}  // namespace precept::detail
