#pragma once

#include <precept/engine/mirror/values/view.hpp>

#include <string>

// What a game tells its players, laid out for a terminal.
namespace precept::cli {

/// How to play, wrapped. Empty if the rules do not say.
std::string about_lines(const Game& game);

/// A line for each score, such as `discs: black 4, white 1`, the one that decided the game included. Then the notices.
std::string standing_lines(const Match& match);

/// What a finished game has paid each player, on one line. Empty unless its rules give payoffs.
std::string payoff_line(const View& view);

}  // namespace precept::cli
