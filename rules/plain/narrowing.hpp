#pragma once

#include <precept/rules/plain/geometry.hpp>
#include <precept/rules/plain/names.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// The values of the variables in scope, by slot.
using Frame = Value[max_variables];

/// A set of slots, a bit each.
using Slots = std::uint64_t;

/// The variable whose values are sought, among others that have none yet.
struct Unknown {
    Value* frame;
    Slots open;  // the slots without a value, this variable's among them
    int slot;
};

/// Finds which values of a variable are worth trying, 64 at a time: bit `i` stands for `base + i`.
///
/// This only saves time. It may keep a value that fails, because each is tested afterwards, but never drops one that
/// succeeds.
template <class Evaluator>
struct Narrowing {
    Evaluator& evaluator;
    Value base;            // for cells a multiple of 64, so that a word of a plane lines up
    bool lenient = false;  // skip any conjunct that would leave nothing, which finds near misses
    int depth = 0;

    /// Those of `values` for which a condition might come out as `wanted`.
    constexpr Word keep(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        if ((node.free & unknown.open) == 0) return evaluator.holds(node, unknown.frame) == wanted ? values : 0;
        if ((node.free >> unknown.slot & 1) == 0) return values;
        const Node* children = evaluator.nodes + node.first;
        switch (ConditionOp(node.op)) {
            case ConditionOp::fact:
                return by_fact(values, node, wanted, unknown);
            case ConditionOp::derived:
                return by_definition(values, node, wanted, unknown);
            case ConditionOp::negation:
                return keep(values, *children, !wanted, unknown);
            case ConditionOp::conjunction:
            case ConditionOp::disjunction:
                return (node.op == Op::conjunction) == wanted ? by_all(values, node, wanted, unknown)
                                                              : by_any(values, node, wanted, unknown);
            case ConditionOp::exists:
            case ConditionOp::forall: {
                if ((node.op == Op::exists) != wanted) return values;
                const Slots open = unknown.open | slots_of(evaluator.rules, {node.first, node.value});
                return keep(values, children[node.value], wanted, {unknown.frame, open, unknown.slot});
            }
            case ConditionOp::equal:
                return wanted ? values & by_equality(children, unknown) : values;
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                return wanted ? values & by_geometry(node, unknown) : values;
            case ConditionOp::less:
            case ConditionOp::less_equal:
            case ConditionOp::can:
            case ConditionOp::stuck:
                return values;
        }
        misplaced(node.op);
    }

private:
    static constexpr Word everything = ~Word{0};

    /// Narrowing gives up on definitions nested deeper than this, and on facts with more planes.
    static constexpr int max_definitions = 6;
    static constexpr int max_planes = 64;

    constexpr Word bit(Value value) const {
        const long long place = static_cast<long long>(value) - base;
        return value != no_value && place >= 0 && place < 64 ? Word{1} << place : 0;
    }

    constexpr Word by_all(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        for (int i = 0; i < node.count && values != 0; ++i) {
            const Node& part = evaluator.nodes[node.first + i];
            if (lenient && (part.free >> unknown.slot & 1) == 0) continue;
            const Word kept = keep(values, part, wanted, unknown);
            if (kept != 0 || !lenient) values = kept;
        }
        return values;
    }

    constexpr Word by_any(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        Word kept = 0;
        for (int i = 0; i < node.count && kept != values; ++i) {
            kept |= keep(values, evaluator.nodes[node.first + i], wanted, unknown);
        }
        return kept;
    }

    constexpr Word by_equality(const Node* sides, const Unknown& unknown) {
        for (int i = 0; i < 2; ++i) {
            if (sides[i].op == Op::variable && sides[i].value == unknown.slot &&
                (sides[1 - i].free & unknown.open) == 0)
                return bit(evaluator.value(sides[1 - i], unknown.frame));
        }
        return everything;
    }

