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

/// What follows the keywords of a `:board` that say which cells it has, or -1.
struct BoardShape {
    int where = -1;
    int lines = -1;
};

/// The first `count` characters of a string, as the labels of files or of ranks.
constexpr Range board_labels(Context& c, int form, int count) {
    if (!c.is_string(form) || static_cast<int>(c.text(form).size()) < count) {
        c.fail(form, {"expected a text in quotes with ", count, " characters or more, one for each label"});
        return {};
    }
    const std::string_view labels = c.text(form).substr(0, count);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const bool fits =
            plain::is_digit(labels[0]) ? plain::is_digit(labels[i]) : labels[i] >= 'a' && labels[i] <= 'z';
        if (fits && labels.find(labels[i]) == i) continue;
        c.fail(form, {"labels must differ from each other, and be all small letters or all digits"});
        return {};
    }
    return c.keep(labels);
}

/// Leaves only `members` in a type, which are in ascending order. A cell's place in a layout is the cell itself.
constexpr void narrow_type(Rules& rules, int index, const Table<Value>& members) {
    Type& type = rules.types.data[index];
    if (members.size == type.size) return;
    Table<int>& integers = rules.integers;
    type.size = members.size;
    type.members = integers.size;
    integers.append(members.data, members.size);
    type.low = members.data[0];  // a function starts as this value, so it must be a member
    type.places = integers.size;
    for (Value value = type.low; value <= type.high; ++value) integers.push(-1);
    for (int n = 0; n < members.size; ++n)
        integers.data[type.places + members.data[n] - type.low] = type.sort == Sort::cell ? members.data[n] : n;
}

constexpr void read_board_options(Context& c, int first, Board& board, BoardShape& shape) {
    for (int key = first; key >= 0; key = c.next(c.next(key))) {
        const std::string_view word = c.symbol(key).text();
        const int value = c.next(key);
        const bool is_shape = word == ":where" || word == ":lines";
        if (!is_shape && word != ":origin" && word != ":draw" && word != ":cells" && word != ":files" &&
            word != ":ranks")
            return c.not_among(key, "keyword", {":where", ":lines", ":cells", ":origin", ":files", ":ranks", ":draw"});
        if (value < 0 || (is_shape && (shape.where >= 0 || shape.lines >= 0))) {
            const std::string_view earlier = shape.where >= 0 ? ":where" : ":lines";
            c.fail(key, {value < 0 ? "expected something after '" : "this board already has '",
                         value < 0 ? word : earlier, "'"});
            return;
        }
        if (is_shape) (word == ":where" ? shape.where : shape.lines) = value;
        if (word == ":origin") board.origin_top = is_second_option(c, value, "bottom", "top");
        if (word == ":draw") board.slanted = is_second_option(c, value, "squares", "hexagons");
        if (word == ":cells") board.hexagonal = is_second_option(c, value, "squares", "hexagons");
        if (word == ":files") board.files = board_labels(c, value, board.width);
        if (word == ":ranks") board.ranks = board_labels(c, value, board.height);
    }
}

/// Declares a whole rectangle of cells, and its directions.
constexpr BoardShape declare_board(Context& c, int section) {
    BoardShape shape;
    if (c.length(c.second(section)) < 2) {
        c.fail(section, {"expected (:board WIDTH HEIGHT)"});
        return shape;
    }
    const int height = c.next(c.second(section));
    Board board = {board_side(c, c.second(section), "width", max_files), board_side(c, height, "height", max_ranks)};
    read_board_options(c, c.next(height), board, shape);
    const auto are_digits = [&](Range labels) { return plain::is_digit(c.rules.letters.data[labels.first]); };
    if (board.files.count > 0 && are_digits(board.files) && (board.ranks.count == 0 || are_digits(board.ranks)))
        c.fail(section, {"files that are digits need ':ranks' that are letters, or a cell would read as a number"});
    board.slanted = board.slanted || board.hexagonal;

    Type& cells = c.rules.types.data[Rules::cell_type];
    cells.size = board.width * board.height;
    cells.high = cells.size - 1;
    board.words = (cells.size + 63) / 64;
    c.rules.board = board;
    Table<Value> directions;
    for (Value direction = 0; direction < direction_count; ++direction)
        if (board.has_direction(direction)) directions.push(direction);
    narrow_type(c.rules, Rules::direction_type, directions);
    return shape;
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
    for (Value cell = 0; cell <= c.rules.types.data[Rules::cell_type].high; ++cell) {
        frame[0] = cell;
        if (evaluator.holds(node, frame)) members.push(cell);
    }
    c.rules.nodes.size = node;
    if (members.empty())
        c.fail(where, {"this leaves the board with no cells"});
    else
        narrow_type(c.rules, Rules::cell_type, members);
}

/// Keeps the cells that `((CELL...)...)` names, and joins each to the next on its line.
constexpr void draw_graph(Context& c, int lines) {
    if (!c.is_list(lines) || c.first(lines) < 0) {
        c.expected(lines, "a list of lines, such as ((a1 b1 c1) (b1 b2))");
        return;
    }
    c.begin_frame(Place::constant);
    const int mistakes = c.mistakes;
    Table<int> edges;
    Table<bool> is_named(c.rules.types.data[Rules::cell_type].size);
    for (int line = c.first(lines); line >= 0; line = c.next(line)) {
        if (!c.is_list(line) || c.first(line) < 0) c.expected(line, "a line of cells, such as (a1 b1 c1)");
        Value previous = no_value;
        for (int item = c.first(line); item >= 0; item = c.next(item)) {
            const Node cell = term(c, item, Rules::cell_type);
            if (c.mistakes > mistakes) return;
            if (cell.op != Op::constant || cell.value == previous) {
                c.expected(item,
                           cell.op == Op::constant ? "another cell than the one before" : "a fixed cell of the board");
                return;
            }
            if (previous != no_value) {
                edges.push(previous);
                edges.push(cell.value);
            }
            is_named.data[previous = cell.value] = true;
        }
    }
    if (c.mistakes > mistakes) return;
    Table<Value> members;
    for (Value cell = 0; cell < is_named.size; ++cell)
        if (is_named.data[cell]) members.push(cell);
    narrow_type(c.rules, Rules::cell_type, members);
    c.rules.board.edges = {c.rules.integers.size, edges.size};
    c.rules.integers.append(edges.data, edges.size);
}

/// On a graph, `beside` is a timeless predicate that hides the built-in one, so no back end need know of graphs.
constexpr void declare_edges(Context& c, int lines) {
    Symbol& word = c.symbols.all.data[c.symbols.intern(operation(Op::beside).word)];
    if (word.predicate >= 0) return;
    const Range arguments = {c.rules.arguments.size, 2};
    for (int i = 0; i < arguments.count; ++i) c.rules.arguments.push({Rules::cell_type});
    word.predicate = c.rules.board.joined =
        c.rules.relations.push({.name = c.name_of(word), .timeless = true, .arguments = arguments, .form = lines});
}

}  // namespace precept::detail::checking
