#include <precept/engine/planner/ground/ranges.hpp>

namespace precept::detail::planning {
namespace {

/// After so many rounds, an end that still moves is left open.
constexpr int patient_rounds = 6;

/// The end of an interval in a direction, which is 1 or -1.
auto& end_of(auto& interval, int direction) { return direction > 0 ? interval.high : interval.low; }

/// Whether one end lies further out than another.
bool is_beyond(const Rational& end, const Rational& other, int direction) {
    return other.has_value() && (!end.has_value() || (end - other).sign() == direction);
}

Rational furthest(const GroundTask& task, const Linear& sum, int direction) {
    Rational end = sum.constant;
    for (const auto& [quantity, factor] : sum.summands)
        if (factor.sign() != 0) end = end + factor * end_of(task.quantities[quantity].range, direction * factor.sign());
    return end;
}

// A margin that is known not to be negative can be added any number of times without lowering a sum. So adding just
// enough to cancel a quantity gives another upper bound: where 9 - x >= 0, x + 1 is at most x + 1 + (9 - x), or 10.
Rational furthest(const GroundTask& task, const Linear& sum, int direction, const Operator& op, const Effect& effect) {
    Rational end = furthest(task, sum, direction);
    for (const GroundLiterals* known : {&op.precondition, &effect.condition}) {
        for (const GroundLiteral literal : *known) {
            const int inequality = task.facts[fact_of(literal)].inequality;
            if (inequality < 0 || is_negative(literal)) continue;
            const Linear& margin = task.inequalities[inequality].margin;
            for (const auto& [quantity, factor] : sum.summands) {
                const Rational times = -factor / margin.factor_of(quantity);
                if (times.sign() != direction) continue;
                const Rational other = furthest(task, Linear(sum).add(margin, times), direction);
                if (is_beyond(end, other, direction)) end = other;
            }
        }
    }
    return end;
}

/// Only its sign is worked out, which is what the cost of a step needs.
Interval computed_range(const GroundTask& task, const Quantity& quantity) {
    if (quantity.kind == Quantity::Kind::indicator) return {0, 1, false};
    const Interval left = range_of(task, quantity.left);
    const Interval right = range_of(task, quantity.right);
    const bool may_divide_by_zero = quantity.kind == Quantity::Kind::quotient && !(right.low > 0 || right.high < 0);
    Interval result = {.may_lack_value = left.may_lack_value || right.may_lack_value || may_divide_by_zero,
                       .is_empty = left.is_empty || right.is_empty};
    if ((left.low >= 0 && right.low >= 0) || (left.high <= 0 && right.high <= 0)) result.low = 0;
    if ((left.low >= 0 && right.high <= 0) || (left.high <= 0 && right.low >= 0)) result.high = 0;
    return result;
}

class RangeFinder {
public:
    RangeFinder(GroundTask& task, Account& account) : task_(task), account_(account) {}

    void run() {
        for (Quantity& quantity : task_.quantities) quantity.range = Interval::at(quantity.initial);
        for (has_grown_ = true; std::exchange(has_grown_, false); ++round_) {
            for (Quantity& quantity : task_.quantities)
                if (quantity.kind != Quantity::Kind::stored) quantity.range = computed_range(task_, quantity);
            for (const Operator& op : task_.operators)
                for (const Effect& effect : op.effects)
                    for (const Update& update : effect.updates)
                        if (update.quantity != plan_cost) cover(op, effect, update);
        }
    }

private:
    static bool is_alone(const Operator& op, const Update& update) {
        return std::ranges::all_of(op.effects, [&](const Effect& effect) {
            return std::ranges::all_of(effect.updates, [&](const Update& other) {
                return &other == &update || other.quantity != update.quantity;
            });
        });
    }

