#include <precept/engine/compiler/bitboard/translator.hpp>
#include <precept/rules/plain/arithmetic.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr std::int64_t max_cases = 4096;

Number checked(const Number& number) {
    if (number.low <= no_value || number.high > std::numeric_limits<Value>::max())
        throw Unsupported("a number in it could pass 32 bits");
    return number;
}

/// Adds one more case to a number that is chosen among cases which exclude each other.
void include(Circuit& circuit, std::optional<Number>& chosen, Wire when, const Number& value) {
    if (!chosen) chosen = {Circuit::zero, value.low, value.high, Circuit::zero};
    chosen->wire = circuit.bit_or(chosen->wire, circuit.bit_and(when, value.wire));
    chosen->defined = circuit.bit_or(chosen->defined, circuit.bit_and(when, value.defined));
    chosen->low = std::min(chosen->low, value.low);
    chosen->high = std::max(chosen->high, value.high);
}

}  // namespace

Bound Translator::new_point(const Cells& cells) {
    points_.push_back(cells);
    return {Bound::Kind::point, static_cast<Value>(points_.size()) - 1};
}

Cells Translator::point(const Node& term, const Scope& scope) {
    if (term.op == Op::variable && scope.points(term.free) != 0) return point(scope.variables[term.value]);
    const Number cell = number(term, scope);
    return sets.within(sets.both(sets.only(cell.wire), Sets::uniform(cell.defined)), grid.cells());
}

Number Translator::fixed(Value value) {
    if (value == no_value) return {.defined = Circuit::zero};
    return {circuit.number(value), value, value};
}

Number Translator::number(const Node& term, const Scope& scope) {
    spend();
    if (const std::optional<Value> value = constants.value(term, scope)) return fixed(*value);
    const std::span<const Node> operands = children(rules, term);
    const Type& type = rules.types[term.type];
    switch (TermOp(term.op)) {
        case TermOp::variable: {
            const Bound& bound = scope.variables[term.value];
            return {bound.kind == Bound::Kind::point ? sets.cell_of(point(bound)) : bound.value, type.low, type.high};
        }
        case TermOp::count:
        case TermOp::sum:
            return total(term, scope);
        case TermOp::choice: {
            const Wire holds = truth(operands[0], scope);
            std::optional<Number> chosen;
            if (holds != Circuit::zero) include(circuit, chosen, holds, number(operands[1], scope));
            if (holds != Circuit::ones) include(circuit, chosen, circuit.bit_not(holds), number(operands[2], scope));
            return *chosen;
        }
        case TermOp::function:
            return function(term, scope);
        case TermOp::next:
            return arithmetic(Op::modulo, arithmetic(Op::add, number(operands[0], scope), fixed(1)),
                              fixed(rules.players));
        case TermOp::file:
        case TermOp::rank:
        case TermOp::index:
            return of_cell(term.op, number(operands[0], scope));
        case TermOp::cell: {
            const Number file = number(operands[0], scope);
            const Number rank = number(operands[1], scope);
            const Number row =
                arithmetic(Op::multiply, arithmetic(Op::subtract, rank, fixed(1)), fixed(rules.board.width));
            const Number cell = arithmetic(Op::add, row, arithmetic(Op::subtract, file, fixed(1)));
            const Wire in_row = circuit.and_not(circuit.greater(file.wire, Circuit::zero),
                                                circuit.greater(file.wire, circuit.number(rules.board.width)));
            return {cell.wire, 0, type.high, circuit.bit_and(in_row, is_member(cell, Rules::cell_type))};
        }
        case TermOp::repeats:
        case TermOp::quiet_plies:
            throw Unsupported("it reads the history");
        case TermOp::add:
        case TermOp::subtract:
        case TermOp::multiply:
        case TermOp::divide:
        case TermOp::minimum:
        case TermOp::maximum:
        case TermOp::modulo: {
            Number result = number(operands[0], scope);
            for (const Node& operand : operands.subspan(1))
                result = arithmetic(term.op, result, number(operand, scope));
            return result;
        }
        case TermOp::constant:
        case TermOp::mover:
            break;  // always known
    }
    misplaced(term.op);
}

Number Translator::of_cell(Op op, const Number& cell) {
    if (op != Op::index)
        return arithmetic(Op::add, arithmetic(op == Op::file ? Op::modulo : Op::divide, cell, fixed(rules.board.width)),
                          fixed(1));
    std::optional<Number> index;
    for (const auto& [value, when] : cases(cell))
        if (plain::is_cell(rules, value)) include(circuit, index, when, fixed(plain::cell_index(rules, value)));
    return index.value_or(fixed(no_value));
}

