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
constexpr std::size_t key_gap = 6;

std::size_t columns_shown(std::string_view text) { return detail::columns_of(detail::printable(text)); }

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

std::string Screen::board(const Position& position, const std::vector<std::string>& marked) const {
    if (game_.layout().cells.empty()) return detail::printable_lines(position.drawing());
    using Role = detail::Ink::Role;
    detail::Sketch sketch = detail::sketch_of(position);
    sketch.layout = detail::labelled_layout(game_);
    const std::vector<Piece> pieces = position.pieces();
    std::vector<std::string> lines = detail::draw_sketch(sketch, [&](const detail::Ink& ink) {
        if (ink.role != Role::cell) return ink.index < 0 ? faint(ink.text) : styled(ink.text, style_of(ink.index));
        const Piece& piece = pieces[ink.index];
        std::string style(piece.blank ? faint_style : strong_style);
        if (piece.owner >= 0) style = style_of(piece.owner);
        if (std::ranges::count(marked, sketch.layout.cells[ink.index].name) > 0) style += marked_style;
        return styled(ink.text, style);
    });

    // Where moves name cells by number, a second board gives the numbers.
    if (detail::cell_notation_of(game_).by_index) {
        const std::vector<std::string> bare = detail::draw_sketch(sketch, &detail::Ink::text);
        const std::size_t width = columns_shown(std::ranges::max(bare, {}, columns_shown));
        for (std::size_t cell = 0; cell < pieces.size(); ++cell) sketch.glyphs[cell] = std::to_string(cell + 1);
        const auto key = detail::draw_sketch(sketch, [&](const detail::Ink& ink) { return faint(ink.text); });
        for (std::size_t i = 0; i < lines.size(); ++i)
            lines[i] += std::string(width - columns_shown(bare[i]) + key_gap, ' ') + key[i];
    }
    std::string text;
    for (const std::string& line : lines) text += line.empty() ? "\n" : "  " + line + "\n";
    const std::string undrawn = detail::printable_lines(detail::undrawn_lines(position, position.values()));
    return undrawn.empty() ? text : text + "\n" + undrawn;
}

}  // namespace precept::cli
