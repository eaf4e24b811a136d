#include <precept/engine/compiler/bitboard/constants.hpp>
#include <precept/rules/plain/arithmetic.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

/// How far may_hold looks into definitions. Looking less far only prunes less.
constexpr int max_definition_depth = 3;

std::optional<Offset> offset_between(const Bound& from, const Bound& to) {
    if (from.kind != Bound::Kind::anchored || to.kind != Bound::Kind::anchored) return std::nullopt;
    return to.offset - from.offset;
}

bool may_be(const Bound& bound, Value value) { return bound.kind != Bound::Kind::constant || bound.value == value; }

bool comparison_may_hold(Goal goal, const Bound& left, const Bound& right) {
    if (const std::optional<Offset> offset = offset_between(left, right); offset && goal.node->op == Op::equal)
        return goal.wanted == (*offset == Offset{});
    if (left.kind != Bound::Kind::constant || right.kind != Bound::Kind::constant) return true;
    return goal.wanted == plain::compare(goal.node->op, left.value, right.value);
}

bool may_lie_between(const Grid& grid, std::span<const Bound> cells) {
    int direction = -1;
    for (const auto& [from, to] : {std::pair(0, 1), std::pair(1, 2), std::pair(0, 2)}) {
        const std::optional<Offset> offset = offset_between(cells[from], cells[to]);
        if (!offset) continue;
        const int towards = grid.direction_of(*offset);
        if (towards < 0 || (direction >= 0 && towards != direction)) return false;
        direction = towards;
    }
    return true;
}

}  // namespace

std::optional<Value> Constants::value(const Node& term, const Scope& scope, Value anchor) const {
    switch (TermOp(term.op)) {
        case TermOp::constant:
            return term.value;
        case TermOp::mover:
            return mover_;
        case TermOp::variable: {
            const Bound& bound = scope.variables[term.value];
            if (bound.kind == Bound::Kind::constant) return bound.value;
            if (bound.kind == Bound::Kind::anchored && anchor != no_value) return anchor + grid_.distance(bound.offset);
            return std::nullopt;
        }
        case TermOp::function:
            return function_value(term, scope, anchor);
        case TermOp::choice: {
            const std::optional<bool> holds = truth(rules_.nodes[term.first], scope, anchor);
            return holds ? value(rules_.nodes[term.first + (*holds ? 1 : 2)], scope, anchor) : std::nullopt;
        }
        case TermOp::count:
        case TermOp::sum:
        case TermOp::repeats:
        case TermOp::quiet_plies:
            return std::nullopt;
        case TermOp::next:
        case TermOp::add:
        case TermOp::subtract:
        case TermOp::multiply:
        case TermOp::divide:
        case TermOp::minimum:
        case TermOp::maximum:
        case TermOp::modulo:
        case TermOp::cell:
        case TermOp::file:
        case TermOp::rank:
        case TermOp::index:
            return calculated_value(term, scope, anchor);
    }
    misplaced(term.op);
}

std::optional<Value> Constants::function_value(const Node& term, const Scope& scope, Value anchor) const {
    const Relation& function = rules_.relations[term.value];
    if (!function.timeless) return std::nullopt;
    std::array<Value, max_variables> arguments;
    for (int i = 0; i < term.count; ++i) {
        const std::optional<Value> argument = value(rules_.nodes[term.first + i], scope, anchor);
        if (!argument || *argument == no_value) return argument;
        arguments[i] = *argument;
    }
    const std::int64_t address = rules_.address(function, arguments.data());
    return address < 0 ? no_value : plain::read_number(rules_, function, address, rules_.timeless);
}

std::optional<Value> Constants::calculated_value(const Node& term, const Scope& scope, Value anchor) const {
    Value result = 0;
    for (int i = 0; i < term.count; ++i) {
        const std::optional<Value> operand = value(rules_.nodes[term.first + i], scope, anchor);
        if (!operand || *operand == no_value) return operand;
        result = i == 0 ? *operand : plain::calculate(rules_, term.op, result, *operand);
    }
    return term.count == 1 ? plain::calculate(rules_, term.op, result) : result;
}

std::optional<bool> Constants::truth(const Node& condition, const Scope& scope, Value anchor) const {
    if (!plain::is_static(rules_, condition)) return std::nullopt;
    plain::Frame frame;
    for (Slots slots = condition.free; slots != 0; slots &= slots - 1) {
        const int slot = std::countr_zero(slots);
        const std::optional<Value> known = value({.op = Op::variable, .value = slot}, scope, anchor);
        if (!known) return std::nullopt;
        frame[slot] = *known;
    }
    return plain::Evaluator(rules_, nullptr, mover_).holds(condition, frame);
}

