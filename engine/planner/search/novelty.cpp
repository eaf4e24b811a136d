#include <precept/engine/planner/search/novelty.hpp>

namespace precept::detail::planning {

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
    if (table.size() > state_.size())
        for (const Fact fact : state.facts) new_pair |= merge_into(&table[(1 + fact) * state_.size()]);
    if (merge_into(table.data())) return 1;
    return new_pair ? 2 : 3;
}

}  // namespace precept::detail::planning