    void cover(const Operator& op, const Effect& effect, const Update& update) {
        account_.work(64 + op.effects.size());
        Quantity& quantity = task_.quantities[update.quantity];
        const Linear after = update.assigns ? update.amount : update.amount + Linear::of(update.quantity);
        if (range_of(task_, after).is_empty) return;
        if (quantity.range.is_empty) {
            quantity.range = range_of(task_, after, op, effect);
            quantity.range.may_lack_value = has_grown_ = true;
            return;
        }
        for (const int direction : {-1, 1}) {
            Rational& end = end_of(quantity.range, direction);
            const Rational& limit = end_of(quantity.allowed, direction);
            if (end == limit || !end.has_value()) continue;
            // Several increases add up, so what one of them alone reaches says nothing.
            const bool is_whole_change = update.assigns || is_alone(op, update);
            const Rational reach = furthest(task_, is_whole_change ? after : update.amount, direction, op, effect);
            if (!is_beyond(reach, is_whole_change ? end : 0, direction)) continue;
            // Rather than creep outwards step by step, go to where the step would lead from anywhere at all.
            end = limit;
            has_grown_ = true;
            if (!is_whole_change || round_ >= patient_rounds) continue;
            const Rational leap = furthest(task_, after, direction, op, effect);
            if (is_beyond(limit, leap, direction) && !leap.is_too_long()) end = leap;
        }
    }

    GroundTask& task_;
    Account& account_;
    int round_ = 0;
    bool has_grown_ = false;
};

}  // namespace

void find_ranges(GroundTask& task, Account& account) {
    if (!task.quantities.empty()) RangeFinder(task, account).run();
}

Interval range_of(const GroundTask& task, const Linear& sum) {
    Interval range = Interval::at(sum.constant);
    for (const Linear::Summand& summand : sum.summands) {
        const Interval& part = task.quantities[summand.quantity].range;
        range.may_lack_value = range.may_lack_value || part.may_lack_value;
        range.is_empty = range.is_empty || part.is_empty;
    }
    for (const int direction : {-1, 1}) end_of(range, direction) = furthest(task, sum, direction);
    return range;
}

Interval range_of(const GroundTask& task, const Linear& sum, const Operator& op, const Effect& effect) {
    Interval range = range_of(task, sum);
    if (sum.is_constant()) return range;
    for (const int direction : {-1, 1}) end_of(range, direction) = furthest(task, sum, direction, op, effect);
    return range;
}

bool may_hold(const Inequality& inequality, const Interval& margin) {
    return !margin.is_empty && (!margin.high.has_value() || inequality.is_met_by(margin.high));
}

bool may_fail(const Inequality& inequality, const Interval& margin) {
    return margin.may_lack_value || !inequality.is_met_by(margin.low);
}

void replace_constant_quantities(GroundTask& task, Account& account) {
    std::vector<Linear> meanings;
    const auto rewrite = [&](Linear& sum) {
        account.work(16 * (1 + sum.summands.size()));
        Linear result = {sum.constant};
        for (const auto& [quantity, factor] : sum.summands) result.add(meanings[quantity], factor);
        sum = std::move(result);
    };
    for (Quantity& quantity : task.quantities) {
        rewrite(quantity.left);
        rewrite(quantity.right);
        const Interval& range = quantity.range;
        const bool is_product = quantity.kind == Quantity::Kind::product;
        if (range.is_empty || (!range.may_lack_value && range.low.has_value() && range.low == range.high))
            meanings.push_back({range.is_empty ? Rational::none() : range.low});
        else if (is_product && quantity.left.is_constant())
            meanings.push_back(quantity.right.scaled(quantity.left.constant));
        else if ((is_product || quantity.kind == Quantity::Kind::quotient) && quantity.right.is_constant())
            meanings.push_back(
                quantity.left.scaled(is_product ? quantity.right.constant : 1 / quantity.right.constant));
        else
            meanings.push_back(Linear::of(count_of(meanings)));
    }
    for (Inequality& inequality : task.inequalities) rewrite(inequality.margin);
    rewrite(task.closing_cost);
    for (Operator& op : task.operators)
        for (Effect& effect : op.effects)
            for (Update& update : effect.updates) rewrite(update.amount);
}

}  // namespace precept::detail::planning
