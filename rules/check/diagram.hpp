#pragma once

#include <precept/rules/check/terms.hpp>
#include <precept/rules/drawing/picture.hpp>

/// Lowers `(diagram ROW...)` to the effects that the legend gives its glyphs.
namespace precept::detail::checking {

enum class Split : std::uint8_t { glyphs, words, characters };

/// A row's characters other than blanks, its runs of those, or all its characters.
constexpr Table<std::string_view> split_row(std::string_view row, Split split) {
    Table<std::string_view> pieces;
    while (!row.empty()) {
        const bool blank = row[0] == ' ';
        const std::string_view piece =
            row.substr(0, split == Split::words && !blank ? row.find(' ') : plain::character_size(row));
        if (!blank || split == Split::characters) pieces.push(piece);
        row.remove_prefix(piece.size());
    }
    return pieces;
}

/// One glyph of a diagram.
struct Drawn {
    int form = -1;
    Value cell = 0;
    std::string_view glyph;
    Value level = 0;
};

/// Pairs a row's glyphs with the cells of `rank`. Holes are left out, or each is filled with any one character.
constexpr void read_row(Context& c, int form, int rank, Table<Drawn>& drawn) {
    const int width = c.rules.board.width;
    Table<Value> cells;
    for (int file = 1; file <= width; ++file)
        if (const Value cell = plain::cell_at(c.rules, file, rank); cell != no_value) cells.push(cell);
    for (const Split split : {Split::glyphs, Split::words, Split::characters}) {
        const Table<std::string_view> pieces = split_row(c.text(form), split);
        if (pieces.size != cells.size && pieces.size != width) continue;
        for (int i = 0; i < cells.size; ++i)
            drawn.push({form, cells.data[i], pieces.data[pieces.size == width ? cells.data[i] % width : i]});
        return;
    }
    c.fail(form, {"this row has ", split_row(c.text(form), Split::glyphs).size, " glyphs, but rank ", rank, " has ",
                  cells.size, " cells"});
}

/// Adds to `effects` one that sets `pattern`, a fact or function from the legend, for a cell.
constexpr void draw(Context& c, const Drawn& at, const Node pattern, Value value, Table<Node>& effects) {
    bool& timeless = c.rules.relations.data[pattern.value].timeless;
    if (c.place == Place::init && timeless) return;
    timeless = c.place == Place::timeless;
    const bool is_fact = pattern.op == Op::fact;
    const Node node =
        c.open(is_fact ? Op::add_fact : Op::assign, at.form, pattern.count + (is_fact ? 0 : 1), pattern.value);
    for (int i = 0; i < pattern.count; ++i) {
        const Node argument = c.child(pattern, i);
        const Node known = constant(at.form, argument.value == 0 ? at.cell : at.level, argument.type);
        c.set(node.first + i, argument.op == Op::variable ? known : argument);
    }
    if (!is_fact) c.set(node.first + pattern.count, constant(at.form, value, pattern.type));
    effects.push(node);
}

constexpr void draw_glyph(Context& c, const Drawn& at, Table<Node>& effects) {
    for (const Glyph& glyph : c.rules.legend) {
        if (glyph.term >= 0 || c.rules.letters.data[glyph.text.first] != at.glyph[0]) continue;
        if (c.rules.text(glyph.text) != at.glyph) continue;
        for (int i = 0; i < glyph.facts.count; ++i) {
            const Node fact = c.rules.nodes.data[glyph.facts.first + i];
            if (fact.op == Op::fact) draw(c, at, fact, 0, effects);
            if (fact.op == Op::equal) draw(c, at, c.child(fact, 0), c.child(fact, 1).value, effects);
        }
        return;
    }
    for (const Glyph& glyph : c.rules.legend) {
        if (glyph.term < 0) continue;
        const Node function = c.rules.nodes.data[glyph.term];
        if (!c.afford(at.form, 1 + 16 * c.rules.objects.size)) return;  // it may spell out every name
        const Value value = plain::member_named(c.rules, function.type, at.glyph);
        if (value != no_value) return draw(c, at, function, value, effects);
    }
    c.fail(at.form, {"the legend has no glyph '", at.glyph, "'"});
}

/// A cell's glyph, or those of its stack from the bottom up.
constexpr void draw_cell(Context& c, Drawn at, Table<Node>& effects) {
    if (c.rules.levels < 0) return draw_glyph(c, at, effects);
    std::string_view stack = at.glyph;
    const Type& levels = c.rules.types.data[c.rules.levels];
    for (at.level = levels.low; at.level <= levels.high; ++at.level) {
        at.glyph = plain::take_level(stack);
        if (!c.failed()) draw_glyph(c, at, effects);
    }
    if (!stack.empty()) c.fail(at.form, {"a stack has at most ", levels.size, " glyphs"});
}

constexpr Node diagram(Context& c, int form) {
    const Board& board = c.rules.board;
    if (c.place > Place::init) return c.fail(form, {"a diagram may be used only in :init or :timeless"});
    if (c.rules.legend.empty()) return c.failed() ? Node{} : c.fail(form, {"a diagram needs a :board and a :legend"});
    const int rows = c.length(c.second(form));
    if (rows != board.height)
        return c.fail(form, {"this diagram has ", rows, " rows, but the board has ", board.height});
    Table<Drawn> drawn;
    int row = 0;
    for (int item = c.second(form); item >= 0; item = c.next(item), ++row) {
        if (!c.is_string(item)) return c.expected(item, "a row in quotes");
        read_row(c, item, plain::rank_drawn_at(c.rules, row), drawn);
    }
    if (c.failed()) return {};  // the legend may be among what is wrong

    // The effects must come before their arguments, which move up to make room once the effects are counted.
    Table<Node> effects;
    const int nodes = c.rules.nodes.size;
    for (const Drawn& at : drawn) {
        if (c.rules.nodes.size > max_diagram_nodes)
            return c.fail(form, {"the diagrams are too large: the limit is ", max_diagram_nodes, " terms"});
        draw_cell(c, at, effects);
    }
    const int arguments = c.rules.nodes.size - nodes;
    c.open(Op::effects, form, effects.size);
    for (int i = arguments - 1; i >= 0; --i) c.set(nodes + effects.size + i, c.rules.nodes.data[nodes + i]);
    for (int i = 0; i < effects.size; ++i) {
        effects.data[i].first += effects.size;
        c.set(nodes + i, effects.data[i]);
    }
    return lowered(c, {.op = Op::diagram, .first = nodes, .count = effects.size, .form = form});
}

}  // namespace precept::detail::checking
