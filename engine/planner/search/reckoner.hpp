#pragma once

#include <precept/engine/planner/search/packing.hpp>
#include <precept/engine/planner/search/state.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// Does the arithmetic of a task's states. The codes in the states that it writes mean nothing to any other.
class Reckoner {
public:
    Reckoner(const GroundTask& task, const Packing& packing, Account& account);

    void write_start(Word* state);

    /// Works out a state's quantities from its words, and adds the facts of the inequalities that they meet.
    void reckon(State& state);

    /// Makes an effect's updates in `next`.
    void update(const State& state, const Effect& effect, Word* next);

    /// Whether the quantities that an operator has updated are allowed, and are short enough to go on with.
    bool accepts(const Operator& op, const Word* next);

    /// Whether it has ever turned down a number only for its length. A search has then not seen everything.
    bool has_met_long_number() const { return has_met_long_number_; }

private:
    struct RealSummand {
        int quantity = -1;  // -1 for the constant
        double factor = 0;
    };

    void judge(int inequality, State& state) const;

    const GroundTask& task_;
    const Packing& packing_;
    Account& account_;
    NumberCodes codes_;
    Lists<RealSummand> margins_;  // by inequality
    Lists<int> readers_;          // by quantity
    std::vector<Word> stale_;     // a bit for each inequality
    bool has_met_long_number_ = false;
};

}  // namespace precept::detail::planning
