#pragma once

#include "frame/command.hpp"

namespace precept::cli {

/// The match that --position, --fen, --moves and --game give. Throws Refused for an illegal move.
Match starting_match(Call& call, const Game& game);

}  // namespace precept::cli