Bound Constants::known(const Node& term, const Scope& scope) const {
    if (term.op == Op::variable) return scope.variables[term.value];
    const std::optional<Value> constant = value(term, scope);
    return constant ? Bound::constant(*constant) : Bound{};
}

bool Constants::geometry_allows(Op op, std::span<const Bound> arguments) const {
    if (op == Op::between) return may_lie_between(grid_, arguments);
    const std::optional<Offset> offset = offset_between(arguments.front(), arguments.back());
    if (!offset) return true;
    switch (GeometryOp(op)) {
        case GeometryOp::beside:
        case GeometryOp::cornerwise:
            return rules_.board.touch(op, offset->files, offset->ranks);
        case GeometryOp::leap:
            return may_be(arguments[1], offset->files) && may_be(arguments[2], offset->ranks);
        case GeometryOp::step:
        case GeometryOp::ray: {
            const int direction = op == Op::step && reach_of(*offset) > 1 ? -1 : grid_.direction_of(*offset);
            return direction >= 0 && may_be(arguments[1], direction);
        }
        case GeometryOp::between:
            break;
    }
    misplaced(op);
}

bool Constants::is_costly(const Node& node) const {
    const std::span<const Node> parts = children(rules_, node);
    if (node.op == Op::derived && !node.timeless) {
        const Relation& fact = rules_.relations[node.value];
        const auto cells = std::ranges::count_if(parts, [&](const Node& term) { return is_cell(rules_, term); });
        const auto [known, is_new] = costly_.try_emplace(node.value, fact.cycle >= 0 && cells > 1);
        if (is_new && !known->second) known->second = is_costly(rules_.nodes[fact.body]);
        if (known->second) return true;
    }
    return std::ranges::any_of(parts, [&](const Node& part) { return is_costly(part); });
}

