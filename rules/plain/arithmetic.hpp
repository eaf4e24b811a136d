// The one definition of the language's arithmetic, for the checker's folding, the evaluator and the compiler alike.
#pragma once

#include <precept/rules/plain/geometry.hpp>

namespace precept::detail::plain {

/// One step of a calculation, however large its result. An operation of one operand ignores `right`.
constexpr long long calculate_unbounded(const Rules& rules, Op op, long long left, long long right) {
    switch (CalculationOp(op)) {
        case CalculationOp::next:
            return (left + 1) % rules.players;
        case CalculationOp::add:
            return left + right;
        case CalculationOp::subtract:
            return left - right;
        case CalculationOp::multiply:
            return left * right;
        case CalculationOp::divide:
            return right == 0 ? no_value : left / right;
        case CalculationOp::modulo:
            return right == 0 ? no_value : (left % right + right) % right;
        case CalculationOp::minimum:
            return left < right ? left : right;
        case CalculationOp::maximum:
            return left < right ? right : left;
        case CalculationOp::cell:
            return cell_at(rules, left, right);
        case CalculationOp::file:
            return left % rules.board.width + 1;
        case CalculationOp::rank:
            return left / rules.board.width + 1;
        case CalculationOp::index:
            return cell_index(rules, static_cast<Value>(left));
    }
    misplaced(op);
}

/// The same, but a result that does not fit has no value, and an operand with none passes that on.
constexpr Value calculate(const Rules& rules, Op op, Value left, Value right = 0) {
    if (left == no_value || right == no_value) return no_value;
    const long long result = calculate_unbounded(rules, op, left, right);
    return static_cast<Value>(result) == result ? static_cast<Value>(result) : no_value;
}

/// Every comparison with no_value is false.
constexpr bool compare(Op op, Value left, Value right) {
    if (left == no_value || right == no_value) return false;
    switch (ComparisonOp(op)) {
        case ComparisonOp::equal:
            return left == right;
        case ComparisonOp::less:
            return left < right;
        case ComparisonOp::less_equal:
            return left <= right;
    }
    misplaced(op);
}

}  // namespace precept::detail::plain