Number Translator::arithmetic(Op op, const Number& left, const Number& right) {
    Wire defined = circuit.bit_and(left.defined, right.defined);
    if (op == Op::add)
        return checked({circuit.add(left.wire, right.wire), left.low + right.low, left.high + right.high, defined});
    if (op == Op::subtract)
        return checked(
            {circuit.subtract(left.wire, right.wire), left.low - right.high, left.high - right.low, defined});
    if (op == Op::multiply) {
        const auto [low, high] =
            std::minmax({left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high});
        return checked({circuit.apply(Gate::multiply, left.wire, right.wire), low, high, defined});
    }
    if (op == Op::minimum)
        return {circuit.select(circuit.greater(left.wire, right.wire), right.wire, left.wire),
                std::min(left.low, right.low), std::min(left.high, right.high), defined};
    if (op == Op::maximum)
        return {circuit.select(circuit.greater(left.wire, right.wire), left.wire, right.wire),
                std::max(left.low, right.low), std::max(left.high, right.high), defined};
    if (op != Op::divide && op != Op::modulo) misplaced(op);
    defined = circuit.bit_and(defined, circuit.any(right.wire));
    const Wire quotient = circuit.apply(Gate::divide, left.wire, right.wire);
    const bool is_positive = left.low >= 0 && right.low >= 0;
    if (op == Op::divide) {
        const std::int64_t largest = std::max(std::abs(left.low), std::abs(left.high));
        return {quotient, is_positive ? 0 : -largest, largest, defined};
    }
    Wire remainder = circuit.subtract(left.wire, circuit.apply(Gate::multiply, quotient, right.wire));
    if (!is_positive) {
        const Wire signs_differ = circuit.greater(Circuit::zero, circuit.bit_xor(remainder, right.wire));
        remainder =
            circuit.add(remainder, circuit.bit_and(circuit.bit_and(signs_differ, circuit.any(remainder)), right.wire));
    }
    return {remainder, std::min<std::int64_t>(right.low + 1, 0), std::max<std::int64_t>(right.high - 1, 0), defined};
}

Wire Translator::is_member(const Number& number, int type) {
    const Type& of = rules.types[type];
    if (of.places >= 0) {
        Wire found = Circuit::zero;
        for (int n = 0; n < of.size; ++n)
            found = circuit.bit_or(found, circuit.equal(number.wire, circuit.number(rules.member(type, n))));
        return circuit.bit_and(found, number.defined);
    }
    return is_within(number, of.low, of.high);
}

Wire Translator::is_within(const Number& number, Value low, Value high) {
    Wire inside = number.defined;
    if (number.low < low) inside = circuit.and_not(inside, circuit.greater(circuit.number(low), number.wire));
    if (number.high > high) inside = circuit.and_not(inside, circuit.greater(number.wire, circuit.number(high)));
    return inside;
}

Number Translator::total(const Node& term, const Scope& scope) {
    const std::span<const Node> parts = children(rules, term);
    Number sum = fixed(0);
    const auto add_times = [&](const Number& times, const Scope& at) {
        Number share = term.op == Op::count ? times : arithmetic(Op::multiply, times, number(parts.back(), at));
        if (term.op == Op::sum) share.defined = circuit.bit_or(share.defined, circuit.equal(times.wire, Circuit::zero));
        sum = arithmetic(Op::add, sum, share);
    };
    const auto once_if = [&](Wire holds) { return Number{circuit.mask(holds, 1), 0, 1}; };

    Scope outer = scope;
    outer.has_anchor = false;
    each_binding(parts.first(term.value), &parts[term.value], outer, [&](const Scope& inner, const Cells& where) {
        if (!inner.has_anchor) {
            add_times(once_if(where[0]), inner);
        } else if (term.op == Op::count || inner.anchored(parts.back().free) == 0) {
            add_times({sets.count(where), 0, std::ssize(grid.list(inner.care))}, inner);
        } else {
            each_anchor(parts.back().free, inner,
                        [&](const Scope& at, Value anchor) { add_times(once_if(sets.contains(where, anchor)), at); });
        }
    });
    return sum;
}

Number Translator::read(const Relation& function, std::int64_t address) {
    const Type& type = rules.types[function.value_type];
    const Wire field = circuit.mask(circuit.shift(word(function, address), -static_cast<int>(address % 64)),
                                    all_bits >> (64 - function.width));
    return {circuit.add(field, circuit.number(type.low)), type.low, type.high};
}

