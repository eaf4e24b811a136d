#pragma once

#include <precept/engine/search/players/players.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

/// Who takes a seat: the computer with an effort for each move, or with 0 a random player.
struct Entrant {
    static constexpr std::uint64_t standard_effort = 10'000;

    std::uint64_t effort = standard_effort;

    /// From `random`, `computer` or `computer:EFFORT`. Throws InputError for anything else.
    static Entrant named(std::string_view kind);
    std::string name() const;
};

/// A mean share of the points, from 0 to 1, with its 95% confidence interval. A winner takes a game's point. A draw is
/// split among everyone, and a loss that is nobody's win among everyone else. A lone player's draw is worth a half.
struct Share {
    double mean = 0;
    double low = 0;
    double high = 1;

    /// Wilson's interval, which errs on the wide side where there are draws.
    static Share of(double points, std::uint64_t games);
};

struct SeriesOptions {
    std::uint64_t seed = 0;
    int max_plies = 1000;  ///< a longer game is unfinished, and is scored as a draw

    /// Hears of each game as it ends, from one thread at a time: its number from 0, and the entrant in each seat.
    std::function<void(std::uint64_t number, const Match& game, const std::vector<int>& seating)> on_game = {};
};

/// How the games of `play_series` turned out.
struct Series {
    Stop stop = Stop::complete;
    std::uint64_t games = 0;
    std::uint64_t draws = 0;
    std::uint64_t unfinished = 0;
    std::vector<Share> scores = {};  ///< by entrant, as are the next two
    std::vector<std::uint64_t> wins = {};
    std::vector<double> payoffs = {};  ///< the mean
    double seconds = 0;
};

/// Plays games from a start, on all cores. The first game seats the entrants in their order, and each later one moves
/// them on by a seat. A seed gives the same games for any number of threads, unless the searches run out of memory.
/// Throws InputError unless there is one entrant for each player, and Refused if the start's game is over.
Series play_series(const Match& start, const std::vector<Entrant>& entrants, std::uint64_t games,
                   const SeriesOptions& options = {}, const Limits& limits = {});

}  // namespace precept
