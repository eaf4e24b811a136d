// Translates conditions. Each gives the set of anchors at which it holds, so `and`, `or` and `not` are bitwise gates,
// and a fact about a cell at an offset is a shifted plane.
#include <precept/engine/compiler/bitboard/translator.hpp>
#include <precept/rules/plain/arithmetic.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

// Rules that pass these limits are left to the plain evaluator. The first keeps that decision quick, and the second
// protects the stack.
constexpr std::size_t max_translation_work = 20'000'000;
constexpr int max_translation_depth = 400;

struct Nesting {
    explicit Nesting(int& counter) : depth(++counter) {}
    Nesting(const Nesting&) = delete;
    ~Nesting() { --depth; }
    int& depth;
};

/// Whether a condition or a term has a count, a sum or a function that can change in play.
bool reads_position(const Rules& rules, const Node& node) {
    if (is_term(node.op) && binds(node.op)) return true;
    if (node.op == Op::function && !rules.relations[node.value].timeless) return true;
    const std::span<const Node> parts = children(rules, node);
    return std::any_of(parts.begin(), parts.end(), [&](const Node& part) { return reads_position(rules, part); });
}

Wire compare_wires(Circuit& circuit, Op op, Wire left, Wire right) {
    switch (ComparisonOp(op)) {
        case ComparisonOp::equal:
            return circuit.equal(left, right);
        case ComparisonOp::less:
            return circuit.greater(right, left);
        case ComparisonOp::less_equal:
            return circuit.bit_not(circuit.greater(left, right));
    }
    misplaced(op);
}

}  // namespace

Translator::Translator(const Rules& rules, const Grid& grid, Circuit& circuit, Wires position, Value mover,
                       TimelessSets& timeless)
    : rules(rules),
      grid(grid),
      circuit(circuit),
      sets(circuit, grid),
      constants(rules, grid, mover),
      position_(std::move(position)),
      timeless_(timeless) {}

void Translator::spend(std::size_t work) {
    work_ += work;
    if (work_ > max_translation_work) throw Unsupported("its variables have too many bindings to unroll");
}

Cells Translator::holds(const Node& condition, const Scope& scope) {
    spend();
    const Nesting nesting(depth_);
    if (depth_ > max_translation_depth) throw Unsupported("its conditions nest too deeply");
    switch (ConditionOp(condition.op)) {
        case ConditionOp::negation:
            return sets.complement(holds(rules.nodes[condition.first], scope));
        case ConditionOp::conjunction:
            return all_hold(constants.conjuncts({rules.nodes.data, condition}), scope);
        case ConditionOp::disjunction:
            return sets.complement(all_hold(constants.conjuncts({rules.nodes.data, condition, false}), scope));
        case ConditionOp::stuck:
            return Sets::uniform(stuck);
        case ConditionOp::exists:
        case ConditionOp::forall: {
            const std::span<const Node> parts = children(rules, condition);
            const bool wanted = condition.op == Op::exists;
            const Cells found = exists(parts.first(condition.value), {rules.nodes.data, parts.back(), wanted}, scope);
            return wanted ? found : sets.complement(found);
        }
        case ConditionOp::fact:
        case ConditionOp::derived:
        case ConditionOp::can:
        case ConditionOp::equal:
        case ConditionOp::less:
        case ConditionOp::less_equal:
        case ConditionOp::step:
        case ConditionOp::leap:
        case ConditionOp::ray:
        case ConditionOp::between:
        case ConditionOp::beside:
        case ConditionOp::cornerwise:
            return atom(condition, scope);
    }
    misplaced(condition.op);
}