Goals Constants::conjuncts(Goal goal) const {
    if (!goal.needs_all()) return {goal};
    Goals all;
    for (int i = 0; i < goal.node->count; ++i) {
        const Goals more = conjuncts(goal.part(rules_.nodes.data, i));
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

bool Constants::may_hold(Goal goal, Scope& scope, int depth) const {
    const auto [node, wanted] = goal;
    const std::span<const Node> parts = children(rules_, *node);
    switch (ConditionOp(node->op)) {
        case ConditionOp::conjunction:
        case ConditionOp::disjunction:
            for (int i = 0; i < node->count; ++i)
                if (may_hold(goal.part(rules_.nodes.data, i), scope, depth) != goal.needs_all())
                    return !goal.needs_all();
            return goal.needs_all();
        case ConditionOp::exists:
        case ConditionOp::forall:
            if (!goal.needs_witness()) return true;
            for (int i = 0; i < node->value; ++i) scope.variables[parts[i].value] = {};
            return may_hold(goal.body(rules_.nodes.data), scope, depth);
        case ConditionOp::derived:
            return !wanted || derived_may_hold(*node, scope, depth);
        case ConditionOp::fact:
            return !wanted || fact_may_hold(*node, scope);
        case ConditionOp::can:
        case ConditionOp::stuck:
            return true;
        case ConditionOp::equal:
        case ConditionOp::less:
        case ConditionOp::less_equal:
            return comparison_may_hold(goal, known(parts[0], scope), known(parts[1], scope));
        case ConditionOp::step:
        case ConditionOp::leap:
        case ConditionOp::ray:
        case ConditionOp::between:
        case ConditionOp::beside:
        case ConditionOp::cornerwise: {
            std::array<Bound, 4> arguments;
            for (int i = 0; i < node->count; ++i) arguments[i] = known(parts[i], scope);
            return !wanted || geometry_allows(node->op, {arguments.data(), parts.size()});
        }
        case ConditionOp::negation:
            break;  // a Goal is never a negation
    }
    misplaced(node->op);
}

Mask Constants::anchors_of(const Relation& fact, std::span<const Bound> arguments) const {
    Mask candidates = grid_.cells();
    for (const Bound& bound : arguments)
        if (bound.kind == Bound::Kind::anchored) candidates = grid_.both(candidates, grid_.reaching(bound.offset));
    Mask anchors{};
    std::array<Value, max_variables> values;
    for (const Value anchor : grid_.list(candidates)) {
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const Bound& bound = arguments[i];
            values[i] = bound.kind == Bound::Kind::anchored ? anchor + grid_.distance(bound.offset) : bound.value;
        }
        const std::int64_t address = rules_.address(fact, values.data());
        if (address >= 0 && (rules_.timeless[static_cast<int>(address / 64)] >> address % 64 & 1) != 0)
            Grid::insert(anchors, anchor);
    }
    return anchors;
}

/// A timeless fact of two cells, such as an edge of a graph, holds at only a few offsets.
bool Constants::fact_may_hold(const Node& node, const Scope& scope) const {
    const Relation& fact = rules_.relations[node.value];
    if (!fact.timeless || std::popcount(scope.anchored(node.free)) < 2) return true;
    std::vector<Bound> arguments;
    std::optional<Offset> origin;  // the anchor itself need not be a cell here
    for (const Node& term : children(rules_, node)) {
        Bound& bound = arguments.emplace_back(known(term, scope));
        if (bound.kind == Bound::Kind::constant) continue;
        if (bound.kind != Bound::Kind::anchored) return true;
        origin = origin.value_or(bound.offset);
        bound.offset = bound.offset - *origin;
    }
    return !grid_.is_empty(anchors_of(fact, arguments));
}

bool Constants::derived_may_hold(const Node& node, const Scope& scope, int depth) const {
    if (depth == max_definition_depth || std::popcount(scope.anchored(node.free)) < 2) return true;
    const Relation& relation = rules_.relations[node.value];
    Scope inner(relation.slots);
    for (int i = 0; i < node.count; ++i) inner.variables[i] = known(rules_.nodes[node.first + i], scope);
    return may_hold({rules_.nodes.data, rules_.nodes[relation.body]}, inner, depth + 1);
}

/// A first guess, to spare trying every offset: a cell may have to equal a known one, or lie between two.
std::optional<std::vector<Offset>> Constants::few_candidates(int slot, const Goals& goals, const Scope& scope) const {
    for (const auto [node, wanted] : goals) {
        const std::span<const Node> cells = children(rules_, *node);
        const auto is_sought = [&](int i) { return cells[i].op == Op::variable && cells[i].value == slot; };
        if (wanted && node->op == Op::equal && is_sought(0) != is_sought(1))
            if (const Bound other = known(cells[is_sought(0) ? 1 : 0], scope); other.kind == Bound::Kind::anchored)
                return std::vector{other.offset};
        if (!wanted || node->op != Op::between || !is_sought(1)) continue;
        const Bound from = known(cells[0], scope);
        const std::optional<Offset> line = offset_between(from, known(cells[2], scope));
        if (!line) continue;
        std::vector<Offset> found;
        const int direction = grid_.direction_of(*line);
        for (Offset along; direction >= 0 && along != *line;
             along = along + Offset{direction_files[direction], direction_ranks[direction]})
            found.push_back(from.offset + along);
        // Nearest first, as in the full list.
        if (found.size() > 1 && reach_of(found.back()) < reach_of(found.front()))
            std::reverse(found.begin(), found.end());
        return found;
    }
    return std::nullopt;
}

// The answer does not change when all the cells move together, so it is kept by their offsets from one of them.
void Constants::narrow(std::vector<Offset>& offsets, int slot, Goal goal, Scope& scope) const {
    const Slots others = goal.node->free & ~slot_bit(slot);
    const Slots anchored = scope.anchored(others);
    const auto allows = [&](Offset offset) {
        scope.variables[slot] = Bound::anchored(offset);
        return may_hold(goal, scope);
    };
    if (anchored == 0) {
        if (!allows({})) offsets.clear();
        return;
    }
    const Offset origin = scope.variables[std::countr_zero(anchored)].offset;
    if (grid_.is_empty(grid_.reaching(origin))) return offsets.clear();
    std::vector<int> key = {static_cast<int>(goal.node - rules_.nodes.data), goal.wanted ? 1 : 0, slot};
    for (Slots left = others; left != 0; left &= left - 1) {
        const Bound& bound = scope.variables[std::countr_zero(left)];
        const Offset offset = bound.kind == Bound::Kind::anchored ? bound.offset - origin : Offset{};
        key.insert(key.end(), {static_cast<int>(bound.kind), bound.kind == Bound::Kind::constant ? bound.value : 0,
                               offset.files, offset.ranks});
    }
    // Both offsets fit on the board, so the difference between them fits on one of twice the size.
    const int files = 4 * rules_.board.width;
    const int ranks = 4 * rules_.board.height;
    std::vector<signed char>& allowed = allowed_.try_emplace(key, files * ranks, -1).first->second;
    std::erase_if(offsets, [&](Offset offset) {
        const Offset apart = offset - origin;
        signed char& known = allowed[(apart.ranks + ranks / 2) * files + apart.files + files / 2];
        if (known < 0) known = allows(offset) ? 1 : 0;
        return known == 0;
    });
}

std::vector<Offset> Constants::offsets(int slot, const Goals& goals, Scope& scope) const {
    const Bound before = scope.variables[slot];
    std::vector<Offset> found = few_candidates(slot, goals, scope).value_or(grid_.offsets());
    for (const Goal goal : goals)
        if ((goal.node->free & slot_bit(slot)) != 0) narrow(found, slot, goal, scope);
    scope.variables[slot] = before;
    return found;
}

}  // namespace precept::detail::bitboard
