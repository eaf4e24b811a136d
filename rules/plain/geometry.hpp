#pragma once

#include <precept/rules/model/rules.hpp>

namespace precept::detail::plain {

constexpr bool is_cell(const Rules& rules, Value value) { return rules.place(Rules::cell_type, value) >= 0; }

/// The cell on a file and rank, both from 1, or no_value off the board and on a hole.
constexpr Value cell_at(const Rules& rules, long long file, long long rank) {
    if (file < 1 || file > rules.board.width || rank < 1 || rank > rules.board.height) return no_value;
    const auto cell = static_cast<Value>(file - 1 + rules.board.width * (rank - 1));
    return rules.types.data[Rules::cell_type].places < 0 || is_cell(rules, cell) ? cell : no_value;
}

/// The cell so many files and ranks away from `from`, or no_value.
constexpr Value leap_from(const Rules& rules, Value from, long long files, long long ranks) {
    return cell_at(rules, from % rules.board.width + 1 + files, from / rules.board.width + 1 + ranks);
}

constexpr Value step_from(const Rules& rules, Value from, Value direction) {
    return leap_from(rules, from, direction_files[direction], direction_ranks[direction]);
}

constexpr Value opposite(Value direction) { return (direction + direction_count / 2) % direction_count; }

/// The direction of the ray from one cell that reaches another, or no_value. A hole stops a ray.
constexpr Value direction_to(const Rules& rules, Value from, Value to) {
    const int width = rules.board.width;
    const Value direction = rules.board.direction_towards(to % width - from % width, to / width - from / width);
    if (direction == no_value || rules.types.data[Rules::cell_type].size == width * rules.board.height)
        return direction;
    while (from != to && from != no_value) from = step_from(rules, from, direction);
    return from == to ? direction : no_value;
}

/// The rank that a picture shows in `row`, counted from 0 at the top.
constexpr int rank_drawn_at(const Rules& rules, int row) {
    return rules.board.origin_top ? row + 1 : rules.board.height - row;
}

/// The cell that a picture shows in a row and column, both from 0 at the top left, or no_value on a hole.
constexpr Value cell_drawn_at(const Rules& rules, int row, int column) {
    return cell_at(rules, column + 1, rank_drawn_at(rules, row));
}

/// A cell's number in drawing order, from 1. Holes are not counted.
constexpr Value cell_index(const Rules& rules, Value cell) {
    const int width = rules.board.width;
    const int rank = cell / width;
    const int row = rules.board.origin_top ? rank : rules.board.height - 1 - rank;
    const int cells = rules.types.data[Rules::cell_type].size;
    if (cells == width * rules.board.height) return row * width + cell % width + 1;
    Value index = 0;
    for (int n = 0; n < cells; ++n) {
        const Value other = rules.member(Rules::cell_type, n);
        const bool same_row = other / width == rank;
        index += same_row ? other <= cell : (other < cell) == rules.board.origin_top;
    }
    return index;
}

/// The cell whose number in drawing order is `index`, or no_value.
constexpr Value cell_with_index(const Rules& rules, Value index) {
    for (int row = 0; row < rules.board.height && index > 0; ++row) {
        for (int column = 0; column < rules.board.width; ++column) {
            const Value cell = cell_drawn_at(rules, row, column);
            if (cell != no_value && --index == 0) return cell;
        }
    }
    return no_value;
}

/// Whether one of the board's static facts holds of these arguments, each a member of its type.
constexpr bool geometry_holds(const Rules& rules, Op op, const Value* of) {
    switch (GeometryOp(op)) {
        case GeometryOp::step:
            return step_from(rules, of[0], of[1]) == of[2];
        case GeometryOp::leap:
            return leap_from(rules, of[0], of[1], of[2]) == of[3];
        case GeometryOp::ray:
            return direction_to(rules, of[0], of[2]) == of[1];
        case GeometryOp::between: {
            const Value direction = direction_to(rules, of[0], of[1]);
            return direction != no_value && direction == direction_to(rules, of[1], of[2]);
        }
        case GeometryOp::beside:
        case GeometryOp::cornerwise: {
            const int files = of[0] % rules.board.width - of[1] % rules.board.width;
            const int ranks = of[0] / rules.board.width - of[1] / rules.board.width;
            return rules.board.touch(op, files, ranks);
        }
    }
    misplaced(op);
}

}  // namespace precept::detail::plain
