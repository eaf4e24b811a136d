#include <precept/engine/bitboard/constants.hpp>
#include <precept/rules/plain/geometry.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

/// How far may_hold looks into definitions. Looking less far only prunes less.
constexpr int max_definition_depth = 3;

Value fold(Op op, std::int64_t left, std::int64_t right) {
    if (left == no_value || right == no_value) return no_value;
    if (right == 0 && (op == Op::divide || op == Op::modulo)) return no_value;
    const std::int64_t result = op == Op::add        ? left + right
                                : op == Op::subtract ? left - right
                                : op == Op::multiply ? left * right
                                : op == Op::divide   ? left / right
                                                     : (left % right + right) % right;
    return static_cast<Value>(result) == result ? static_cast<Value>(result) : no_value;
}

std::optional<Offset> offset_between(const Bound& from, const Bound& to) {
    if (from.kind != Bound::Kind::anchored || to.kind != Bound::Kind::anchored) return std::nullopt;
    return to.offset - from.offset;
}

bool may_be(const Bound& bound, Value value) { return bound.kind != Bound::Kind::constant || bound.value == value; }

bool may_lie_between(std::span<const Bound> cells) {
    int direction = -1;
    for (const auto& [from, to] : {std::pair(0, 1), std::pair(1, 2), std::pair(0, 2)}) {
        const std::optional<Offset> offset = offset_between(cells[from], cells[to]);
        if (!offset) continue;
        const int towards = direction_of(*offset);
        if (towards < 0 || (direction >= 0 && towards != direction)) return false;
        direction = towards;
    }
    return true;
}

}  // namespace

std::optional<Value> Constants::value(const Node& term, const Scope& scope, Value anchor) const {
    switch (term.op) {
        case Op::constant:
            return term.value;
        case Op::mover:
            return mover_;
        case Op::opponent:
            return 1 - mover_;
        case Op::variable: {
            const Bound& bound = scope.variables[term.value];
            if (bound.kind == Bound::Kind::constant) return bound.value;
            if (bound.kind == Bound::Kind::anchored && anchor != no_value) return anchor + grid_.distance(bound.offset);
            return std::nullopt;
        }
        case Op::count:
        case Op::sum:
        case Op::repeats:
        case Op::quiet_plies:
            return std::nullopt;
        default:
            break;
    }
    if (term.op == Op::function && !rules_.relations[term.value].timeless) return std::nullopt;
    if (term.count > max_variables) return std::nullopt;
    std::array<Value, max_variables> operands;
    for (int i = 0; i < term.count; ++i) {
        const std::optional<Value> operand = value(rules_.nodes[term.first + i], scope, anchor);
        if (!operand || *operand == no_value) return operand;
        operands[i] = *operand;
    }
    switch (term.op) {
        case Op::next:
            return (operands[0] + 1) % rules_.players;
        case Op::file:
            return operands[0] % rules_.board.width + 1;
        case Op::rank:
            return operands[0] / rules_.board.width + 1;
        case Op::index:
            return plain::cell_index(rules_, operands[0]);
        case Op::cell:
            return plain::cell_at(rules_, operands[0], operands[1]);
        case Op::function: {
            const Relation& function = rules_.relations[term.value];
            const std::int64_t address = rules_.address(function, operands.data());
            if (address < 0) return no_value;
            const Word field = rules_.timeless[address / 64] >> address % 64 & all_bits >> (64 - function.width);
            return static_cast<Value>(static_cast<std::int64_t>(field) + rules_.types[function.value_type].low);
        }
        default:
            for (int i = 1; i < term.count; ++i) operands[0] = fold(term.op, operands[0], operands[i]);
            return operands[0];
    }
}

Bound Constants::known(const Node& term, const Scope& scope) const {
    if (term.op == Op::variable) return scope.variables[term.value];
    const std::optional<Value> constant = value(term, scope);
    return constant ? Bound::constant(*constant) : Bound{};
}

bool Constants::compare(Op op, Value left, Value right) {
    if (left == no_value || right == no_value) return false;
    switch (op) {
        case Op::less:
            return left < right;
        case Op::less_equal:
            return left <= right;
        case Op::greater:
            return left > right;
        case Op::greater_equal:
            return left >= right;
        default:
            return left == right;
    }
}

bool Constants::geometry_allows(Op op, std::span<const Bound> arguments) {
    if (op == Op::between) return may_lie_between(arguments);
    const std::optional<Offset> offset = offset_between(arguments.front(), arguments.back());
    if (!offset) return true;
    const int squared = offset->files * offset->files + offset->ranks * offset->ranks;
    switch (op) {
        case Op::beside:
            return squared == 1;
        case Op::cornerwise:
            return squared == 2;
        case Op::leap:
            return may_be(arguments[1], offset->files) && may_be(arguments[2], offset->ranks);
        default:
            break;
    }
    if (op == Op::step && squared > 2) return false;
    const int direction = direction_of(*offset);
    return direction >= 0 && may_be(arguments[1], direction);
}

