#include <precept/engine/mirror/values/canvas.hpp>

#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace precept::detail {
namespace {

int width_on_screen(std::string_view text) { return static_cast<int>(columns_of(printable(text))); }

class Canvas {
public:
    explicit Canvas(const Sketch& sketch) : sketch_(sketch), layout_(sketch.layout) {
        measure();
        for (const Marking& marking : sketch.markings) {
            if (marking.kind == Marking::Kind::line) draw_line(marking);
            if (marking.kind == Marking::Kind::side) draw_side(marking);
        }
        for (int index = 0; index < std::ssize(layout_.cells); ++index)
            put_at({layout_.cells[index].row, layout_.cells[index].column},
                   {sketch.glyphs[index], Ink::Role::cell, index});
        for (const Marking& marking : sketch.markings)
            if (marking.kind == Marking::Kind::store) draw_store(marking);
        draw_labels();
    }

    std::vector<std::string> lines(const std::function<std::string(const Ink&)>& paint) const {
        std::vector<std::string> all;
        for (const Row& row : rows_) {
            std::string& line = all.emplace_back();
            int column = 0;
            for (const auto& [start, ink] : row) {
                line.append(std::max(0, start - column), ' ') += paint(ink);
                column = start + width_on_screen(ink.text);
            }
        }
        return all;
    }

private:
    using Place = Marking::Place;
    using Row = std::map<int, Ink>;  // by the column at which each starts

    /// A player's side of the board is shown as their initial, just outside it. That needs no room between the cells.
    bool is_rim(const Marking& side) const {
        const auto is_there = [&](const Layout::Cell& cell) { return Place{cell.row, cell.column} == side.to; };
        return side.kind == Marking::Kind::side && side.owner >= 0 && std::ranges::none_of(layout_.cells, is_there);
    }

    void measure() {
        for (const std::string& glyph : sketch_.glyphs) width_ = std::max(width_, width_on_screen(glyph));
        for (const std::string& label : layout_.columns) width_ = std::max(width_, width_on_screen(label));
        for (const std::string& label : layout_.rows) margin_ = std::max(margin_, width_on_screen(label));
        bool is_tall = sketch_.is_roomy;
        bool has_store = false;
        last_row_ = static_cast<int>(layout_.rows.size()) - 1;
        for (const Marking& marking : sketch_.markings) {
            has_store = has_store || marking.kind == Marking::Kind::store;
            is_tall = is_tall || marking.kind == Marking::Kind::line;
            if (marking.kind != Marking::Kind::side) continue;
            is_tall = is_tall || !is_rim(marking);
            first_ = {std::min(first_.row, marking.to.row), std::min(first_.column, marking.to.column)};
            last_row_ = std::max(last_row_, marking.to.row);
        }
        across_ = width_ + (is_tall || has_store ? 3 : 1);
        if (layout_.hexagons || is_tall) across_ += across_ % 2;  // so that there is a column half way
        down_ = is_tall ? 2 : 1;
        gap_ = has_store ? 2 : 1;
        rows_.resize(y_of(last_row_) + 2);
    }

    int y_of(int row) const { return (row - first_.row) * down_; }
    int slant_of(int row) const { return layout_.hexagons ? (row - first_.row) * across_ / 2 : 0; }

    /// The column after a place's glyph. Glyphs are set against it, so that numbers line up.
    int end_of(Place place) const {
        return margin_ + slant_of(place.row) + (place.column - first_.column) * across_ + gap_ + width_;
    }

    int middle_of(Place place) const { return end_of(place) - 1 - (width_ - 1) / 2; }

    /// Takes the place of whatever starts under it.
    void put(int y, int x, Ink ink) {
        Row& row = rows_[y];
        row.erase(row.lower_bound(x), row.lower_bound(x + width_on_screen(ink.text)));
        row[x] = std::move(ink);
    }

    void put_at(Place place, const Ink& ink) { put(y_of(place.row), end_of(place) - width_on_screen(ink.text), ink); }

    void stroke(int y, int x, char sign, int owner) {
        const auto under = rows_[y].find(x);
        const char other = under == rows_[y].end() ? sign : under->second.text[0];
        const auto is_slanting = [](char stroke) { return stroke == '/' || stroke == '\\' || stroke == 'X'; };
        if (other != sign) sign = is_slanting(other) && is_slanting(sign) ? 'X' : '+';
        put(y, x, {std::string(1, sign), Ink::Role::marking, owner});
    }

    void draw_line(const Marking& line) {
        const int x = middle_of(line.from);
        const int y = y_of(line.from.row);
        const int right = middle_of(line.to) - x;
        const int down = y_of(line.to.row) - y;
        const char sign = down == 0 ? '-' : right == 0 ? '|' : (right > 0) == (down > 0) ? '\\' : '/';
        const int steps = std::abs(down == 0 ? right : down);
        for (int step = 1; step < steps; ++step)
            stroke(y + down * step / steps, x + right * step / steps, sign, line.owner);
    }

    void draw_side(const Marking& side) {
        if (is_rim(side)) {
            const std::string& name = sketch_.players[side.owner];
            return put_at(side.to, {name.substr(0, first_character(name).bytes), Ink::Role::marking, side.owner});
        }
        const int right = middle_of(side.to) - middle_of(side.from);
        const int down = y_of(side.to.row) - y_of(side.from.row);
        const int x = middle_of(side.from) + right / 2;
        const int y = y_of(side.from.row) + down / 2;
        if (right == 0) {
            for (int along = 1 - across_ / 2; along < across_ / 2; ++along) stroke(y, x + along, '-', side.owner);
            return;
        }
        const char slope = (right > 0) == (down > 0) ? '/' : '\\';
        stroke(y, x, down == 0 ? '|' : layout_.hexagons ? slope : '+', side.owner);
    }

    void draw_store(const Marking& store) {
        put(y_of(store.from.row), end_of(store.from) - width_ - 1, {"[", Ink::Role::marking, store.owner});
        put(y_of(store.from.row), end_of(store.from), {"]", Ink::Role::marking, store.owner});
    }

    void draw_labels() {
        for (int row = 0; row < std::ssize(layout_.rows); ++row) {
            const std::string& label = layout_.rows[row];
            put(y_of(row), margin_ + slant_of(row) - width_on_screen(label), {label, Ink::Role::label});
        }
        for (int column = 0; column < std::ssize(layout_.columns); ++column) {
            const std::string& label = layout_.columns[column];
            put(y_of(last_row_) + 1, end_of({last_row_ + 1, column}) - width_on_screen(label),
                {label, Ink::Role::label});
        }
    }

    const Sketch& sketch_;
    const Layout& layout_;
    int width_ = 1;   // of the widest glyph
    int margin_ = 0;  // for the rows' labels
    int gap_ = 0;     // between those and the first column
    int across_ = 0;  // from one cell to the next
    int down_ = 0;
    Place first_;  // the least row and column that anything is drawn at
    int last_row_ = 0;
    std::vector<Row> rows_;
};

}  // namespace

std::vector<std::string> draw_sketch(const Sketch& sketch, const std::function<std::string(const Ink&)>& paint) {
    return Canvas(sketch).lines(paint);
}

}  // namespace precept::detail
