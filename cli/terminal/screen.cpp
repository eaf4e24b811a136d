#include "terminal/screen.hpp"

#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/mirror/values/drawing.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <array>

namespace precept::cli {
namespace {

constexpr std::string_view strong_style = "1";
constexpr std::string_view faint_style = "2";
constexpr std::string_view marked_style = ";4";

std::size_t columns_shown(std::string_view text) { return detail::columns_of(detail::printable(text)); }

std::string room_before(std::string_view text, std::size_t width) {
    return std::string(width - columns_shown(text), ' ');
}

}  // namespace

std::string Screen::player(int index) const { return styled(game_.players()[index], style_of(index)); }
std::string Screen::strong(std::string_view text) const { return styled(text, strong_style); }
std::string Screen::faint(std::string_view text) const { return styled(text, faint_style); }

std::string Screen::styled(std::string_view text, std::string_view style) const {
    const std::string shown = detail::printable(text);
    return colour_ && !style.empty() ? "\x1b[" + std::string(style) + "m" + shown + "\x1b[0m" : shown;
}

/// A player who is named after a colour gets it, except black and white, one of which would vanish.
std::string Screen::style_of(int player) const {
    constexpr std::array<std::string_view, 6> colours = {"red", "green", "yellow", "blue", "magenta", "cyan"};
    constexpr std::array<std::string_view, 4> by_seat = {"cyan", "magenta", "green", "yellow"};
    const auto* colour = std::find(colours.begin(), colours.end(), game_.players()[player]);
    if (colour == colours.end()) colour = std::find(colours.begin(), colours.end(), by_seat[player % by_seat.size()]);
    return "1;3" + std::to_string(1 + (colour - colours.begin()));
}

/// One line for each row, all as long as each other but for a slant, and then the columns' labels.
std::vector<std::string> Screen::grid(const Layout& layout, const std::vector<Mark>& marks) const {
    std::vector<std::vector<Mark>> rows(layout.rows.size(), std::vector<Mark>(layout.columns.size()));
    for (std::size_t i = 0; i < marks.size(); ++i) rows[layout.cells[i].row][layout.cells[i].column] = marks[i];
    rows.emplace_back();
    for (const std::string& label : layout.columns) rows.back().push_back({label, std::string(faint_style)});

    std::size_t margin = 0;
    std::size_t width = 0;
    for (const std::string& label : layout.rows) margin = std::max(margin, 2 + label.size());
    for (const std::vector<Mark>& row : rows)
        for (const Mark& mark : row) width = std::max(width, 1 + columns_shown(mark.text));

    std::vector<std::string> lines;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string label = row < layout.rows.size() ? layout.rows[row] : "";
        std::string line = room_before(label, margin + (layout.hexagons ? row * width / 2 : 0));
        line += label.empty() ? "" : faint(label);
        for (const Mark& mark : rows[row]) line += room_before(mark.text, width) + styled(mark.text, mark.style);
        lines.push_back(std::move(line));
    }
    return lines;
}

std::string Screen::board(const Position& position, const std::vector<std::string>& marked) const {
    const Layout layout = detail::labelled_layout(game_);
    if (layout.cells.empty()) return detail::printable_lines(position.drawing());

    std::vector<Mark> pieces;
    std::vector<Mark> numbers;
    for (const Piece& piece : position.pieces()) {
        std::string style(piece.blank ? faint_style : strong_style);
        if (piece.owner >= 0) style = style_of(piece.owner);
        if (std::count(marked.begin(), marked.end(), layout.cells[pieces.size()].name) > 0) style += marked_style;
        pieces.push_back({piece.glyph, style});
        numbers.push_back({std::to_string(pieces.size()), std::string(faint_style)});
    }

    // Where moves name cells by number, a second board gives the numbers.
    const std::vector<std::string> lines = grid(layout, pieces);
    const std::vector<std::string> key =
        detail::cell_notation_of(game_).by_index ? grid(layout, numbers) : decltype(lines){};
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        text += key.empty() ? lines[i] : lines[i] + "    " + key[i];
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    const std::string undrawn = detail::printable_lines(detail::undrawn_lines(position));
    return undrawn.empty() ? text : text + "\n" + undrawn;
}

}  // namespace precept::cli
