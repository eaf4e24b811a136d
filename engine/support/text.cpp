#include <precept/engine/support/text.hpp>

#include <precept/rules/model/suggest.hpp>
#include <precept/rules/model/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace precept::detail {
namespace {

constexpr std::string_view white_space = " \t\n\r\f\v";
constexpr std::size_t longest_quotation = 60;
constexpr std::size_t longest_list = 20;

constexpr bool code_within(char32_t code, char32_t low, char32_t high) { return code >= low && code <= high; }

/// East Asian scripts and emoji take two columns. These are the first and the last code of each run of them.
constexpr std::pair<char32_t, char32_t> wide_runs[] = {
    {0x1100, 0x115f},   {0x231a, 0x231b},   {0x2329, 0x232a},   {0x23e9, 0x23ec},   {0x23f0, 0x23f0},
    {0x23f3, 0x23f3},   {0x25fd, 0x25fe},   {0x2614, 0x2615},   {0x2648, 0x2653},   {0x267f, 0x267f},
    {0x2693, 0x2693},   {0x26a1, 0x26a1},   {0x26aa, 0x26ab},   {0x26bd, 0x26be},   {0x26c4, 0x26c5},
    {0x26ce, 0x26ce},   {0x26d4, 0x26d4},   {0x26ea, 0x26ea},   {0x26f2, 0x26f3},   {0x26f5, 0x26f5},
    {0x26fa, 0x26fa},   {0x26fd, 0x26fd},   {0x2705, 0x2705},   {0x270a, 0x270b},   {0x2728, 0x2728},
    {0x274c, 0x274c},   {0x274e, 0x274e},   {0x2753, 0x2755},   {0x2757, 0x2757},   {0x2795, 0x2797},
    {0x27b0, 0x27b0},   {0x27bf, 0x27bf},   {0x2b1b, 0x2b1c},   {0x2b50, 0x2b50},   {0x2b55, 0x2b55},
    {0x2e80, 0xa4cf},   {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xff00, 0xff60},   {0x1f004, 0x1f004},
    {0x1f0cf, 0x1f0cf}, {0x1f18e, 0x1f18e}, {0x1f191, 0x1f19a}, {0x1f200, 0x1f9ff}, {0x1fa70, 0x1faff},
    {0x20000, 0x3ffff}};

bool is_wide(char32_t code) {
    const auto* const run = std::ranges::lower_bound(wide_runs, code, {}, &std::pair<char32_t, char32_t>::second);
    return run != std::end(wide_runs) && run->first <= code;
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
