#pragma once

#include <precept/engine/compiler/machine/machine.hpp>

namespace precept::detail {

/// Machine::playouts with the match rules applied. Each game starts with no history.
void play_random_matches(Machine& machine, const Rules& rules, std::span<const Word> start, Games games, Budget& budget,
                         Tally& into);

}  // namespace precept::detail
