#include <precept/engine/planner/search/novelty.hpp>

namespace precept::detail::planning {

Novelty::Novelty(const GroundTask& task, Account& account)
    : facts_(count_of(task.facts)),
      account_(account),
      tables_(account.budget()),
      state_(words_for(facts_)),
      values_(task.quantities.empty() ? 0 : 1 << 15, account.budget()) {}

bool Novelty::has_new_value(const State& state, int estimate) {
    bool is_new = false;
    for (int quantity = 0; quantity < count_of(state.codes); ++quantity) {
        const auto bit = static_cast<int>(mix(mix(estimate, Word(quantity) << 32), state.codes[quantity]) &
                                          (64 * values_.size() - 1));
        is_new = is_new || !has_bit(values_.data(), bit);
        add_bit(values_.data(), bit);
    }
    return is_new;
}

Novelty::Table& Novelty::table_for(int estimate) {
    constexpr std::size_t most_bytes_a_table = 2 << 20;
    constexpr std::size_t most_bytes = 256 << 20;
    if (estimate >= count_of(tables_)) tables_.resize(estimate + 1, Table(account_.budget()));
    Table& table = tables_[estimate];
    if (!table.empty()) return table;
    const std::size_t bytes = facts_ * state_.size() * sizeof(Word);
    const bool pairs =
        bytes <= most_bytes_a_table && bytes_ + bytes <= std::min(most_bytes, account_.budget().memory() / 8);
    if (pairs) bytes_ += bytes;
    table.resize(state_.size() * (pairs ? 1 + facts_ : 1));
    return table;
}

bool Novelty::merge_into(Word* row) {
    Word fresh = 0;
    for (int i = 0, words = count_of(state_); i < words; ++i) {
        fresh |= state_[i] & ~row[i];
        row[i] |= state_[i];
    }
    return fresh != 0;
}

int Novelty::rate(const State& state, int estimate) {
    std::fill(state_.begin(), state_.end(), 0);
    for (const Fact fact : state.facts) add_bit(state_.data(), fact);
    Table& table = table_for(estimate);
    bool new_pair = false;
    account_.work(state.codes.size() + state.facts.size() * (table.size() > state_.size() ? 1 + state_.size() / 4 : 1));
    if (table.size() > state_.size())
        for (const Fact fact : state.facts) new_pair |= merge_into(&table[(1 + fact) * state_.size()]);
    const bool new_value = has_new_value(state, estimate);
    if (merge_into(table.data()) || new_value) return 1;
    return new_pair ? 2 : 3;
}

}  // namespace precept::detail::planning
