// Moves as a player makes them with a pointer, one *pick* at a time.
#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <string>
#include <vector>

namespace precept::detail {

/// A move's cells. If it has none and is written in several steps, the text of each. Otherwise nothing.
std::vector<std::string> picks_of(const LegalMove& move);

/// What the first picks of a move have settled.
struct BegunMove {
    Position position;               // after the steps that are certain
    std::string prompt;              // of the step that is due
    std::vector<LegalMove> choices;  // the moves that need no further pick
};

BegunMove begin_move(const Position& position, const std::vector<std::string>& picks);

/// A move's action in words, for a player who cannot point at it: its name, and then each argument's name and value, as
/// in `take heap 2 amount 3`. An argument goes by its variable's name or, if that is one letter, by its type's.
std::vector<std::string> words_for(const LegalMove& move);

}  // namespace precept::detail
