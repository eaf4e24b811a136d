#include <precept/engine/support/text.hpp>

#include <precept/rules/model/suggest.hpp>
#include <precept/rules/model/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace precept::detail {
namespace {

constexpr std::string_view white_space = " \t\n\r\f\v";
constexpr std::size_t longest_quotation = 60;
constexpr std::size_t longest_list = 20;

constexpr bool code_within(char32_t code, char32_t low, char32_t high) { return code >= low && code <= high; }

/// East Asian scripts and emoji take two columns.
constexpr bool is_wide(char32_t code) {
    return code_within(code, 0x1100, 0x115f) || code_within(code, 0x26aa, 0x26ab) ||
           code_within(code, 0x2b1b, 0x2b1c) || code_within(code, 0x2e80, 0xa4cf) ||
           code_within(code, 0xac00, 0xd7a3) || code_within(code, 0xf900, 0xfaff) ||
           code_within(code, 0xff00, 0xff60) || code_within(code, 0x1f300, 0x1f9ff) ||
           code_within(code, 0x20000, 0x3ffff);
}

std::string escape_controls(std::string_view text, std::string_view kept) {
    std::string safe;
    while (!text.empty()) {
        const Character next = first_character(text);
        if (next.valid && (!is_control(next.code) || kept.find(text.front()) != std::string_view::npos))
            safe += text.substr(0, next.bytes);
        else if (next.bytes == 1)
            safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        else
            safe += fmt::format("\\u{:04x}", static_cast<unsigned>(next.code));
        text.remove_prefix(next.bytes);
    }
    return safe;
}

}  // namespace

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes == 0) return {lead, 1, true};
    if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
    char32_t code = lead & (0x7fU >> bytes);
    for (const char next : text.substr(1, bytes - 1)) {
        if ((next & 0xc0) != 0x80) return {};
        code = code << 6 | (next & 0x3f);
    }
    constexpr char32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!code_within(code, least_of_length[bytes], 0x10ffff) || code_within(code, 0xd800, 0xdfff)) return {};
    return {code, bytes, true};
}

std::vector<std::string_view> characters(std::string_view text) {
    std::vector<std::string_view> each;
    for (; !text.empty(); text.remove_prefix(each.back().size()))
        each.push_back(text.substr(0, first_character(text).bytes));
    return each;
}

bool is_control(char32_t code) {
    return code < 0x20 || code_within(code, 0x7f, 0x9f) || code_within(code, 0x2028, 0x202e) ||
           code_within(code, 0x2066, 0x2069);
}

std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        const Character next = first_character(text);
        const bool combines = code_within(next.code, 0x300, 0x36f) || code_within(next.code, 0xfe00, 0xfe0f);
        if (!combines) columns += is_wide(next.code) ? 2 : 1;
        text.remove_prefix(next.bytes);
    }
    return columns;
}

std::string printable(std::string_view text) { return escape_controls(text, ""); }

std::string printable_lines(std::string_view text) { return escape_controls(text, "\n\t"); }

std::string quote(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && end < longest_quotation) end += first_character(text.substr(end)).bytes;
    return "'" + printable(text.substr(0, end)) + (end < text.size() ? "...'" : "'");
}

std::string line_and_column(std::string_view text, std::size_t offset) {
    int line = 1;
    int column = 1;
    for (std::size_t at = 0; at < offset && at < text.size(); ++at) {
        const bool ends_line = text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
        if (ends_line) ++line;
        column = ends_line ? 1 : column + ((text[at] & 0xc0) != 0x80 ? 1 : 0);
    }
    return fmt::format("{}:{}", line, column);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = lower(letter);
    return result;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(white_space)));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::vector<std::string_view> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size())))
        words.push_back(text.substr(0, text.find_first_of(white_space)));
    return words;
}

std::optional<int> integer_in(std::string_view text) {
    int number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
    return number;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) (text += i > 0 ? separator : "") += items[i];
    return text;
}

std::string listed(const std::vector<std::string>& items, std::string_view last) {
    if (items.size() < 2) return joined(items, "");
    const std::size_t leading = std::min(items.size(), longest_list) - 1;
    const std::size_t rest = items.size() - leading;
    return fmt::format("{} {} {}", joined({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(leading)}, ", "),
                       last, rest == 1 ? items.back() : fmt::format("{} more", rest));
}

std::string advice(std::string_view misspelt, const std::vector<std::string>& names) {
    if (names.empty()) return "there are none";
    Suggestion suggestion{misspelt.substr(0, longest_quotation)};
    for (const std::string& name : names) suggestion.consider(name);
    if (!suggestion.best.empty()) return "did you mean " + quote(suggestion.best) + "?";
    return "expected " + printable(listed(names, "or"));
}

}  // namespace precept::detail