    constexpr Word by_fact(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        const Rules& rules = evaluator.rules;
        const Relation& relation = rules.relations.data[node.value];
        const Node* term = evaluator.nodes + node.first;
        const Argument* arguments = rules.arguments.data + relation.arguments.first;
        std::int64_t address = relation.address;
        int sought = -1;
        int varied = -1;  // one other argument may be open too
        for (int i = 0; i < node.count; ++i, ++term) {
            if ((term->free & unknown.open) == 0) {
                const int place = rules.place(arguments[i].type, evaluator.value(*term, unknown.frame));
                if (place < 0) return wanted ? 0 : values;
                address += place * arguments[i].stride;
            } else if (sought < 0 && term->op == Op::variable && term->value == unknown.slot) {
                sought = i;
            } else if (varied < 0 && wanted) {
                varied = i;
            } else {
                return values;
            }
        }
        if (sought < 0 || (varied >= 0 && sought != relation.plane_argument)) return values;
        if (varied >= 0) return values & any_plane(relation, address + base, arguments[varied]);
        const Word holding = sought == relation.plane_argument ? evaluator.word_at(relation, address + base)
                                                               : gather(values, relation, address, arguments[sought]);
        return values & (wanted ? holding : ~holding);
    }

    /// The cells that are in some plane along one argument.
    constexpr Word any_plane(const Relation& relation, std::int64_t address, const Argument& along) const {
        const Type& type = evaluator.rules.types.data[along.type];
        if (type.size > max_planes || type.sort == Sort::cell) return everything;
        Word any = 0;
        for (int place = 0; place < type.size; ++place)
            any |= evaluator.word_at(relation, address + place * along.stride);
        return any;
    }

    /// Those of `values` that make a fact hold as one of its arguments.
    constexpr Word gather(Word values, const Relation& relation, std::int64_t address, const Argument& along) const {
        Word holding = 0;
        for (; values != 0; values &= values - 1) {
            const int place = evaluator.rules.place(along.type, base + __builtin_ctzll(values));
            const std::int64_t at = address + place * along.stride;
            if (place >= 0 && (evaluator.word_at(relation, at) >> at % 64 & 1) != 0) holding |= values & -values;
        }
        return holding;
    }

    constexpr Word by_definition(Word values, const Node& node, bool wanted, const Unknown& unknown) {
        const Relation& relation = evaluator.rules.relations.data[node.value];
        if (relation.cycle >= 0 || depth == max_definitions) return values;
        Frame frame;
        Unknown inner = {frame, 0, -1};
        for (int i = 0; i < node.count; ++i) {
            const Node& term = evaluator.nodes[node.first + i];
            const int type = evaluator.rules.arguments.data[relation.arguments.first + i].type;
            if ((term.free & unknown.open) == 0) {
                frame[i] = evaluator.value(term, unknown.frame);
                if (evaluator.rules.place(type, frame[i]) < 0) return wanted ? 0 : values;
                continue;
            }
            // An argument that can leave its type makes the fact false whatever the definition says.
            if (!wanted && (term.op != Op::variable || term.type != type)) return values;
            inner.open |= Slots{1} << i;
            if (term.op == Op::variable && term.value == unknown.slot) inner.slot = i;
        }
        if (inner.slot < 0) return values;
        ++depth;
        values = keep(values, evaluator.nodes[relation.body], wanted, inner);
        --depth;
        return values;
    }

    constexpr Word by_geometry(const Node& node, const Unknown& unknown) {
        Value known[4];  // no_value where open
        int sought = -1;
        for (int i = 0; i < node.count; ++i) {
            const Node& term = evaluator.nodes[node.first + i];
            if (term.op == Op::variable && term.value == unknown.slot) sought = i;
            const bool is_open = (term.free & unknown.open) != 0;
            known[i] = is_open ? no_value : term.op == Op::constant ? term.value : evaluator.value(term, unknown.frame);
            if (!is_open && known[i] == no_value) return 0;
        }
        const int last = node.count - 1;
        if (sought == 0 || sought == last) return by_other_end(node.op, known, known[last - sought], sought == 0);
        if (sought < 0 || known[0] == no_value || known[last] == no_value) return everything;

        const Rules& rules = evaluator.rules;
        const int width = rules.board.width;
        if (node.op == Op::leap)
            return bit(sought == 1 ? known[3] % width - known[0] % width : known[3] / width - known[0] / width);
        const Value direction = direction_to(rules, known[0], known[2]);
        if (node.op != Op::between || direction == no_value) return bit(direction);
        Word cells = 0;
        const int stride = direction_files[direction] + width * direction_ranks[direction];
        for (Value cell = known[0] + stride; cell != known[2]; cell += stride) cells |= bit(cell);
        return cells;
    }

    /// The cells at one end of a static fact, given `start` at the other.
    constexpr Word by_other_end(Op op, const Value* known, Value start, bool backwards) const {
        const Rules& rules = evaluator.rules;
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
        const Board& board = evaluator.rules.board;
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
