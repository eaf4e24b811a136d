#pragma once

#include <precept/engine/compiler/machine/compiled.hpp>

#include <vector>

namespace precept::detail {

/// What a few random games show of some rules. It is the same on every run.
struct Survey {
    Survey(const Rules& rules, const Compiled& compiled, Machine& machine);

    std::vector<Word> positions;  // that the games went through, one after another
    double branching = 0;
    bool is_decisive = false;  // most of the games ended, and not in a draw
    double largest_payoff = 1;

    /// The game is one for two in which CarefulGames are both cheap and often needed. Where moves can come in any
    /// order, many careless games that share what they learn do better.
    bool rewards_care = false;

    /// A mask of the facts that, once a move has added them, mostly hold to the end of the game.
    std::vector<Word> lasting;
};

}  // namespace precept::detail
