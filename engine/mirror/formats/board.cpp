#include <precept/engine/mirror/formats/board.hpp>

#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace precept::detail {
namespace {

using Marks = std::vector<Mark>;

/// Which places of a row, or of all rows in turn, are cells and not holes.
using Places = std::vector<bool>;

Mark mark_of(std::string_view text, const Item& item) {
    const bool blank = item.kind == Item::Kind::null || trimmed(text).empty();
    return {std::string(blank ? "." : trimmed(text)), &item};
}

Marks marks_of(const std::vector<std::string_view>& texts, const Item& row) {
    Marks marks;
    for (const std::string_view text : texts) marks.push_back(mark_of(text, row));
    return marks;
}

Marks marks_of(const Document& document, const std::vector<Item>& items) {
    Marks marks;
    for (const Item& item : items)
        marks.push_back(mark_of(item.kind == Item::Kind::null ? "" : document.word(item, "a glyph"), item));
    return marks;
}

std::size_t cells_among(const Places& places) { return std::count(places.begin(), places.end(), true); }

/// The marks that fall on cells, if `marks` are either the cells alone, or every place with the holes blank. Holes at
/// the end may be left out.
std::optional<Marks> fit_marks(const Marks& marks, const Places& places) {
    if (marks.size() == cells_among(places)) return marks;
    if (marks.size() > places.size()) return std::nullopt;
    Marks on_cells;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (places[i])
            on_cells.push_back(marks[i]);
        else if (marks[i].glyph != ".")
            return std::nullopt;
    }
    if (on_cells.size() != cells_among(places)) return std::nullopt;
    return on_cells;
}

Marks read_row(const Document& document, const Item& row, const Places& places, const std::string& label) {
    if (row.kind != Item::Kind::string && row.kind != Item::Kind::array)
        document.fail_expecting(row, "a row, as a string or a list of glyphs");
    constexpr std::size_t most_bytes_a_place = 64;
    if (row.text.size() > most_bytes_a_place * places.size()) document.fail(row, "row " + label + " is far too long");

    const bool is_list = row.kind == Item::Kind::array;
    const Marks marks = is_list ? marks_of(document, row.items) : marks_of(characters(row.text), row);
    if (auto fitted = fit_marks(marks, places)) return *fitted;
    // Spaces between the glyphs, as a drawing has them.
    if (auto fitted = fit_marks(marks_of(words_in(row.text), row), places); fitted && !is_list) return *fitted;
    if (marks.size() == places.size()) document.fail(row, "row " + label + " has a glyph where the board has a hole");
    document.fail(row, fmt::format("row {} must have {} cells, not {}", label, cells_among(places), marks.size()));
}

bool is_one_glyph(const Item& item) {
    return item.kind != Item::Kind::array && (item.kind != Item::Kind::string || item.text.empty() ||
                                              first_character(item.text).bytes == item.text.size());
}

}  // namespace

std::vector<Mark> read_marks(const Document& document, const Item& board, const Game& game) {
    const Layout& layout = game.layout();
    if (layout.cells.empty()) document.fail(board, game.name() + " has no board; give \"facts\" or \"values\"");
    const std::vector<Item>& items = document.array(board, "the board as a list of rows or of cells");
    const std::size_t width = layout.columns.size();
    const std::size_t height = layout.rows.size();
    Places places(width * height);
    for (const Layout::Cell& cell : layout.cells) places[cell.row * width + cell.column] = true;

    const bool may_be_flat = items.size() == layout.cells.size() || items.size() == places.size();
    if (may_be_flat && (items.size() != height || std::all_of(items.begin(), items.end(), is_one_glyph))) {
        if (auto fitted = fit_marks(marks_of(document, items), places)) return *fitted;
        document.fail(board, "the list has a glyph where the board has a hole");
    }
    if (items.size() != height)
        document.fail(board, fmt::format("the board must list {} rows or {} cells, but lists {}", height,
                                         layout.cells.size(), items.size()));
    Marks marks;
    for (std::size_t row = 0; row < height; ++row) {
        const auto first = places.begin() + static_cast<std::ptrdiff_t>(row * width);
        const Places of_row(first, first + static_cast<std::ptrdiff_t>(width));
        for (Mark& mark : read_row(document, items[row], of_row, layout.rows[row])) marks.push_back(std::move(mark));
    }
    return marks;
}

}  // namespace precept::detail
