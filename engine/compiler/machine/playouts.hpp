#pragma once

#include <precept/engine/compiler/machine/machine.hpp>

#include <functional>

namespace precept::detail {

class Executable;
class Runner;

/// Machine::playouts for any machine: lists every child, and keeps one of each position.
void playouts_by_expansion(Machine& machine, std::span<const Word> position, Games games, Budget& budget, Tally& into);

/// Says for each position, made by a move of this action, whether the action's `:leaves` holds there.
using LeavesTest = std::function<std::vector<bool>(int action, std::span<const Word> children)>;

/// Machine::playouts for a machine with a program, which draws its moves itself wherever it can. `test` is needed only
/// if the rules have `:leaves`.
void play_random_games(Machine& machine, const Executable& executable, Runner& runner, const Word* position,
                       Games games, Budget& budget, Tally& into, const LeavesTest& test = {});

}  // namespace precept::detail
