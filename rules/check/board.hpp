#pragma once

#include <precept/rules/check/annotate.hpp>
#include <precept/rules/check/conditions.hpp>
#include <precept/rules/plain/evaluator.hpp>

namespace precept::detail::checking {

constexpr int board_side(Context& c, int form, std::string_view what, int limit) {
    const Value side = fixed_number(c, form);
    if (side >= 1 && side <= limit) return side;
    if (side != no_value) c.fail(form, {"a board's ", what, " must be from 1 to ", limit, ", not ", side});
    return 1;
}

/// Declares a whole rectangle of cells. Returns the condition after `:where`, or -1.
constexpr int declare_board(Context& c, int section) {
    if (c.length(c.second(section)) < 2) return c.fail(section, {"expected (:board WIDTH HEIGHT)"}).type;
    const int height = c.next(c.second(section));
    Board board = {board_side(c, c.second(section), "width", max_files), board_side(c, height, "height", max_ranks)};
    int where = -1;
    for (int key = c.next(height); key >= 0; key = c.next(c.next(key))) {
        const std::string_view word = c.symbol(key).text();
        if (word != ":where" && word != ":origin" && word != ":draw") {
            c.not_among(key, "keyword", {":where", ":origin", ":draw"});
            break;
        }
        if (c.next(key) < 0 || (word == ":where" && where >= 0)) {
            c.fail(key, {c.next(key) < 0 ? "expected something after '" : "this board already has '", word, "'"});
            break;
        }
        if (word == ":where") where = c.next(key);
        if (word == ":origin") board.origin_top = is_second_option(c, c.next(key), "bottom", "top");
        if (word == ":draw") board.hexagons = is_second_option(c, c.next(key), "squares", "hexagons");
    }
    Type& cells = c.rules.types.data[Rules::cell_type];
    cells.size = board.width * board.height;
    cells.high = cells.size - 1;
    board.words = (cells.size + 63) / 64;
    c.rules.board = board;
    return where;
}

/// Keeps the cells of which `where` holds. No relation is declared yet, so it can read none.
constexpr void cut_holes(Context& c, int where) {
    begin_cell_frame(c, Place::holes);
    const int node = c.root([&] { return condition(c, where); });
    if (c.failed()) return;
    annotate(c.rules, node);
    Table<Value> members;
    plain::Evaluator evaluator(c.rules, nullptr, 0);
    evaluator.descend();  // so that one limit on work covers all the cells
    Value frame[max_variables];
    Type& cells = c.rules.types.data[Rules::cell_type];
    for (Value cell = 0; cell <= cells.high; ++cell) {
        frame[0] = cell;
        if (evaluator.holds(node, frame)) members.push(cell);
    }
    c.rules.nodes.size = node;
    if (members.empty()) c.fail(where, {"this leaves the board with no cells"});
    if (members.empty() || members.size == cells.size) return;
    Table<int>& integers = c.rules.integers;
    cells.size = members.size;
    cells.members = integers.size;
    integers.append(members.data, members.size);
    cells.low = members.data[0];  // a function starts as this value, so it must not be a hole
    cells.places = integers.size;
    for (Value cell = cells.low; cell <= cells.high; ++cell) integers.push(-1);
    for (const Value cell : members) integers.data[cells.places + cell - cells.low] = cell;
}

}  // namespace precept::detail::checking
