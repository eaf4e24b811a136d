#pragma once

#include <precept/engine/compiler/machine/machine.hpp>

namespace precept::detail {

class Executable;
class Runner;

/// Machine::playouts for any machine: lists every child, and keeps one of each position.
void playouts_by_expansion(Machine& machine, std::span<const Word> position, Games games, Budget& budget, Tally& into);

/// Machine::playouts for a machine with a program, which draws its moves itself wherever it can.
void play_random_games(Machine& machine, const Executable& executable, Runner& runner, const Word* position,
                       Games games, Budget& budget, Tally& into);

}  // namespace precept::detail
