#pragma once

#include <precept/rules/model/rules.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept::detail {

/// Which of `texts` is the longest that `word` starts with.
std::optional<std::size_t> longest_prefix(std::string_view word, const std::vector<std::string>& texts);

/// Whether the game's one-line form can hold a character, which then stands for nothing else.
bool is_in_fen(const Rules& rules, std::string_view character);

/// A one-line position without what comes with it when it is pasted: odd spaces and dashes, quotation marks, a label
/// such as `FEN:`, or the rest of a tag.
std::string bare_fen(const Rules& rules, std::string_view pasted);

/// The counters that EPD's operations give, as they are written.
struct EpdCounters {
    std::optional<std::string> quiet_plies;
    std::optional<std::string> move_number;
};

/// Reads what follows a position's fields, such as `bm e4; id "one";`. Throws InputError unless it is EPD's operations.
EpdCounters read_epd_operations(const Rules& rules, std::string_view text);

}  // namespace precept::detail
