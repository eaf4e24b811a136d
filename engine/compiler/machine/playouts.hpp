#pragma once

#include <precept/engine/compiler/machine/machine.hpp>

namespace precept::detail {

class Executable;
class Runner;

/// Machine::playouts for any machine: lists every child, and keeps one of each position.
void playouts_by_expansion(Machine& machine, std::span<const Word> position, std::uint64_t seed, int count,
                           Budget& budget, Tally& into);

/// Whether a program draws its own random moves, which needs them all to be plain.
bool draws_own_moves(const Executable& executable);

/// Machine::playouts for such a program. Returns false if it meets trouble, and then leaves `into` as it was.
bool playouts_in_lanes(const Executable& executable, Runner& runner, const Word* position, std::uint64_t seed,
                       int count, Tally& into);

}  // namespace precept::detail