// A disjunction comes here too, as the opposite of a conjunction.
Cells Translator::all_hold(Goals goals, const Scope& scope) {
    // What is known without a position goes first, since it may make the rest needless.
    const auto is_timeless = [](Goal goal) { return goal.node->timeless; };
    if (!std::is_partitioned(goals.begin(), goals.end(), is_timeless))
        std::stable_partition(goals.begin(), goals.end(), is_timeless);

    // A goal that relates a point to the anchor has to try each offset between them. If it allows fewer than half of
    // the offsets, it pays to try each once for the whole conjunction, so that the other goals see only those.
    for (const Goal goal : goals) {
        const Slots points = scope.points(goal.node->free);
        if (points == 0 || scope.anchored(goal.node->free) == 0 || goals.size() == 1) continue;
        Scope trial = scope;
        const int slot = std::countr_zero(points);
        const auto needs_point = [&](Goal other) {
            return (other.node->free & slot_bit(slot)) != 0 && constants.is_costly(*other.node);
        };
        if (std::ranges::any_of(goals, needs_point)) continue;
        if (2 * constants.offsets(slot, {goal}, trial).size() < grid.offsets().size())
            return at_point(slot, goals, scope);
    }

    Cells result = Sets::uniform(Circuit::ones);
    for (const auto [node, wanted] : goals) {
        const Cells part = holds(*node, scope);
        result = sets.both(result, wanted ? part : sets.complement(part));
        if (sets.is_empty(result)) break;
    }
    return result;
}

/// Translates goals with the point in `slot` treated as an anchored cell. If they read no other anchored cell, it
/// becomes the anchor and the result is tested at the point. Otherwise it takes each possible offset, at the anchors
/// from which the point lies there.
Cells Translator::at_point(int slot, const Goals& goals, const Scope& scope) {
    const Cells cell = point(scope.variables[slot]);
    Scope inner = scope;
    if (scope.anchored(free_in(goals)) == 0) {
        inner.variables[slot] = Bound::anchored({});
        inner.has_anchor = true;
        inner.care = grid.cells();
        return Sets::uniform(sets.any(sets.both(cell, all_hold(goals, inner))));
    }
    Cells result = Sets::uniform(Circuit::zero);
    spend(grid.offsets().size());
    for (const Offset offset : constants.offsets(slot, goals, inner)) {
        inner.variables[slot] = Bound::anchored(offset);
        inner.care = grid.both(scope.care, grid.reaching(offset));
        if (grid.is_empty(inner.care)) continue;
        const Cells here = sets.both(sets.looking(cell, offset), known_at(inner.care, scope.care));
        result = sets.either(result, sets.both(here, all_hold(goals, inner)));
    }
    return result;
}

/// Translates a fact, a derived fact, a `can`, a comparison or a fact of the board.
Cells Translator::atom(const Node& node, const Scope& scope) {
    const std::span<const Node> terms = children(rules, node);
    const Slots points = scope.points(node.free);
    if (is_comparison(node.op) && (points == 0 || (scope.anchored(node.free) == 0 && reads_position(rules, node))))
        return comparison(node, scope);
    if (points != 0 && node.op != Op::fact && node.op != Op::derived && node.op != Op::can)
        return at_point(std::countr_zero(points), {Goal(rules.nodes.data, node)}, scope);

    if (is_geometry(node.op)) {
        // Most offsets fail a fact of the board, and this finds that out far more cheaply than splitting into cases.
        std::array<Bound, 4> known;
        for (int i = 0; i < node.count; ++i) known[i] = constants.known(terms[i], scope);
        if (!constants.geometry_allows(node.op, {known.data(), terms.size()})) return Sets::uniform(Circuit::zero);
    }

    Cells result = Sets::uniform(Circuit::zero);
    bool fits = true;
    const auto add_case = [&](std::span<const Bound> arguments, const Mask& care, const Cells& when) {
        const auto is_anchored = [](const Bound& bound) { return bound.kind == Bound::Kind::anchored; };
        const auto is_known = [&](const Bound& bound) {
            return is_anchored(bound) || bound.kind == Bound::Kind::constant;
        };
        Cells here;
        if (node.op == Op::fact) {
            // A shift can move only the plane's own cell. If another argument is anchored, each anchor reads a
            // different plane, which is cheap only if that can be done now.
            const Relation& relation = rules.relations[node.value];
            bool is_shift = true;
            for (int i = 0; i < node.count; ++i)
                is_shift = is_shift && (i == relation.plane_argument || !is_anchored(arguments[i]));
            fits = fits && (is_shift || (relation.timeless && std::ranges::all_of(arguments, is_known)));
            if (!fits) return;
            here = is_shift ? fact(relation, arguments) : known_at(constants.anchors_of(relation, arguments), care);
        } else if (node.op == Op::derived) {
            here = derived(node.value, arguments, care);
        } else if (node.op == Op::can) {
            here = can(rules.actions[node.value], arguments, care);
        } else {
            here = geometry(node.op, arguments, care);
        }
        result = sets.either(result, sets.both(when, here));
    };
    return each_case(terms, scope, add_case) && fits ? result : cell_by_cell(node, scope);
}