Number Translator::function(const Node& term, const Scope& scope) {
    const Relation& relation = rules.relations[term.value];
    std::optional<Number> value;
    each_case(children(rules, term), scope, [&](std::span<const Bound> arguments, const Mask&, const Cells& when) {
        for (const auto& [address, there] : addresses(relation, arguments))
            include(circuit, value, circuit.bit_and(when[0], there), read(relation, address));
    });
    return value.value_or(fixed(no_value));
}

std::vector<std::pair<Value, Wire>> Translator::cases(const Number& number) {
    if (number.high - number.low >= max_cases) throw Unsupported("a computed argument has too many values");
    std::vector<std::pair<Value, Wire>> found;
    for (std::int64_t value = number.low; value <= number.high; ++value) {
        const Wire when = circuit.bit_and(number.defined, circuit.equal(number.wire, circuit.number(value)));
        if (when != Circuit::zero) found.emplace_back(static_cast<Value>(value), when);
    }
    return found;
}

std::vector<std::pair<Value, Wire>> Translator::cases(const Cells& point) {
    std::vector<std::pair<Value, Wire>> found;
    for (const Value cell : grid.list(grid.cells()))
        if (const Wire when = sets.contains(point, cell); when != Circuit::zero) found.emplace_back(cell, when);
    return found;
}

std::vector<std::pair<std::int64_t, Wire>> Translator::addresses(const Relation& relation,
                                                                 std::span<const Bound> arguments, bool whole_plane) {
    std::vector<std::pair<std::int64_t, Wire>> found = {{relation.address, Circuit::ones}};
    for (int i = 0; i < relation.arguments.count; ++i) {
        if (whole_plane && i == relation.plane_argument) continue;
        const Argument& argument = rules.arguments[relation.arguments.first + i];
        const bool is_point = arguments[i].kind == Bound::Kind::point;
        const auto values =
            is_point ? cases(point(arguments[i])) : std::vector{std::pair(arguments[i].value, Circuit::ones)};
        spend(found.size() * values.size());
        std::vector<std::pair<std::int64_t, Wire>> longer;
        for (const auto& [value, when] : values)
            if (const int place = rules.place(argument.type, value); place >= 0)
                for (const auto& [address, before] : found)
                    longer.emplace_back(address + place * argument.stride, circuit.bit_and(before, when));
        found = std::move(longer);
    }
    return found;
}

bool Translator::each_case(std::span<const Node> terms, const Scope& scope, const Case& visit) {
    for (const Node& term : terms) {
        if (term.op == Op::variable || scope.anchored(term.free) == 0) continue;
        for (const Value anchor : grid.list(scope.care))
            if (!constants.value(term, scope, anchor)) return false;
    }
    std::vector<Bound> arguments;
    split_terms(terms, scope, arguments, scope.care, Sets::uniform(Circuit::ones), visit);
    return true;
}

void Translator::split_terms(std::span<const Node> terms, const Scope& scope, std::vector<Bound>& arguments,
                             const Mask& care, const Cells& when, const Case& visit) {
    spend();
    if (terms.empty()) return visit(arguments, care, when);
    const Node& term = terms.front();
    const auto go_on = [&](const Bound& bound, const Mask& narrower, const Cells& also) {
        arguments.push_back(bound);
        split_terms(terms.subspan(1), scope, arguments, narrower, also, visit);
        arguments.pop_back();
    };

    if (term.op == Op::variable && scope.variables[term.value].kind != Bound::Kind::computed)
        return go_on(scope.variables[term.value], care, when);
    if (scope.anchored(term.free) != 0) {
        // The anchors at which the term has the same value, or for a cell the same offset, make one case.
        const int width = rules.board.width;
        std::map<std::pair<int, int>, Mask> groups;
        for (const Value anchor : grid.list(care)) {
            const Value value = *constants.value(term, scope, anchor);
            if (value == no_value) continue;
            const std::pair offset(value % width - anchor % width, value / width - anchor / width);
            Grid::insert(groups[is_cell(rules, term) ? offset : std::pair(value, 0)], anchor);
        }
        for (const auto& [group, anchors] : groups)
            go_on(is_cell(rules, term) ? Bound::anchored({group.first, group.second}) : Bound::constant(group.first),
                  anchors, sets.both(when, known_at(anchors, care)));
    } else if (is_cell(rules, term) && !constants.value(term, scope)) {
        const Cells cell = point(term, scope);
        go_on(new_point(cell), care, sets.both(when, Sets::uniform(sets.any(cell))));
    } else {
        for (const auto& [value, holds] : cases(number(term, scope)))
            go_on(Bound::constant(value), care, sets.both(when, Sets::uniform(holds)));
    }
}

}  // namespace precept::detail::bitboard
