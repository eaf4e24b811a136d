#include "frame/layout.hpp"

#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::cli {

std::string grouped(std::uint64_t count) { return grouped(std::to_string(count)); }

std::string grouped(std::string_view digits) {
    std::string text;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (i > 0 && digits[i - 1] != '-' && (digits.size() - i) % 3 == 0) text += ',';
        text += digits[i];
    }
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", grouped(count), noun) : fmt::format("{} {}", grouped(count), plural);
}

std::string table(std::string_view alignment, const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], detail::columns_of(detail::printable(row[i])));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string entry = detail::printable(row[i]);
            const std::string padding(widths[i] - detail::columns_of(entry), ' ');
            line += (i < alignment.size() && alignment[i] == 'r' ? padding + entry : entry + padding) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string wrapped(const std::vector<std::string>& words) {
    constexpr std::size_t width = 80;
    std::string text;
    std::size_t column = 0;
    for (const std::string& unsafe : words) {
        const std::string word = detail::printable(unsafe);
        const std::size_t length = detail::columns_of(word);
        const bool fits = column + 1 + length <= width;
        if (!text.empty()) text += fits ? ' ' : '\n';
        column = text.empty() || !fits ? length : column + 1 + length;
        text += word;
    }
    return text.empty() ? text : text + '\n';
}

std::string labelled_list(const std::string& label, std::vector<std::string> words) {
    if (words.empty()) return {};
    words.insert(words.begin(), label);
    return wrapped(words);
}

}  // namespace precept::cli
