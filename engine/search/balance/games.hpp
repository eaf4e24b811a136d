// What a series and a study have in common: whole games between programs, many at once.
#pragma once

#include <precept/engine/search/balance/series.hpp>
#include <precept/engine/support/budget.hpp>

#include <optional>

namespace precept::detail {

/// One game to be played.
struct Fixture {
    std::vector<Entrant> seats;
    std::uint64_t seed = 0;
    int max_plies = 0;
    bool has_random_first_move = false;  // the first that a player makes
};

/// Plays `fixture_of(number)` for each number below `count`, on the budget's threads, and passes each finished game to
/// `take`, from one thread at a time. Once the budget is spent, the games under way are dropped.
void play_fixtures(const Match& start, const Computer& prepared, std::uint64_t count, Budget& budget,
                   const std::function<Fixture(std::uint64_t)>& fixture_of,
                   const std::function<void(std::uint64_t, const Match&)>& take);

}  // namespace precept::detail
