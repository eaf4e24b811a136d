#pragma once

#include <precept/engine/mirror/values/match.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept::detail {

/// One game of a record, read but not yet played.
struct RecordedGame {
    std::vector<std::string> moves;
    std::optional<std::string> fen;  // the position that its tag gives
};

/// Which game to take from a record, and what messages call things.
struct RecordChoice {
    std::string source;
    int game = 0;                                    // from 1; with 0 there must be only one
    std::string_view remedy = "give one at a time";  // for a record of several
};

/// Throws InputError with the place and the cause if the record is malformed or ambiguous, or has no such game.
RecordedGame read_recorded_game(const Game& game, std::string_view text, const RecordChoice& choice);

/// How many moves playing a record would take, if it can be played.
std::size_t most_recorded_moves(const Game& game, std::string_view text);

/// Whether a text, outside its remarks, has a word that is no move. This tells a file's name from a record.
bool has_foreign_word(const Game& game, std::string_view text);

/// Plays all the moves or none. Match rules make none illegal.
[[nodiscard]] std::optional<Refusal> play_all(Match& match, const std::vector<std::string>& moves);

}  // namespace precept::detail
