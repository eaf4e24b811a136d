#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/report.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/check/limits.hpp>
#include <precept/rules/model/error.hpp>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace precept::detail {
namespace {

/// How much of a long line is shown on each side of the caret.
constexpr std::size_t context_bytes = 100;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t count_characters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), continues_character));
}

std::string_view line_of(std::string_view text, int number) {
    const std::size_t start = start_of_line(text, number);
    return text.substr(start, text.find_first_of("\r\n", start) - start);
}

/// Part of a line, safe to print. A tab becomes one blank, so that the caret lines up.
std::string shown(std::string_view part) {
    std::string text(part);
    std::replace(text.begin(), text.end(), '\t', ' ');
    return printable(text);
}

}  // namespace

std::string place_in(const Source& source, int line, int column) {
    const std::size_t before = count_characters(line_of(source.text, line).substr(0, column - 1));
    return printable(source.name) + ':' + std::to_string(line) + ':' + std::to_string(before + 1);
}

std::string point_at(const Source& source, int line, int column, std::string_view message) {
    const std::string_view text = line_of(source.text, line);
    const std::size_t caret = std::min(static_cast<std::size_t>(column - 1), text.size());
    std::size_t from = caret > context_bytes ? caret - context_bytes : 0;
    std::size_t to = std::min(text.size(), caret + context_bytes);
    while (from < caret && continues_character(text[from])) ++from;
    while (to < text.size() && to > caret && continues_character(text[to])) --to;
    const std::string before = (from > 0 ? "..." : "") + shown(text.substr(from, caret - from));
    const std::string after = shown(text.substr(caret, to - caret)) + (to < text.size() ? "..." : "");
    const std::string number = std::to_string(line);
    return place_in(source, line, column) + ": " + printable(message) + "\n  " + number + " | " + before + after +
           '\n' + std::string(2 + number.size(), ' ') + " | " + std::string(columns_of(before), ' ') + '^';
}

std::string point_at(const Syntax& syntax, std::span<const Source> sources, int form, std::string_view message) {
    if (form < 0) return printable(message);
    if (form == 0) return (sources.empty() ? "" : printable(sources.back().name) + ": ") + printable(message);
    const Form& place = syntax.forms[form];
    if (place.line > 0 && static_cast<std::size_t>(place.source) < sources.size())
        return point_at(sources[place.source], place.line, place.column, message);
    std::string quoted = print_form(syntax, form);
    if (quoted.size() > context_bytes) quoted.replace(quoted.rfind(' ', context_bytes) + 1, std::string::npos, "...");
    const std::string line = place.line > 0 ? "line " + std::to_string(place.line) + ": " : "";
    return line + printable(message) + "\n  in " + printable(quoted);
}

void throw_diagnostics(const Syntax& syntax, std::span<const Source> sources, const Table<Diagnostic>& diagnostics) {
    if (diagnostics.empty()) return;
    // Forms are numbered in the order that they were read.
    std::vector<std::pair<int, int>> order;
    order.reserve(diagnostics.size);
    for (int i = 0; i < diagnostics.size; ++i) order.emplace_back(diagnostics[i].form, i);
    std::sort(order.begin(), order.end());
    std::string report;
    std::set<std::string> said;
    int previous = -1;
    for (const auto& [form, index] : order) {
        if (form >= 0 && form == previous) continue;
        previous = form;
        const std::string message = point_at(syntax, sources, form, view(diagnostics[index].message));
        // One `:change` can copy its mistake into several actions.
        if (!said.insert(message).second) continue;
        report += (report.empty() ? "" : "\n") + message;
    }
    if (diagnostics.size >= checking::max_diagnostics) report += "\nThere may be more mistakes.";
    throw InputError(report);
}

}  // namespace precept::detail
