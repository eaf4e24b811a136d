#pragma once

#include <precept/rules/plain/geometry.hpp>

namespace precept::detail::plain {

/// The bits of the values from `base` to `high`, or all 64 if there are more.
constexpr Word values_between(long long base, Value high) {
    return high - base >= 63 ? ~Word{0} : (Word{2} << (high - base)) - 1;
}

/// A run of 64 values, of which a word is a set: bit `i` stands for `base + i`.
struct Window {
    static constexpr Word everything = ~Word{0};

    const Rules& rules;
    Value base;  // for cells a multiple of 64, so that a word of a plane lines up

    constexpr Word bit(Value value) const {
        const long long place = static_cast<long long>(value) - base;
        return value != no_value && place >= 0 && place < 64 ? Word{1} << place : 0;
    }

    /// The values that the argument `sought` of a fact of the board might have. `known` has its `count` arguments, with
    /// no_value for those that are open.
    constexpr Word completing(Op op, const Value* known, int count, int sought) const {
        const int last = count - 1;
        if (sought == 0 || sought == last) return by_other_end(op, known, known[last - sought], sought == 0);
        if (sought < 0 || known[0] == no_value || known[last] == no_value) return everything;

        const int width = rules.board.width;
        if (op == Op::leap)
            return bit(sought == 1 ? known[3] % width - known[0] % width : known[3] / width - known[0] / width);
        const Value direction = direction_to(rules, known[0], known[2]);
        if (op != Op::between || direction == no_value) return bit(direction);
        Word cells = 0;
        const int stride = direction_files[direction] + width * direction_ranks[direction];
        for (Value cell = known[0] + stride; cell != known[2]; cell += stride) cells |= bit(cell);
        return cells;
    }

private:
    /// The cells at one end of a static fact, given `start` at the other.
    constexpr Word by_other_end(Op op, const Value* known, Value start, bool backwards) const {
        if (start == no_value) return everything;
        if (op == Op::leap) {
            if (known[1] == no_value || known[2] == no_value) return everything;
            return bit(leap_from(rules, start, backwards ? -known[1] : known[1], backwards ? -known[2] : known[2]));
        }
        const bool is_touch = op == Op::beside || op == Op::cornerwise;
        Value first = op == Op::cornerwise ? 1 : 0;
        Value stride = is_touch && !rules.board.hexagonal ? 2 : 1;
        if (!is_touch && known[1] != no_value) {
            first = op == Op::between ? direction_to(rules, start, known[1])
                    : backwards       ? opposite(known[1])
                                      : known[1];
            if (first == no_value) return 0;
            stride = direction_count;
        }
        const bool is_long = op == Op::ray || op == Op::between;
        Word cells = 0;
        for (Value direction = first; direction < direction_count; direction += stride)
            cells |= is_long ? along_ray(start, direction) : bit(step_from(rules, start, direction));
        return cells;
    }

    /// The cells in a direction as far as the edge, whatever holes lie between.
    constexpr Word along_ray(Value start, Value direction) const {
        const Board& board = rules.board;
        const int files = direction_files[direction];
        const int ranks = direction_ranks[direction];
        const int file = start % board.width;
        const int rank = start / board.width;
        const int across = files == 0 ? board.height : files > 0 ? board.width - 1 - file : file;
        const int up = ranks == 0 ? board.width : ranks > 0 ? board.height - 1 - rank : rank;
        const int stride = files + board.width * ranks;
        Word cells = 0;
        for (int left = across < up ? across : up, place = start + stride - base; left > 0; --left, place += stride)
            if (place >= 0 && place < 64) cells |= Word{1} << place;
        return cells;
    }
};

}  // namespace precept::detail::plain
