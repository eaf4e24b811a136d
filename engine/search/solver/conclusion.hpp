#pragma once

#include <precept/engine/search/solver/findings.hpp>
#include <precept/engine/search/solver/retrograde.hpp>
#include <precept/engine/search/solver/win_search.hpp>

namespace precept::detail {

// These fill in a solution's `moves`, `verdict`, `best` and `line`. They throw Halted.

void conclude(const Position& root, const Retrograde& table, Budget& budget, Solution& into);

/// The findings must decide the root. The search proves the moves of the line, unless the planner has one.
void conclude(const Findings& findings, WinSearch& search, Budget& budget, Solution& into);

}  // namespace precept::detail
