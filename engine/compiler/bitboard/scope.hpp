#pragma once

#include <precept/engine/compiler/bitboard/grid.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/model/goal.hpp>

#include <bit>
#include <map>
#include <vector>

namespace precept::detail::bitboard {

/// What a variable stands for while rules are translated.
///
/// A condition is translated for every cell at once: that cell is the *anchor*, and the result is the set of anchors
/// for which it holds. Other cell variables lie at fixed offsets from the anchor, so reading a fact about one is a
/// shift.
struct Bound {
    enum class Kind : std::uint8_t {
        unknown,
        constant,  // `value`
        anchored,  // the cell at `offset` from the anchor
        point,     // a cell that the program computes, as a set of one; `value` says which
        computed,  // any other value that the program computes; `value` is its wire
    };

    Kind kind = Kind::unknown;
    Value value = 0;
    Offset offset = {};

    static Bound constant(Value value) { return {Kind::constant, value}; }
    static Bound anchored(Offset offset) { return {Kind::anchored, 0, offset}; }
    bool operator==(const Bound&) const = default;
};

using Slots = std::uint64_t;

constexpr Slots slot_bit(int slot) { return Slots{1} << slot; }

struct Scope {
    explicit Scope(int slots) : variables(slots) {}

    std::vector<Bound> variables;
    bool has_anchor = false;
    Mask care = {};  // the anchors that matter: those at which every anchored variable is a cell

    /// Those of `slots` that are bound in this way.
    Slots of_kind(Bound::Kind kind, Slots slots) const {
        Slots found = 0;
        for (; slots != 0; slots &= slots - 1)
            if (const int slot = std::countr_zero(slots); variables[slot].kind == kind) found |= slot_bit(slot);
        return found;
    }
    Slots anchored(Slots slots) const { return of_kind(Bound::Kind::anchored, slots); }
    Slots points(Slots slots) const { return of_kind(Bound::Kind::point, slots); }
};

/// The sets of timeless derived facts, which are the same in every circuit of a program.
using TimelessSets = std::map<std::vector<int>, Mask>;

using Goals = std::vector<Goal>;

inline Slots free_in(const Goals& goals) {
    Slots slots = 0;
    for (const Goal goal : goals) slots |= goal.node->free;
    return slots;
}

inline bool is_cell(const Rules& rules, const Node& term) { return rules.types[term.type].sort == Sort::cell; }

}  // namespace precept::detail::bitboard
