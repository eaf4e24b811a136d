#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

#include <set>
#include <vector>

namespace precept::detail::bitboard {

/// For each play that a move can come to, a bound on how many whole moves can begin with one of its candidates. It is 0
/// where no small bound is known.
class Allowances {
public:
    Allowances(const Program& program, const Stage& start);

    std::vector<int> of_plays(const Stage& stage);

    /// The steps that have an allowance. Each comes after all that it may go on to, unless they lead back to it.
    const std::vector<int>& steps() const { return steps_; }
    bool has_cycle() const { return !recurring_.empty(); }

private:
    static constexpr int unvisited = -1;
    static constexpr int under_way = -2;

    int of_step(int index);
    int bound_of(const Stage& step);

    const Program& program_;
    std::vector<int> of_step_;
    std::vector<int> steps_;
    std::set<int> recurring_;  // steps that lead back to themselves
    std::set<int> branching_;  // those of them that offer a choice on the way
};

}  // namespace precept::detail::bitboard
