#pragma once

#include <precept/rules/check/legend.hpp>
#include <precept/rules/check/notation.hpp>

/// The fields of a one-line position.
namespace precept::detail::checking {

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

constexpr Node fen_cells(Context& c, int form) {
    if (!c.takes(form, 1, operation(Op::fen_cells).usage)) return {};
    begin_cell_frame(c, Place::play);
    const Node node = c.open(Op::fen_cells, form, 1);
    c.set(node.first, fen_fact(c, c.second(form), true));
    return node;
}

constexpr bool is_changing_number(Context& c, const Node& node) {
    return is_stored(c, node, Op::function, false) && !names_absent_player(c, node) &&
           !c.rules.relations.data[node.value].timeless;
}

constexpr Node fen_number(Context& c, int form) {
    if (!c.takes(form, 1, operation(Op::fen_number).usage)) return {};
    const int mistakes = c.mistakes;
    const Node node = c.open(Op::fen_number, form, 1);
    c.set(node.first, term(c, c.second(form), Rules::number_type));
    if (c.mistakes == mistakes && !is_changing_number(c, c.child(node, 0)))
        return c.expected(c.second(form), "a changing function with constant arguments");
    return node;
}

/// `(hand ("TEXT" FUNCTION)...)`, or the same for `pocket`.
constexpr Node fen_hand(Context& c, int form, Op op) {
    const Node node = c.open(op, form, 2 * c.length(c.second(form)));
    int at = node.first;
    for (int item = c.second(form); item >= 0; item = c.next(item)) {
        if (c.length(c.first(item)) != 2) return c.expected(item, "(\"LETTER\" FUNCTION)");
        const int mistakes = c.mistakes;
        const Node letter = fen_text(c, c.first(item));
        const Node count = term(c, c.second(item), Rules::number_type);
        if (c.mistakes > mistakes) return {};
        if (c.text(c.first(item)).find_first_of("0123456789[]/-") != std::string_view::npos)
            return c.fail(c.first(item), {"this text cannot hold a digit, a bracket, '/' or '-'"});
        if (!is_changing_number(c, count) || (count.type >= 0 && c.rules.place(count.type, 0) < 0))
            return c.expected(c.second(item), "a changing function with constant arguments, which may be 0");
        c.set(at++, letter);
        c.set(at++, count);
    }
    return node;
}

/// `(pdn ("LETTER" "MAN" "KING")...)`.
constexpr Node fen_pdn(Context& c, int form) {
    constexpr int texts_a_player = 3;
    if (!c.takes(form, c.rules.players, "a letter and two glyphs for each player")) return {};
    const Node node = c.open(Op::fen_pdn, form, texts_a_player * c.rules.players);
    int at = node.first;
    for (int item = c.second(form); item >= 0; item = c.next(item)) {
        if (c.length(c.first(item)) != texts_a_player) return c.expected(item, "(\"LETTER\" \"MAN\" \"KING\")");
        c.set(at++, fen_text(c, c.first(item)));
        for (int glyph = c.second(item); glyph >= 0; glyph = c.next(glyph)) {
            c.set(at++, fen_text(c, glyph));
            if (!c.failed() && plain::glyph_named(c.rules, c.text(glyph)) < 0)
                return c.fail(glyph, {"the legend has no glyph '", c.text(glyph), "'"});
        }
    }
    return node;
}

/// The node's value is 1 if it counts plies.
constexpr Node fen_move_number(Context& c, int form) {
    const int items = c.length(c.second(form));
    if (items > 1 || (items == 1 && !c.is_word(c.second(form), ":plies")))
        return c.fail(form, {"expected (move-number) or (move-number :plies)"});
    return c.open(Op::fen_move_number, form, 0, items);
}

constexpr Node fen_field(Context& c, int form) {
    c.begin_frame(Place::play);
    if (c.is_string(form)) {
        const Node node = c.open(Op::fen_text, form, 1);
        c.set(node.first, fen_text(c, form));
        return node;
    }
    const std::string_view word = c.head(form).text();
    const auto bare = [&](Op op) { return c.takes(form, 0, "it stands alone") ? c.open(op, form, 0) : Node{}; };
    if (word == "board")
        return c.rules.legend.empty() ? c.fail(form, {"this field needs a :board and a :legend"}) : bare(Op::fen_board);
    if (word == "turn") return fen_turn(c, form);
    if (word == "flags") return fen_flags(c, form);
    if (word == "cell") return fen_cell(c, form);
    if (word == "cells") return fen_cells(c, form);
    if (word == "number") return fen_number(c, form);
    if (word == "quiet-plies") return bare(Op::fen_quiet_plies);
    if (word == "move-number") return fen_move_number(c, form);
    if (word == "hand") return fen_hand(c, form, Op::fen_hand);
    if (word == "pocket") return fen_hand(c, form, Op::fen_pocket);
    if (word == "pdn") return fen_pdn(c, form);
    if (word.empty()) return c.expected(form, "a field, such as (board)");
    c.not_among(
        c.first(form), "field",
        {"board", "turn", "flags", "cell", "cells", "number", "hand", "pocket", "pdn", "quiet-plies", "move-number"});
    return {};
}

constexpr void define_fen(Context& c, int section) {
    int item = c.second(section);
    const Node fields = c.open(Op::parts, section, c.length(item));
    for (int i = 0; i < fields.count; ++i, item = c.next(item)) {
        const Node field = fen_field(c, item);
        if (field.op == Op::fen_pocket && !c.failed() && (i == 0 || c.child(fields, i - 1).op != Op::fen_board))
            c.fail(item, {"a pocket is written as part of the board, so it must follow (board)"});
        if (field.op == Op::fen_pdn && fields.count > 1)
            c.fail(item, {"this is a whole position, so it must be the only field"});
        c.set(fields.first + i, field);
    }
    c.rules.fen = {fields.first, fields.count};
}

}  // namespace precept::detail::checking
