#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>
#include <precept/engine/planner/store/bits.hpp>

#include <optional>

namespace precept::detail::planning {

/// A symmetric relation on facts. A fact that can hold at all is paired with itself.
class Pairs {
public:
    Pairs(int facts, Account& account)
        : words_(words_for(facts)), bits_(static_cast<std::size_t>(facts) * words_, account.budget()) {}

    int words() const { return words_; }
    Word* row(Fact fact) { return bits_.data() + static_cast<std::size_t>(fact) * words_; }
    const Word* row(Fact fact) const { return bits_.data() + static_cast<std::size_t>(fact) * words_; }
    bool has(Fact one, Fact other) const { return has_bit(row(one), other); }

    bool has_with_all(Fact one, std::span<const Fact> others) const {
        return std::all_of(others.begin(), others.end(), [&](Fact other) { return has(one, other); });
    }

    bool has_all(std::span<const Fact> facts) const {
        return std::all_of(facts.begin(), facts.end(), [&](Fact fact) { return has_with_all(fact, facts); });
    }

private:
    int words_;
    Metered<Word> bits_;
};

/// The pairs of stored facts that some states may hold, and the operators that may be used among those states.
struct PairAnalysis {
    Pairs pairs;
    std::vector<bool> usable;
};

/// The stored facts among `literals` that are negated, or that are not.
Facts stored_facts(const GroundTask& task, const GroundLiterals& literals, bool negated);
Facts initial_facts(const GroundTask& task);

/// Whether the task is small enough for the two analyses below.
bool can_pair_facts(const GroundTask& task, Account& account);

/// Covers the states that can be reached from the start. Gives up once the account's steps pass `last_step`.
std::optional<PairAnalysis> pairs_from_start(const GroundTask& task, std::uint64_t last_step, Account& account);

/// Covers those of the reachable states from which the goal can be reached.
std::optional<PairAnalysis> pairs_towards_goal(const GroundTask& task, const PairAnalysis& reachable,
                                               std::uint64_t last_step, Account& account);

}  // namespace precept::detail::planning
