#include <precept/engine/planner/search/reckoner.hpp>
#include <precept/engine/planner/store/bits.hpp>

#include <cmath>

namespace precept::detail::planning {

Reckoner::Reckoner(const GroundTask& task, const Packing& packing, Account& account)
    : task_(task),
      packing_(packing),
      account_(account),
      codes_(account.budget()),
      margins_(account.budget()),
      readers_(account.budget()),
      stale_(words_for(count_of(task.inequalities))) {
    Lists<int> reads(account.budget());
    for (const Inequality& inequality : task.inequalities) {
        std::vector<RealSummand> margin = {{-1, inequality.margin.constant.real()}};
        std::vector<int> quantities;
        for (const auto& [quantity, factor] : inequality.margin.summands) {
            margin.push_back({quantity, factor.real()});
            quantities.push_back(quantity);
        }
        margins_.add(margin);
        reads.add(quantities);
    }
    readers_ = reads.inverted(count_of(task.quantities));
}

void Reckoner::write_start(Word* state) {
    for (int index = 0; index < count_of(task_.quantities); ++index)
        if (task_.quantities[index].kind == Quantity::Kind::stored)
            packing_.set_code(state, index, codes_.code_of(task_.quantities[index].initial));
}

void Reckoner::reckon(State& state) {
    const int quantities = count_of(task_.quantities);
    if (quantities == 0 && stale_.empty()) return;
    const bool is_first = state.margins.empty();
    if (is_first) {
        state.values.resize(quantities);
        state.reals.resize(quantities);
        state.codes.resize(quantities);
        state.margins.resize(task_.inequalities.size());
        state.met.resize(stale_.size());
        for (int inequality = 0; inequality < margins_.size(); ++inequality) add_bit(stale_.data(), inequality);
    }
    for (int index = 0; index < quantities; ++index) {
        const Quantity& quantity = task_.quantities[index];
        if (quantity.kind == Quantity::Kind::stored || quantity.kind == Quantity::Kind::indicator) {
            const int code = quantity.fact < 0
                                 ? packing_.code(state.words.data(), index)
                                 : codes_.code_of(packing_.has(state.words.data(), quantity.fact) ? 1 : 0);
            if (std::exchange(state.codes[index], code) == code && !is_first) continue;
            state.values[index] = codes_[code];
        } else {
            state.values[index] = computed(quantity, state.values);
            account_.work(16);
        }
        state.reals[index] = state.values[index].real();
        for (const int inequality : readers_[index]) add_bit(stale_.data(), inequality);
        account_.work(4 + 3 * readers_[index].size() + state.values[index].burden());
    }
    for (int word = 0; word < count_of(stale_); ++word) {
        for_each_bit(std::exchange(stale_[word], 0), word, [&](int inequality) { judge(inequality, state); });
        for_each_bit(state.met[word], word, [&](int inequality) {
            const Fact fact = task_.inequalities[inequality].fact;
            packing_.add(state.words.data(), fact);
            state.facts.push_back(fact);
        });
    }
    account_.work((quantities + state.facts.size()) / 2);
}

// Doubles settle nearly every case. Fractions are needed only where the margin is so near 0 that rounding could matter.
void Reckoner::judge(int index, State& state) const {
    constexpr double rounding = 1e-7;
    constexpr double tiny = 1e-100;
    double margin = 0;
    double size = 0;
    for (const auto [quantity, factor] : margins_[index]) {
        const double part = quantity < 0 ? factor : factor * state.reals[quantity];
        margin += part;
        size += std::abs(part);
    }
    bool is_met = margin > 0;
    if (!(std::abs(margin) > rounding * size + tiny)) {
        const Rational exact = task_.inequalities[index].margin.value(state.values);
        is_met = task_.inequalities[index].is_met_by(exact);
        margin = exact.real();
    }
    state.margins[index] = margin;
    (is_met ? add_bit : remove_bit)(state.met.data(), index);
}

void Reckoner::update(const State& state, const Effect& effect, Word* next) {
    for (const Update& update : effect.updates) {
        if (update.quantity == plan_cost) continue;
        Rational value = update.amount.value(state.values);
        if (!update.assigns) value = value + codes_[packing_.code(next, update.quantity)];
        packing_.set_code(next, update.quantity, codes_.code_of(value));
        account_.work(12 + value.burden());
    }
}

bool Reckoner::accepts(const Operator& op, const Word* next) {
    for (const Effect& effect : op.effects) {
        for (const Update& update : effect.updates) {
            if (update.quantity == plan_cost) continue;
            const Rational value = codes_[packing_.code(next, update.quantity)];
            const Interval& allowed = task_.quantities[update.quantity].allowed;
            has_met_long_number_ = has_met_long_number_ || value.is_too_long();
            if (value < allowed.low || value > allowed.high || value.is_too_long()) return false;
        }
    }
    return true;
}

}  // namespace precept::detail::planning
