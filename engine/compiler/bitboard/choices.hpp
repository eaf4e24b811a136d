// The parts of translating a stage: choices.cpp, effects.cpp, end_rules.cpp and clashes.cpp.
#pragma once

#include <precept/engine/compiler/bitboard/constants.hpp>
#include <precept/engine/compiler/bitboard/namesakes.hpp>

namespace precept::detail::bitboard {

/// Fills in a stage of which only the mover and the step are known.
void translate_stage(Program& program, Stage& stage);

/// Whether a deferring stage would leave anything out.
bool has_costly_preconditions(const Rules& rules, const Grid& grid);

/// The conjuncts of an action's precondition that a stage tests in its families, and those that it leaves to the
/// effect.
struct Precondition {
    Goals listed;
    Goals deferred;
};
Precondition split_precondition(const Constants& constants, const Rules& rules, const Stage& stage,
                                const Action& action);

/// Binds parameters to consecutive wires: a plane for a cell, otherwise one word.
void bind_to_wires(Translator& translator, std::span<const Node> variables, std::span<const Wire> wires, Scope& scope);

/// The outputs of Stage::choices, in the order in which choices_in reads them.
Wires outputs_of(const Stage& stage, const Grid& grid, Wire outcome, Wire trouble);

/// What the action `play.action` does at this stage.
void translate_effect(Program& program, const Stage& stage, Play& play);

/// Whether an end rule holds, and what it says.
struct Ending {
    Wire reached = Circuit::zero;
    Wire outcome = Circuit::zero;
    Wire trouble = Circuit::zero;
};

/// Takes away the moves of finished games, and gives the outcome for a position that has no children.
Ending apply_end_rules(const Program& program, Translator& translator, Stage& stage);

/// The truth that two of the stage's legal moves may have one name. Fills in Family::rival_of.
Wire names_clash(const Program& program, Stage& stage, Namesakes namesakes);

}  // namespace precept::detail::bitboard
