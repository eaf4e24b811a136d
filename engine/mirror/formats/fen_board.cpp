#include <precept/engine/mirror/formats/fen_board.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace precept::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// How a game's legend is written in a row.
class RowSpelling {
public:
    explicit RowSpelling(const Rules& rules) {
        bool draws_values = false;
        for (const Glyph& glyph : rules.legend) {
            draws_values = draws_values || glyph.term >= 0;
            if (glyph.term < 0) glyphs_.push_back(rules.text(glyph.text));
        }
        const auto has_digit = [](std::string_view glyph) { return glyph.find_first_of(decimal_digits) != glyph.npos; };
        counts_blanks_ = !draws_values && std::ranges::none_of(glyphs_, has_digit);
        needs_brackets_ = draws_values || rules.levels >= 0 ||
                          std::ranges::any_of(glyphs_, [&](auto glyph) { return is_ambiguous(glyph); });
    }

    /// A number stands for so many blanks, unless the game draws numbers.
    bool counts_blanks() const { return counts_blanks_; }

    std::string written(const std::string& glyph) const {
        return needs_brackets_ && characters(glyph).size() > 1 ? "(" + glyph + ")" : glyph;
    }

    /// The glyphs of one row, or one more than `most` of them.
    std::vector<std::string_view> split(std::string_view row, std::size_t most) const {
        std::vector<std::string_view> glyphs;
        while (!row.empty() && glyphs.size() <= most) {
            std::size_t length = counts_blanks_ ? row.substr(0, row.find_first_not_of(decimal_digits)).size() : 0;
            if (length > 0 && row.front() != '0') {
                const auto blanks = static_cast<std::size_t>(integer_in(row.substr(0, length)).value_or(INT32_MAX));
                glyphs.insert(glyphs.end(), std::min(blanks, most + 1), ".");
            } else if ((needs_brackets_ || !counts_blanks_) && row.front() == '(' && row.find(')') != row.npos) {
                length = row.find(')') + 1;
                glyphs.push_back(row.substr(1, length - 2));
            } else {
                length = first_glyph_bytes(row);
                glyphs.push_back(row.substr(0, length));
            }
            row.remove_prefix(length);
        }
        return glyphs;
    }

private:
    /// Whether a glyph of two characters could also be a glyph of one, with another glyph beginning after it.
    bool is_ambiguous(std::string_view glyph) const {
        const std::size_t split = first_character(glyph).bytes;
        const auto follows = [&](std::string_view other) { return other.starts_with(glyph.substr(split)); };
        return split < glyph.size() && std::ranges::count(glyphs_, glyph.substr(0, split)) > 0 &&
               std::ranges::any_of(glyphs_, follows);
    }

    std::size_t first_glyph_bytes(std::string_view row) const {
        std::size_t bytes = first_character(row).bytes;
        for (const std::string_view glyph : glyphs_)
            if (!needs_brackets_ && row.starts_with(glyph)) bytes = std::max(bytes, glyph.size());
        return bytes;
    }

    std::vector<std::string_view> glyphs_;
    bool counts_blanks_ = true;
    bool needs_brackets_ = false;  // around a glyph of several characters
};

}  // namespace

void read_fen_board(Draft& draft, std::string_view word) {
    const Layout& layout = draft.game().layout();
    const RowSpelling spelling(rules_of(draft.game()));
    const auto rows = std::count(word.begin(), word.end(), '/') + 1;
    if (rows != std::ssize(layout.rows))
        throw InputError(fmt::format("expected {} rows with / between them, not {}", layout.rows.size(), rows));
    std::size_t cell = 0;
    for (int row = 0; row < rows; ++row) {
        const std::string_view text = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(word.size(), text.size() + 1));
        const auto wanted = static_cast<std::size_t>(std::count_if(
            layout.cells.begin(), layout.cells.end(), [&](const Layout::Cell& each) { return each.row == row; }));
        const std::vector<std::string_view> glyphs = spelling.split(text, wanted);
        if (glyphs.size() != wanted)
            throw InputError(fmt::format("row {} must have {} cells, but {} has {}", layout.rows[row], wanted,
                                         quote(text), glyphs.size() > wanted ? "more" : "fewer"));
        for (const std::string_view glyph : glyphs) {
            draft.put(cell, glyph);
            draft.require_drawn(cell++, glyph);
        }
    }
}

std::string fen_board_text(const Position& position) {
    const Layout& layout = position.game().layout();
    const RowSpelling spelling(rules_of(position.game()));
    const std::vector<Piece> pieces = position.pieces();
    std::vector<std::string> rows(layout.rows.size());
    int blanks = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const int row = layout.cells[i].row;
        if (!spelling.counts_blanks() || !pieces[i].blank) {
            rows[row] += spelling.written(pieces[i].glyph);
            continue;
        }
        ++blanks;
        const bool run_goes_on = i + 1 < pieces.size() && pieces[i + 1].blank && layout.cells[i + 1].row == row;
        if (!run_goes_on) rows[row] += std::to_string(std::exchange(blanks, 0));
    }
    return joined(rows, "/");
}

}  // namespace precept::detail
