#pragma once

#include <precept/rules/check/conditions.hpp>
#include <precept/rules/check/diagram.hpp>

/// The legend, which says how cells are drawn.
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

/// Whether a fact of a stack's legend, or the function in it, has both the cell and the level among its arguments.
constexpr bool names_cell_and_level(Context& c, const Node& fact) {
    const Node& stored = fact.op == Op::equal ? c.child(fact, 0) : fact;
    int slots = 0;
    for (int i = 0; i < stored.count; ++i)
        if (c.child(stored, i).op == Op::variable) slots |= 1 << c.child(stored, i).value;
    return slots == 0b11;
}

constexpr Node glyph_fact(Context& c, int form) {
    const int mistakes = c.mistakes;
    const Node node = condition(c, form);
    if (c.mistakes > mistakes) return node;
    if (c.rules.levels >= 0 && !names_cell_and_level(c, node))
        return c.fail(form, {"in a stack, each fact must be about both the cell and the level"});
    if (is_stored(c, node, Op::fact, true)) return node;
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

/// `("GLYPH" FACT...)` or `((FUNCTION ?c))`. `level` is a stack's variable, or -1.
constexpr void define_glyph(Context& c, int form, int level) {
    begin_cell_frame(c, Place::legend);
    if (level >= 0) push_variable(c, level, c.rules.levels);
    const int first = c.first(form);
    const int mistakes = c.mistakes;
    if (first >= 0 && c.is_list(first) && c.next(first) < 0 && level < 0) {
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
    if (text.empty() || text.find(' ') != text.npos || plain::shown_width(text) > 2)
        c.fail(first, {"a glyph is one or two characters, and has no blank"});
    else if (level >= 0 && plain::shown_width(text) > 1)
        c.fail(first, {"in a stack, a glyph is one character"});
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

/// Takes in `(:stack ?level - TYPE)`, and returns its variable, or -1 after a mistake.
constexpr int declare_stack(Context& c, int form) {
    c.begin_frame(Place::legend);
    const Table<Typed> list = typed_list(c, c.second(form));
    const Node variables = push_variables(c, Op::parts, form, list, types_of(c, list), 0);
    if (c.failed()) return -1;
    const Type& type = c.rules.types.data[variables.count == 1 ? c.child(variables, 0).type : Rules::object_type];
    if (type.sort != Sort::number || type.size < 1 || type.size > max_levels)
        return c.fail(form, {"expected (:stack ?level - (range LOW HIGH)), with at most ", max_levels, " levels"}).type;
    c.rules.levels = c.child(variables, 0).type;
    return list.data[0].item;
}

constexpr void define_legend(Context& c, int section) {
    if (c.rules.board.width == 0) {
        c.fail(section, {"a :legend needs a (:board WIDTH HEIGHT)"});
        return;
    }
    for (int item = c.second(section); item >= 0; item = c.next(item)) {
        if (c.is_word(c.first(item), ":stack")) {
            if (c.rules.legend.empty() && c.level < 0)
                c.level = declare_stack(c, item);
            else
                c.fail(item, {"':stack' must be the legend's first line"});
            if (c.failed()) return;
            continue;
        }
        if (c.rules.legend.size == max_glyphs) {
            c.fail(item, {"too many glyphs: the limit is ", max_glyphs});
            return;
        }
        define_glyph(c, item, c.level);
    }
}

}  // namespace precept::detail::checking
