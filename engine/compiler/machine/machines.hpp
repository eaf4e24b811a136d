// The three kinds of Machine, and what they have in common.
#pragma once

#include <precept/engine/compiler/machine/machine.hpp>

#include <memory>

namespace precept::detail {

class Executable;

std::unique_ptr<Machine> make_plain_machine(const Rules& rules);

/// Hands whatever its program cannot judge to a plain machine. It ignores `:best`, `:leaves` and `:routes`, and for
/// rules that have them it throws Trouble instead.
std::unique_ptr<Machine> make_bitboard_machine(const Executable& executable);

/// For rules that sift their moves, which a bitboard machine does not. The executable must have no lone planes.
std::unique_ptr<Machine> make_sifting_machine(const Executable& executable);

/// Names and weighs moves of which only the binding and the position are known, and sorts them by name.
void name_moves(const Rules& rules, const Word* position, Table<Successor>& moves);

/// Adds a move to a list by its numbers.
void add_numbered(const Rules& rules, const MoveNumbers& numbers, std::uint32_t parent, std::span<const Value> binding,
                  MoveList& into);

/// The move that some numbers stand for.
Binding binding_of(const Rules& rules, const MoveNumbers& numbers, std::span<const MoveNumber> move);

/// Fills in the kinds and payoffs of nodes, from their outcomes and their moves.
void set_kinds(const Rules& rules, const MoveNumbers& numbers, std::span<const Word> positions, TreeNodes& into);

/// One of a position's chance outcomes, by their weights and a random word.
const Successor& draw_outcome(const Table<Successor>& outcomes, Word random);

/// Machine::perft for any machine: expands the positions, `at_once` at a time, and gives their children to
/// Machine::perft.
std::uint64_t perft_by_children(Machine& machine, int words, std::span<const Word> positions, int depth, Budget& budget,
                                std::size_t at_once = 1);

/// Whether an action's `:leaves` holds in a position that one of its moves has made, by the plain evaluator.
bool leaves_hold_plainly(const Rules& rules, int action, const Word* child);

}  // namespace precept::detail
