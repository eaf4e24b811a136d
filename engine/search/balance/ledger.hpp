#pragma once

#include <precept/engine/search/balance/study.hpp>

#include <map>
#include <string>
#include <vector>

namespace precept::detail {

/// Adds up games for a Study. It keeps only counts, so the order of the games makes no difference.
class Ledger {
public:
    explicit Ledger(const Match& start);

    /// `looks_at_moves` also counts the branching and the uses, which may cost as much as playing did.
    void add_between_equals(const Match& game, bool looks_at_moves);
    void add_opening(const Match& game);
    void add_unequal(const Match& game, int favoured);

    Study report() const;

private:
    /// How many games had each outcome, by its status and its player.
    using Results = std::map<std::pair<Status, int>, std::uint64_t>;

    struct Choices {
        std::uint64_t positions = 0;
        std::uint64_t moves = 0;
    };

    void count_uses(const LegalMove& chosen, const std::vector<LegalMove>& offered);
    Study::Group group_of(const std::string& name, const Results& results) const;

    Game game_;
    std::size_t first_ply_;  // the plies before it led to the start
    Study totals_;
    Results equals_;
    Results unequal_;  // with the favoured player as the first
    int opener_ = 0;
    std::map<std::string, Results> openings_;
    std::map<std::string, Results> endings_;
    std::vector<Choices> choices_;  // by ply
};

}  // namespace precept::detail
