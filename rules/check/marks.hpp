#pragma once

#include <precept/rules/check/clauses.hpp>

/// What a game draws besides the glyphs of its cells.
namespace precept::detail::checking {

/// `(hand PLAYER COUNT PART...)`. The node's third child holds the parts.
constexpr Node hand_mark(Context& c, int form) {
    const int player = c.second(form);
    if (c.length(player) < 3) return c.fail(form, {"expected ", operation(Op::mark_hand).usage});
    const Node node = c.open(Op::mark_hand, form, 3);
    c.set(node.first, term(c, player, Rules::player_type));
    c.set(node.first + 1, term(c, c.next(player), Rules::number_type));
    c.set(node.first + 2, part_list(c, Op::parts, form, c.next(c.next(player))));
    return node;
}

constexpr Node note_mark(Context& c, int form) {
    const int cell = c.second(form);
    if (c.length(cell) < 2) return c.fail(form, {"expected ", operation(Op::mark_note).usage});
    const Node node = c.open(Op::mark_note, form, 2);
    c.set(node.first, term(c, cell, Rules::cell_type));
    c.set(node.first + 1, part_list(c, Op::parts, form, c.next(cell)));
    return node;
}

constexpr Node card_mark(Context& c, int form) {
    const int face = c.second(form);
    if (face < 0 || c.length(face) > 2) return c.fail(form, {"expected ", operation(Op::mark_card).usage});
    const Node node = c.open(Op::mark_card, form, c.length(face));
    c.set(node.first, part(c, face));
    if (node.count > 1) c.set(node.first + 1, term(c, c.next(face), Rules::player_type));
    return node;
}

constexpr Node mark(Context& c, int form) {
    for (const Operation& row : operations) {
        if (row.kind != Operation::Kind::mark || row.word != c.head(form).text()) continue;
        if (row.op == Op::mark_hand) return hand_mark(c, form);
        if (row.op == Op::mark_note) return note_mark(c, form);
        if (row.op == Op::mark_card) return card_mark(c, form);
        if (row.takes_more && c.length(c.second(form)) > row.arity + 1) return c.fail(form, {"expected ", row.usage});
        return by_signature(c, form, row);
    }
    if (c.head(form).size == 0) return c.expected(form, "a mark, such as (line ?a ?b)");
    c.not_among(c.first(form), "mark", {"line", "side", "store", "hand", "pile", "note", "card", "die", "nothing"});
    return {};
}

constexpr void define_drawing(Context& c, int section) {
    if (!c.takes(section, 4, "(:draw NAME (VARIABLES) CONDITION MARK)")) return;
    Symbol* const word = clause_name(c, section, Clause::Kind::draw);
    if (word == nullptr) return;
    const int variables = c.next(c.second(section));
    const int witnesses = c.root([&] {
        const Node node = push_variables(c, Op::exists, section, variables, 1);
        c.set(node.first + node.value, condition(c, c.next(variables)));
        return node;
    });
    const int drawn = c.root([&] { return mark(c, c.next(c.next(variables))); });
    word->clause = c.rules.clauses.push({Clause::Kind::draw, c.name_of(*word), witnesses, drawn, c.slots, section});
}

}  // namespace precept::detail::checking
