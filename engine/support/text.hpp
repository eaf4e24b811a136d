#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept::detail {

/// One character of UTF-8 text, or one byte that is not part of any.
struct Character {
    char32_t code = 0;
    std::size_t bytes = 1;
    bool valid = false;
};

/// `text` must not be empty.
Character first_character(std::string_view text);

/// Each character's bytes.
std::vector<std::string_view> characters(std::string_view text);

/// Whether a terminal would act on this character, or reorder the text around it, instead of showing it.
bool is_control(char32_t code);

/// How many columns a terminal gives the text.
std::size_t columns_of(std::string_view text);

/// Text that is safe to show on one line of a terminal: control characters and broken UTF-8 become `\x1b` and the like.
std::string printable(std::string_view text);

/// The same, but keeping newlines and tabs.
std::string printable_lines(std::string_view text);

/// For a message: printable, cut short if it is long, and in single quotes.
std::string quote(std::string_view text);

/// Where a byte of a text stands, as `3:14`. Columns count characters.
std::string line_and_column(std::string_view text, std::size_t offset);

/// With ASCII letters in lower case.
std::string lowered(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The runs between white space.
std::vector<std::string_view> words_in(std::string_view text);

/// The number that all of `text` spells in decimal, if it fits.
std::optional<int> integer_in(std::string_view text);

std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// `a`, `a or b`, `a, b or c`, with `last` for the "or". A long list is cut short.
std::string listed(const std::vector<std::string>& items, std::string_view last);

/// The end of a message about a name that is none of `names`: the closest if one is close, or else all of them.
std::string advice(std::string_view misspelt, const std::vector<std::string>& names);

}  // namespace precept::detail
