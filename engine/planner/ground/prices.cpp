#include <precept/engine/planner/ground/prices.hpp>
#include <precept/engine/planner/ground/ranges.hpp>

namespace precept::detail::planning {
namespace {

/// Sums of a few million of these still fit a Cost.
constexpr Cost dearest_step = Cost{1} << 40;

/// For costs that depend on the state. It makes whole any with five decimal places, and halves down to 1/256, and
/// ninths.
constexpr Cost fine_scale = 7'200'000;

void each_surcharge(const Operator& op, const auto& visit) {
    for (const Effect& effect : op.effects)
        for (const Update& update : effect.updates)
            if (update.quantity == plan_cost) visit(effect, update.amount);
}

/// The least that makes every constant cost whole, or 1 if that would make them too large.
Cost scale_for(const GroundTask& task) {
    Rational scale = 1;
    Rational dearest = 1;
    bool varies = !task.closing_cost.is_constant();
    for (const Operator& op : task.operators) {
        dearest = std::max(dearest, Rational(op.cost));
        each_surcharge(op, [&](const Effect&, const Linear& amount) {
            varies = varies || !amount.is_constant();
            if (!amount.constant.has_value() || scale > dearest_step) return;
            scale = scale * (scale * amount.constant).denominator();
            dearest = std::max(dearest, amount.constant * amount.constant.sign());
        });
    }
    if (const Rational finer = scale * (scale / fine_scale).denominator(); varies && finer * dearest <= dearest_step)
        scale = finer;
    return scale * dearest <= dearest_step ? *scale.whole() : 1;
}

}  // namespace

Rational least_surcharge(const GroundTask& task, const Operator& op) {
    Rational least = 0;
    each_surcharge(op, [&](const Effect& effect, const Linear& amount) {
        const Interval range = range_of(task, amount, op, effect);
        if (!range.is_empty && (effect.condition.empty() || !(range.low > 0))) least = least + range.low;
    });
    return least;
}

void settle_prices(GroundTask& task) {
    task.cost_scale = scale_for(task);
    for (Operator& op : task.operators) {
        const Rational fixed = op.cost;
        const Rational least = fixed + least_surcharge(task, op);
        if (!(least >= 0) && task.gainful_atom < 0) task.gainful_atom = op.atom;
        op.cost = least > 0 ? *std::min((least * task.cost_scale).floor(), Rational(dearest_step)).whole() : 0;
        const Rational rest = fixed - Rational(op.cost) / task.cost_scale;
        if (rest.sign() == 0) continue;
        if (!op.effects[0].condition.empty()) op.effects.emplace(op.effects.begin());
        std::vector<Update>& updates = op.effects[0].updates;
        updates.push_back({plan_cost, {rest}});
        merge_increases(updates);
    }
}

}  // namespace precept::detail::planning
