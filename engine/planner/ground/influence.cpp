#include <precept/engine/planner/ground/influence.hpp>
#include <precept/engine/planner/ground/ranges.hpp>

namespace precept::detail::planning {
namespace {

bool is_computed(const Quantity& quantity) {
    return quantity.kind == Quantity::Kind::product || quantity.kind == Quantity::Kind::quotient;
}

void collect_sources(const GroundTask& task, const Linear& sum, std::vector<int>& into) {
    for (const Linear::Summand& summand : sum.summands) {
        const Quantity& quantity = task.quantities[summand.quantity];
        into.push_back(summand.quantity);
        collect_sources(task, quantity.left, into);
        collect_sources(task, quantity.right, into);
    }
}

}  // namespace

Influence::Influence(const GroundTask& task, Account& account)
    : task_(task), account_(account), indicators_(task.facts.size(), -1), readers_(account.budget()) {
    for (int quantity = 0; quantity < count_of(task.quantities); ++quantity)
        if (task.quantities[quantity].fact >= 0) indicators_[task.quantities[quantity].fact] = quantity;
    Lists<int> sources(account.budget());
    for (const Inequality& inequality : task.inequalities) {
        touched_.clear();
        collect_sources(task, inequality.margin, touched_);
        make_set(touched_);
        sources.add(touched_);
        const Interval range = range_of(task, inequality.margin);
        is_settled_.push_back(!may_hold(inequality, range) || !may_fail(inequality, range));
    }
    readers_ = sources.inverted(count_of(task.quantities));
}

const std::vector<Sway>& Influence::of(const Operator& op, const Effect& effect) {
    sways_.clear();
    if (task_.inequalities.empty()) return sways_;
    touched_.clear();
    const auto touch = [&](int quantity) {
        if (quantity >= 0) touched_.insert(touched_.end(), readers_[quantity].begin(), readers_[quantity].end());
    };
    for (const Update& update : effect.updates) touch(update.quantity);
    for (const GroundLiteral result : effect.results) touch(indicators_[fact_of(result)]);
    make_set(touched_);
    account_.work(64 * touched_.size());
    for (const int inequality : touched_)
        if (!is_settled_[inequality]) sways_.push_back(sway(op, effect, inequality));
    return sways_;
}

/// By how much a result changes its fact's indicator.
Linear Influence::step_of(const Operator& op, const Effect& effect, GroundLiteral result) const {
    const Linear after = {is_negative(result) ? 0 : 1};
    if (set_has(op.precondition, opposite(result)) || set_has(effect.condition, opposite(result)))
        return {is_negative(result) ? -1 : 1};
    return after - Linear::of(indicators_[fact_of(result)]);
}

// If an operator's effects together raise a margin, at least one of them does. So each can be judged alone, but for
// what they leave the margin at.
Sway Influence::sway(const Operator& op, const Effect& effect, int index) const {
    const Inequality& inequality = task_.inequalities[index];
    const Linear& margin = inequality.margin;
    const bool is_only_effect = op.effects.size() == 1;
    Sway result = {index};
    for (const Linear::Summand& summand : margin.summands) {
        const Quantity& quantity = task_.quantities[summand.quantity];
        if (is_computed(quantity) || (quantity.fact >= 0 && !is_only_effect)) return result;
    }

    Linear change;
    bool assigns = false;
    bool gives_value = false;
    int last_assigned = -1;  // assignments that agree count once
    for (const Update& update : effect.updates) {
        if (update.quantity == plan_cost || update.quantity == last_assigned) continue;
        if (!std::ranges::binary_search(margin.summands, update.quantity, {}, &Linear::Summand::quantity)) continue;
        const Rational factor = margin.factor_of(update.quantity);
        change.add(update.amount, factor);
        if (!update.assigns) continue;
        change.add(Linear::of(last_assigned = update.quantity), -factor);
        assigns = true;
        gives_value = gives_value || task_.quantities[update.quantity].range.may_lack_value;
    }
    for (const GroundLiteral literal : effect.results)
        if (const int indicator = indicators_[fact_of(literal)]; indicator >= 0)
            change.add(step_of(op, effect, literal), margin.factor_of(indicator));
    change = change.without_zeros();

    if (!gives_value && !(assigns && !is_only_effect)) {
        const Interval range = range_of(task_, change, op, effect);
        result.may_meet = !(range.high <= 0);
        result.may_break = !(range.low >= 0);
        result.most = range.high;
    }
    if (!assigns) {
        if (!change.is_constant()) result.foothold = {change, true};
        result.gain = std::move(change);
    } else if (is_only_effect) {
        const Linear after = (margin + change).without_zeros();
        const Interval range = range_of(task_, after, op, effect);
        result.may_meet = result.may_meet && may_hold(inequality, range);
        result.may_break = result.may_break && may_fail(inequality, range);
        if (!after.is_constant()) result.foothold = {after, inequality.strict};
    }
    // What holds already need not be met.
    if (set_has(op.precondition, positive(inequality.fact))) result.may_meet = false;
    return result;
}

void add_footholds(GroundTask& task, Account& account) {
    constexpr int most_for_an_inequality = 4;
    if (task.inequalities.empty()) return;
    const std::size_t most = 1000 + (1 + most_for_an_inequality) * task.inequalities.size();
    Influence influence(task, account);
    InequalityIndex index(task, account.budget());
    for (const Operator& op : task.operators)
        for (const Effect& effect : op.effects)
            for (const Sway& sway : influence.of(op, effect))
                if (sway.may_meet && sway.foothold && task.inequalities.size() < most &&
                    may_fail(*sway.foothold, range_of(task, sway.foothold->margin, op, effect)))
                    index.insert(*sway.foothold, task);
}

}  // namespace precept::detail::planning
