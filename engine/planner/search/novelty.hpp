#pragma once

#include <precept/engine/planner/search/space.hpp>
#include <precept/engine/planner/store/bits.hpp>

namespace precept::detail::planning {

/// Tells how new a state is among those that had the same estimate. Going for new states gets a search off the
/// plateaus where its heuristics see no difference.
class Novelty {
public:
    Novelty(const GroundTask& task, Account& account);

    /// 1 if it is the first to hold some fact or to give a quantity some value, 2 if the first to hold some pair of
    /// facts, and otherwise 3.
    int rate(const State& state, int estimate);

private:
    /// A row of the facts seen, then, while there is room, a row for each fact of those seen with it.
    using Table = Metered<Word>;

    Table& table_for(int estimate);
    bool merge_into(Word* row);
    bool has_new_value(const State& state, int estimate);

    int facts_;
    Account& account_;
    Metered<Table> tables_;
    std::size_t bytes_ = 0;
    std::vector<Word> state_;
    Metered<Word> values_;  // a bit for each hash of an estimate, a quantity and a value
};

}  // namespace precept::detail::planning
