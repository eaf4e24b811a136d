#pragma once

#include <precept/engine/mirror/values/match.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace precept {

/// How to read a position.
struct ReadOptions {
    std::optional<std::string> source = {};  ///< what errors call the text; if not given, the file's name or `position`
    bool unchecked = false;                  ///< accept a position that fails a `valid` condition
};

// Readers throw InputError with the place and the cause, or Refused if a move in the text is illegal.

/// Reads a JSON position with its history. Any `settings` in it reconfigure the game: ask the match for its own.
Match from_json(const Game& game, std::string_view text, const ReadOptions& options = {});

/// The saved form, on several lines. A match keeps its history.
std::string to_json(const Position& position);
std::string to_json(const Match& match);

/// As from_json, from a file in any common encoding. `-` is standard input.
Match load_match(const Game& game, const std::string& path, const ReadOptions& options = {});

/// As to_json. The file appears whole or not at all; if not, this throws InputError.
void save_match(const Match& match, const std::string& path);

/// Whether the game declares a one-line form for its positions, which the next two need.
bool has_fen(const Game& game);

/// Reads a one-line position, with or without its counters. Of EPD's operations, only the counters are kept.
Match from_fen(const Game& game, std::string_view text, const ReadOptions& options = {});

/// The match's position on one line, in the form that its game declares.
std::string to_fen(const Match& match);

/// Plays a recorded game from its FEN tag, or else from the start. `number` chooses among several, from 1.
Match from_record(const Game& game, std::string_view text, const ReadOptions& options = {}, int number = 0);

}  // namespace precept