/// Translates a condition separately at each anchor, with its cells as constants. This works for any condition, but
/// costs gates for every cell of the board.
Cells Translator::cell_by_cell(const Node& node, const Scope& scope) {
    const Credit credit(circuit, Author::Detour::cell_by_cell);
    Cells result = Sets::uniform(Circuit::zero);
    each_anchor(node.free, scope, [&](const Scope& fixed, Value anchor) {
        Wire& word = result[anchor / 64];
        word = circuit.bit_or(word, circuit.mask(truth(node, fixed), Word{1} << anchor % 64));
    });
    return result;
}

Scope Translator::at_anchor(Slots slots, Scope scope, Value anchor) const {
    scope.has_anchor = false;
    for (Slots left = scope.anchored(slots); left != 0; left &= left - 1) {
        Bound& variable = scope.variables[std::countr_zero(left)];
        variable = Bound::constant(anchor + grid.distance(variable.offset));
    }
    return scope;
}

void Translator::each_anchor(Slots slots, const Scope& scope, const std::function<void(const Scope&, Value)>& visit) {
    for (const Value anchor : grid.list(scope.care)) visit(at_anchor(slots, scope, anchor), anchor);
}

/// A constant set that agrees with `mask` at the anchors in `care`. It is all cells or none where that will do, since
/// those fold away.
Cells Translator::known_at(const Mask& mask, const Mask& care) const {
    if (grid.is_empty(grid.both(mask, care))) return Sets::uniform(Circuit::zero);
    return grid.covers(mask, care) ? Sets::uniform(Circuit::ones) : sets.constant(mask);
}

Cells Translator::comparison(const Node& node, const Scope& scope) {
    const Node& left = rules.nodes[node.first];
    const Node& right = rules.nodes[node.first + 1];
    if (scope.anchored(node.free) == 0) {
        const Number a = number(left, scope);
        const Number b = number(right, scope);
        const Wire answer = compare_wires(circuit, node.op, a.wire, b.wire);
        return Sets::uniform(circuit.bit_and(answer, circuit.bit_and(a.defined, b.defined)));
    }
    // Two anchored cells compare in the same way at every anchor, so their offsets settle it.
    if (left.op == Op::variable && right.op == Op::variable && scope.anchored(node.free) == node.free) {
        const Offset offset = scope.variables[left.value].offset - scope.variables[right.value].offset;
        return Sets::uniform(plain::compare(node.op, grid.distance(offset), 0) ? Circuit::ones : Circuit::zero);
    }
    // If both sides depend only on the anchor, as a rank does, the answer is a constant mask.
    Mask mask{};
    for (const Value anchor : grid.list(scope.care)) {
        spend();
        const std::optional<Value> a = constants.value(left, scope, anchor);
        const std::optional<Value> b = constants.value(right, scope, anchor);
        if (!a || !b) {
            const std::optional<Cells> at_once = compare_sums(node, scope);
            return at_once ? *at_once : cell_by_cell(node, scope);
        }
        if (plain::compare(node.op, *a, *b)) Grid::insert(mask, anchor);
    }
    return known_at(mask, scope.care);
}

