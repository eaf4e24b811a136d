#pragma once

#include <precept/engine/compiler/machine/machine.hpp>

#include <vector>

namespace precept::detail {

/// What a few random games show of some rules. It is the same on every run.
struct Survey {
    Survey(const Rules& rules, Machine& machine);

    std::vector<Word> positions;  // that the games went through, one after another
    double branching = 0;
    bool is_decisive = false;     // most of the games ended, and not in a draw
    bool has_free_order = false;  // most of what a game adds could have been added by a first move, as in Hex
    double largest_payoff = 1;

    /// A mask of the facts that, once a move has added them, mostly hold to the end of the game.
    std::vector<Word> lasting;
};

}  // namespace precept::detail
