#pragma once

#include "terminal/lines.hpp"

#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/secrets/strategy.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <vector>

namespace precept::cli {

enum class Seat { person, random, computer };

struct PlayOptions {
    std::vector<Seat> seats = {};        ///< by player; any left out are people
    Limits thinking = {};                ///< for each move of the computer's, and each hint
    std::uint64_t effort = 0;            ///< in place of the time, unless it is 0
    Strength strength = Strength::hard;  ///< of the computer's seats; a hint is always the best
    std::uint64_t seed = 0;
    bool colour = false;
    std::optional<Strategy> strategy = {};  ///< for the computer to follow
};

/// Plays until the player quits or the input ends, and returns the match as it then stands. In a game with secrets
/// it shows only what the person sees, and throws InputError if several would share the screen.
Match play_in_terminal(Match match, const PlayOptions& options, const LineReader& read, std::ostream& out);

}  // namespace precept::cli