Wire Translator::word(const Relation& relation, std::int64_t address) {
    const auto index = static_cast<int>(address / 64);
    return relation.timeless ? circuit.constant(rules.timeless[index]) : position_[index];
}

/// Reads a stored fact. An anchored cell shifts its plane, a point is tested against the plane, and a constant cell
/// reads one bit.
Cells Translator::fact(const Relation& relation, std::span<const Bound> arguments) {
    const Bound cell = relation.plane_argument < 0 ? Bound::constant(0) : arguments[relation.plane_argument];
    const bool whole_plane = cell.kind != Bound::Kind::constant;
    Cells result = Sets::uniform(Circuit::zero);
    for (const auto& [address, when] : addresses(relation, arguments, whole_plane)) {
        Cells here;
        if (whole_plane) {
            for (int i = 0; i < grid.words(); ++i) here[i] = word(relation, address + 64 * i);
            here = cell.kind == Bound::Kind::point ? Sets::uniform(sets.any(sets.both(here, point(cell))))
                                                   : sets.looking(here, cell.offset);
        } else {
            here = Sets::uniform(circuit.any(circuit.mask(word(relation, address), Word{1} << address % 64)));
        }
        result = sets.either(result, sets.both(Sets::uniform(when), here));
    }
    return result;
}

/// Translates a fact of the board. It reads no plane, so it is a constant unless one of its cells is a point.
Cells Translator::geometry(Op op, std::span<const Bound> arguments, const Mask& care) {
    std::array<Bound, 4> fixed;
    std::copy(arguments.begin(), arguments.end(), fixed.begin());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].kind != Bound::Kind::point) continue;
        Cells result = Sets::uniform(Circuit::zero);
        for (const auto& [cell, when] : cases(point(arguments[i]))) {
            fixed[i] = Bound::constant(cell);
            result = sets.either(result,
                                 sets.both(Sets::uniform(when), geometry(op, {fixed.data(), arguments.size()}, care)));
        }
        return result;
    }

    const auto anchored = std::count_if(arguments.begin(), arguments.end(),
                                        [](const Bound& bound) { return bound.kind == Bound::Kind::anchored; });
    // If all the cells are anchored, their offsets settle it, except where a hole may break the line between them.
    if (anchored == (op == Op::between ? 3 : 2)) {
        if (!constants.geometry_allows(op, arguments)) return Sets::uniform(Circuit::zero);
        if (!grid.has_holes() || (op != Op::ray && op != Op::between)) return Sets::uniform(Circuit::ones);
        return known_at(grid.unbroken(arguments.front().offset, arguments.back().offset), care);
    }
    const auto holds_at = [&](Value anchor) {
        spend();
        std::array<Value, 4> values{};
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const Bound& bound = arguments[i];
            values[i] = bound.kind == Bound::Kind::anchored ? anchor + grid.distance(bound.offset) : bound.value;
        }
        return plain::geometry_holds(rules, op, values.data());
    };
    if (anchored == 0) return Sets::uniform(holds_at(0) ? Circuit::ones : Circuit::zero);
    Mask mask{};
    for (const Value anchor : grid.list(care))
        if (holds_at(anchor)) Grid::insert(mask, anchor);
    return known_at(mask, care);
}

/// Whether some binding of the action's remaining parameters satisfies its precondition. That is all that `can` means
/// unless there are invariants, for which see questions.hpp.
Cells Translator::can(const Action& action, std::span<const Bound> arguments, const Mask& care) {
    const std::span<const Node> variables = parameters(rules, action);
    Scope scope(action.slots);
    scope.care = care;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].kind == Bound::Kind::constant && rules.place(variables[i].type, arguments[i].value) < 0)
            return Sets::uniform(Circuit::zero);
        scope.variables[i] = arguments[i];
    }
    return exists(variables.subspan(arguments.size()), {rules.nodes.data, rules.nodes[action.precondition]}, scope);
}

}  // namespace precept::detail::bitboard
