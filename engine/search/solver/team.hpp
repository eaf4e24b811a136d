#pragma once

#include <precept/engine/search/solver/findings.hpp>
#include <precept/engine/search/solver/win_search.hpp>

namespace precept::detail {

/// The ranks that solve one position. Each runs the same methods with a table of its own, and they meet often to
/// pool what they have proved and say where they are.
class Team {
public:
    explicit Team(Cluster& cluster) : cluster_(cluster) {}

    bool is_leader() const { return cluster_.rank() == 0; }
    bool is_alone() const { return cluster_.size() == 1; }

    /// Returns false if some rank has left, which ends the job for all. Throws Halted.
    bool meet(Findings& findings, WinSearch& search);

    /// Every rank calls this last. It returns the leader's solution, with the stop of whichever rank left first.
    Solution part(Solution solution);

private:
    Cluster& cluster_;
    bool has_broken_up_ = false;
};

}  // namespace precept::detail