Literals Constants::conjuncts(Literal literal) const {
    const auto [node, wanted] = literal;
    if (node->op == Op::negation) return conjuncts({&rules_.nodes[node->first], !wanted});
    const bool is_list =
        wanted ? node->op == Op::conjunction : node->op == Op::disjunction || node->op == Op::implication;
    if (!is_list) return {literal};
    Literals all;
    for (int i = 0; i < node->count; ++i) {
        const Literals more =
            conjuncts({&rules_.nodes[node->first + i], wanted || (node->op == Op::implication && i == 0)});
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

bool Constants::may_hold(Literal literal, Scope& scope, int depth) const {
    const auto [node, wanted] = literal;
    const std::span<const Node> parts = children(rules_, *node);
    switch (node->op) {
        case Op::negation:
            return may_hold({parts.data(), !wanted}, scope, depth);
        case Op::conjunction:
        case Op::disjunction:
        case Op::implication: {
            const bool needs_all = wanted == (node->op == Op::conjunction);
            for (const Node& part : parts) {
                const bool is_premise = node->op == Op::implication && &part == parts.data();
                if (may_hold({&part, wanted != is_premise}, scope, depth) != needs_all) return !needs_all;
            }
            return needs_all;
        }
        case Op::exists:
        case Op::forall:
            if (wanted != (node->op == Op::exists)) return true;
            for (int i = 0; i < node->value; ++i) scope.variables[parts[i].value] = {};
            return may_hold({&parts.back(), wanted}, scope, depth);
        case Op::derived:
            return !wanted || derived_may_hold(*node, scope, depth);
        case Op::fact:
        case Op::can:
        case Op::stuck:
            return true;
        default:
            break;
    }
    std::array<Bound, 4> arguments;
    for (int i = 0; i < node->count; ++i) arguments[i] = known(parts[i], scope);
    if (node->op > Op::greater_equal) return !wanted || geometry_allows(node->op, {arguments.data(), parts.size()});
    if (const std::optional<Offset> offset = offset_between(arguments[0], arguments[1]);
        offset && node->op == Op::equal)
        return wanted == (*offset == Offset{});
    if (arguments[0].kind != Bound::Kind::constant || arguments[1].kind != Bound::Kind::constant) return true;
    return wanted == compare(node->op, arguments[0].value, arguments[1].value);
}

bool Constants::derived_may_hold(const Node& node, const Scope& scope, int depth) const {
    if (depth == max_definition_depth || std::popcount(scope.anchored(node.free)) < 2) return true;
    const Relation& relation = rules_.relations[node.value];
    Scope inner(relation.slots);
    for (int i = 0; i < node.count; ++i) inner.variables[i] = known(rules_.nodes[node.first + i], scope);
    return may_hold({&rules_.nodes[relation.body], true}, inner, depth + 1);
}

/// A first guess, to spare trying every offset: a cell may have to equal a known one, or lie between two.
std::vector<Offset> Constants::candidates(int slot, const Literals& literals, const Scope& scope) const {
    for (const auto [node, wanted] : literals) {
        const std::span<const Node> cells = children(rules_, *node);
        const auto is_sought = [&](int i) { return cells[i].op == Op::variable && cells[i].value == slot; };
        if (wanted && node->op == Op::equal && is_sought(0) != is_sought(1))
            if (const Bound other = known(cells[is_sought(0) ? 1 : 0], scope); other.kind == Bound::Kind::anchored)
                return {other.offset};
        if (!wanted || node->op != Op::between || !is_sought(1)) continue;
        const Bound from = known(cells[0], scope);
        const std::optional<Offset> line = offset_between(from, known(cells[2], scope));
        if (!line) continue;
        std::vector<Offset> found;
        const int direction = direction_of(*line);
        for (Offset along; direction >= 0 && along != *line;
             along = along + Offset{direction_files[direction], direction_ranks[direction]})
            found.push_back(from.offset + along);
        // Nearest first, as in the full list.
        if (found.size() > 1 && reach_of(found.back()) < reach_of(found.front()))
            std::reverse(found.begin(), found.end());
        return found;
    }
    return grid_.offsets();
}

std::vector<Offset> Constants::offsets(int slot, const Literals& literals, Scope& scope) const {
    const Bound before = scope.variables[slot];
    std::vector<Offset> found;
    for (const Offset offset : candidates(slot, literals, scope)) {
        scope.variables[slot] = Bound::anchored(offset);
        const auto allows = [&](Literal literal) {
            return (literal.node->free & slot_bit(slot)) == 0 || may_hold(literal, scope);
        };
        if (std::all_of(literals.begin(), literals.end(), allows)) found.push_back(offset);
    }
    scope.variables[slot] = before;
    return found;
}

}  // namespace precept::detail::bitboard
