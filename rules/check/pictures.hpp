#pragma once

#include <precept/rules/check/diagram.hpp>
#include <precept/rules/check/notation.hpp>

/// How positions are written: the legend, and the fields of a one-line position.
namespace precept::detail::checking {

/// Whether `node` is an `op` whose arguments are constants and, if `of_cell`, the cell in slot 0.
constexpr bool is_stored(Context& c, const Node& node, Op op, bool of_cell) {
    bool has_cell = false;
    for (int i = 0; i < node.count; ++i) {
        const Op argument = c.child(node, i).op;
        if (argument != Op::variable && argument != Op::constant) return false;
        has_cell = has_cell || argument == Op::variable;
    }
    return node.op == op && has_cell == of_cell;
}

constexpr Node glyph_fact(Context& c, int form) {
    const int mistakes = c.mistakes;
    const Node node = condition(c, form);
    if (c.mistakes > mistakes || is_stored(c, node, Op::fact, true)) return node;
    if (node.op != Op::equal || !is_stored(c, c.child(node, 0), Op::function, true) ||
        c.child(node, 1).op != Op::constant)
        return c.fail(form,
                      {"expected a fact about the cell, such as (mark x ?c), or a value, such as (= (tile ?c) 0); "
                       "a legend cannot use derived predicates or other conditions"});
    if (c.child(node, 0).type >= 0 && !names_absent_player(c, node) &&
        c.rules.place(c.child(node, 0).type, c.child(node, 1).value) < 0)
        return c.fail(c.child(node, 1).form, {"this value is outside the function's type"});
    return node;
}

/// `("GLYPH" FACT...)` or `((FUNCTION ?c))`.
constexpr void define_glyph(Context& c, int form) {
    begin_cell_frame(c, Place::derived);
    const int first = c.first(form);
    const int mistakes = c.mistakes;
    if (first >= 0 && c.is_list(first) && c.next(first) < 0) {
        const int function = c.root([&] { return term(c, first, -1); });
        if (c.mistakes == mistakes && !is_stored(c, c.rules.nodes.data[function], Op::function, true))
            c.expected(first, "a function of the cell, such as (tile ?c)");
        c.rules.legend.push({.term = function});
        return;
    }
    if (first < 0 || !c.is_string(first)) {
        c.expected(form, "(\"GLYPH\" FACT...)");
        return;
    }
    const std::string_view text = c.text(first);
    if (text.empty() || text == " " || character_size(text) != text.size())
        c.fail(first, {"a glyph is one character, and not a blank"});
    for (int i = 0; i < c.rules.legend.size && !c.failed(); ++i)
        if (c.rules.text(c.rules.legend.data[i].text) == text) c.fail(first, {"the legend already has '", text, "'"});
    int item = c.next(first);
    Range picture;
    if (c.is_word(item, ":picture")) {
        const int drawing = c.next(item);
        if (drawing < 0 || !c.is_string(drawing) || c.text(drawing).size() > max_picture_bytes) {
            c.fail(item, {"expected a text in quotes, of at most ", max_picture_bytes, " bytes, after ':picture'"});
            return;
        }
        picture = c.keep(c.text(drawing));
        item = c.next(drawing);
    }
    if (c.length(item) > max_glyph_facts) c.fail(form, {"too many facts for a glyph: the limit is ", max_glyph_facts});
    const Node facts = c.open(Op::conjunction, form, c.length(item));
    for (int i = 0; i < facts.count; ++i, item = c.next(item)) c.set(facts.first + i, glyph_fact(c, item));
    for (int i = 0; i < facts.count; ++i) {
        const Node& fact = c.child(facts, i);
        if (names_absent_player(c, fact) || (fact.op == Op::equal && names_absent_player(c, c.child(fact, 0)))) return;
    }
    c.rules.legend.push({.text = c.keep(text), .facts = {facts.first, facts.count}, .picture = picture});
}

constexpr void define_legend(Context& c, int section) {
    if (c.rules.board.width == 0) {
        c.fail(section, {"a :legend needs a (:board WIDTH HEIGHT)"});
        return;
    }
    for (int item = c.second(section); item >= 0; item = c.next(item)) {
        if (c.rules.legend.size == max_glyphs) {
            c.fail(item, {"too many glyphs: the limit is ", max_glyphs});
            return;
        }
        define_glyph(c, item);
    }
}

/// A word of a one-line position, whose fields are set apart by blanks.
constexpr Node fen_text(Context& c, int form) {
    if (!c.is_string(form)) return c.expected(form, "a text in quotes");
    if (c.text(form).empty() || c.text(form).find(' ') != std::string_view::npos)
        return c.fail(form, {"this text cannot be empty or hold a blank"});
    return text_part(c, form, c.text(form));
}

constexpr Node fen_fact(Context& c, int form, bool of_cell) {
    const int mistakes = c.mistakes;
    const Node node = condition(c, form);
    if (c.mistakes > mistakes) return node;
    if (names_absent_player(c, node))
        return c.fail(form, {"a field cannot be about a player whom ':count' leaves out"});
    if (is_stored(c, node, Op::fact, of_cell) && !c.rules.relations.data[node.value].timeless) return node;
    return c.expected(form, of_cell ? "a changing fact about the cell" : "a changing fact with constant arguments");
}

constexpr Node fen_turn(Context& c, int form) {
    if (!c.takes(form, c.rules.players + c.absent_players.size, "a text for each player")) return {};
    const Node node = c.open(Op::fen_turn, form, c.rules.players);
    int at = node.first;
    for (int item = c.second(form); at < node.first + node.count; item = c.next(item)) c.set(at++, fen_text(c, item));
    return node;
}

constexpr Node fen_flags(Context& c, int form) {
    const Node node = c.open(Op::fen_flags, form, 2 * c.length(c.second(form)));
    int at = node.first;
    for (int item = c.second(form); item >= 0; item = c.next(item)) {
        if (c.length(c.first(item)) != 2) return c.expected(item, "(\"LETTER\" FACT)");
        c.set(at++, fen_text(c, c.first(item)));
        c.set(at++, fen_fact(c, c.second(item), false));
    }
    return node;
}

constexpr Node fen_cell(Context& c, int form) {
    const int fact = c.second(form);
    const int items = c.length(fact);
    if (items != 1 && (items != 3 || !c.is_word(c.next(fact), ":if")))
        return c.fail(form, {"expected (cell FACT) or (cell FACT :if CONDITION)"});
    begin_cell_frame(c, Place::play);
    const Node node = c.open(Op::fen_cell, form, 2);
    c.set(node.first, fen_fact(c, fact, true));
    c.set(node.first + 1, items == 1 ? c.open(Op::conjunction, form, 0) : condition(c, c.next(c.next(fact))));
    return node;
}

constexpr Node fen_field(Context& c, int form) {
    c.begin_frame(Place::play);
    const std::string_view word = c.head(form).text();
    const auto bare = [&](Op op) { return c.takes(form, 0, "it stands alone") ? c.open(op, form, 0) : Node{}; };
    if (word == "board")
        return c.rules.legend.empty() ? c.fail(form, {"this field needs a :board and a :legend"}) : bare(Op::fen_board);
    if (word == "turn") return fen_turn(c, form);
    if (word == "flags") return fen_flags(c, form);
    if (word == "cell") return fen_cell(c, form);
    if (word == "quiet-plies") return bare(Op::fen_quiet_plies);
    if (word == "move-number") return bare(Op::fen_move_number);
    if (word.empty()) return c.expected(form, "a field, such as (board)");
    c.not_among(c.first(form), "field", {"board", "turn", "flags", "cell", "quiet-plies", "move-number"});
    return {};
}

constexpr void define_fen(Context& c, int section) {
    int item = c.second(section);
    const Node fields = c.open(Op::parts, section, c.length(item));
    for (int i = 0; i < fields.count; ++i, item = c.next(item)) c.set(fields.first + i, fen_field(c, item));
    c.rules.fen = {fields.first, fields.count};
}

}  // namespace precept::detail::checking
