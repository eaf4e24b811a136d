#pragma once

#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/rules/plain/evaluator.hpp>

namespace precept::detail {

/// How a game with a move to make stands by the match rules alone.
Outcome by_match_rules(const Rules& rules, const Word* position, plain::History history);

/// Machine::playouts with the match rules applied. Each game starts with no history.
void play_random_matches(Machine& machine, const Rules& rules, std::span<const Word> start, Games games, Budget& budget,
                         Tally& into);

}  // namespace precept::detail
