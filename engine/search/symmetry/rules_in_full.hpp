#pragma once

#include <precept/engine/search/symmetry/formulas.hpp>

namespace precept::detail {

/// What cannot be written out in place, because it refers to itself: recursive facts, and calls of steps.
using Definitions = std::unordered_map<Formulas::Id, Formulas::Id>;

/// All that decides a game's moves and results, with every variable replaced by its values and everything timeless
/// worked out. Names, notation, the start, `valid` conditions and match rules are no part of it.
struct RulesInFull {
    Formulas::Id whole = 0;
    Definitions definitions = {};
};

/// Throws TooLargeToGround or Halted.
RulesInFull write_out_rules(const Rules& rules, Formulas& formulas);

/// If `condition` says that some chain of neighbours joins two sets, returns a formula that says so without saying from
/// which end the rules follow the chain. Otherwise returns `condition`.
Formulas::Id undirected(Formulas::Id condition, const Definitions& definitions, Formulas& formulas);

}  // namespace precept::detail
