#pragma once

#include <precept/engine/compiler/bitboard/scope.hpp>

namespace precept::detail::bitboard {

/// What can be known about the rules without a position, for one player to move.
class Constants {
public:
    Constants(const Rules& rules, const Grid& grid, Value mover) : rules_(rules), grid_(grid), mover_(mover) {}

    /// A term's value, which may be no_value, if it is known. Anchored variables are known only given the `anchor`.
    std::optional<Value> value(const Node& term, const Scope& scope, Value anchor = no_value) const;

    /// Whether a condition holds, if it reads nothing of the position and its variables are known.
    std::optional<bool> truth(const Node& condition, const Scope& scope, Value anchor = no_value) const;

    /// How a term is bound, if it is a variable or a constant.
    Bound known(const Node& term, const Scope& scope) const;

    /// False only if the goal can never come out as wanted, whatever its unknown variables are.
    bool may_hold(Goal goal, Scope& scope, int depth = 0) const;

    /// The offsets at which a cell variable may satisfy all the goals.
    std::vector<Offset> offsets(int slot, const Goals& goals, Scope& scope) const;

    /// False if the arguments of a fact of the board rule it out. Exact, holes aside, if the cells are all anchored
    /// and the rest constant.
    bool geometry_allows(Op op, std::span<const Bound> arguments) const;

    /// The anchors at which a timeless fact holds, for arguments that are constant or anchored.
    Mask anchors_of(const Relation& fact, std::span<const Bound> arguments) const;

    /// Whether a condition needs a recursive fact of two cells, such as "this group has a liberty other than that
    /// cell". For all anchors at once that is a fixed point for each offset, and for a point it is a single one.
    bool is_costly(const Node& node) const;

    /// The goals whose conjunction is this one.
    Goals conjuncts(Goal goal) const;

private:
    std::optional<Value> function_value(const Node& term, const Scope& scope, Value anchor) const;
    std::optional<Value> calculated_value(const Node& term, const Scope& scope, Value anchor) const;
    std::optional<std::vector<Offset>> few_candidates(int slot, const Goals& goals, const Scope& scope) const;
    void narrow(std::vector<Offset>& offsets, int slot, Goal goal, Scope& scope) const;

    bool fact_may_hold(const Node& node, const Scope& scope) const;
    bool derived_may_hold(const Node& node, const Scope& scope, int depth) const;

    const Rules& rules_;
    const Grid& grid_;
    Value mover_;

    /// For a goal and what is known of its variables, whether each offset from the first anchored one may satisfy it:
    /// 1 if so, 0 if not, and -1 until that is asked.
    mutable std::map<std::vector<int>, std::vector<signed char>> allowed_;
    mutable std::map<int, bool> costly_;  // by derived predicate
};

}  // namespace precept::detail::bitboard
