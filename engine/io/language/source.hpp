#pragma once

#include <cstddef>
#include <string_view>

namespace precept::detail {

/// A file of rules in UTF-8. Form::source counts in a list of these.
struct Source {
    std::string_view name;  // as messages should give it
    std::string_view text;
};

constexpr std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Whether a line ends with the byte `at`. It may end in LF, CRLF or CR.
constexpr bool ends_line(std::string_view text, std::size_t at) {
    return text[at] == '\n' || (text[at] == '\r' && (at + 1 == text.size() || text[at + 1] != '\n'));
}

/// Where line `number`, counted from 1, starts.
constexpr std::size_t start_of_line(std::string_view text, int number) {
    std::size_t at = text.size() - without_byte_order_mark(text).size();
    for (; at < text.size() && number > 1; ++at)
        if (ends_line(text, at)) --number;
    return at;
}

}  // namespace precept::detail
