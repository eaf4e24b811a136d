// A game's rules as circuits. docs/compiler.md defines the terms that this folder uses, and works through an example.
#pragma once

#include <precept/engine/compiler/bitboard/protocol.hpp>
#include <precept/engine/compiler/bitboard/questions.hpp>
#include <precept/engine/compiler/bitboard/scope.hpp>

namespace precept::detail::bitboard {

/// The moves of one action that differ only in where they are on the board: one for each cell of a set.
struct Family {
    int play = 0;
    std::vector<Bound> arguments;  // those that the mover chooses: constant, anchored, or a lone plane's point
    Cells cells = {};              // the anchors that are legal; bit 0 for an action without cells
    int twin_of = 0;               // the first family whose moves differ from these only in unused arguments
    int rival_of = 0;              // the first of some families that never share an anchor unless there is trouble
};

/// What one action does at one stage. All of its families share this.
struct Play {
    int action = 0;
    std::vector<Field> fields;

    /// From a batch's columns and the chosen arguments to the columns of the child. A cell argument is a plane with one
    /// bit, and any other is one word.
    Circuit effect;
    std::vector<int> steps;      // the stages that it may go on to
    bool is_compared = false;    // `:best` or `:routes` may have a say where such a move is possible
    int fixed_destination = -1;  // if it is the same for every move

    bool may_continue() const { return !steps.empty(); }
};

/// A point at which one player chooses: the start of a move, or a step within one.
struct Stage {
    Value mover = 0;
    int step = -1;  // the action, within a move
    int given = 0;  // how many of its arguments are carried

    /// Costly parts of the preconditions are left out of the families. An effect tests them, and discards the child if
    /// they fail. That suits a random move, which needs them for only one candidate.
    bool defers = false;

    /// From a batch's columns to what Choices holds. Read it through embed_choices.
    Circuit choices;
    Wire ending_trouble = Circuit::zero;  // in `choices`: the part of its trouble that is due to the end rules

    /// Where the outcome can be `unless_stuck`, the stage has a copy that is *past the end*. The copy lists the moves
    /// that the end rules cut off, and gives the outcome if the mover is stuck.
    int past_the_end = -1;
    Wires outputs_past_the_end;    // wires of `choices`, which become the copy's outputs
    bool is_past_the_end = false;  // this is such a copy

    std::vector<Family> families;
    std::vector<Play> plays;
    int anchor_bits = 0;
    int play_shift = 0;  // where a code keeps the index of its play

    /// The code of a family's move at anchor 0. Adding an anchor gives the code of the move there.
    Word code(const Family& family, const Grid& grid) const;
};

/// A game's rules as circuits. Stage `p` is the start of a move by player `p`.
struct Program {
    /// Throws Unsupported. Without `trust_lone_planes` it takes no plane to be lone, and so also runs the positions
    /// that `fits` would refuse.
    Program(const Rules& source, bool trust_lone_planes);

    /// Whether each lone plane has at most one cell in this position, and so in all that follow.
    bool fits(const Word* position) const;

    /// A circuit whose inputs are a batch's columns.
    Circuit over_columns() const;

    /// The stage of a step, which is added if it is new.
    int stage_of(Value mover, int step, int given);

    /// The stage at which to look for the answers to a question.
    int stage_asking(Value mover, const Question& question) const;

    Destinations destinations() const { return {rules.players, static_cast<int>(stages.size())}; }
    bool has_invariants() const { return !violations.empty(); }

    const Rules& written;
    Grid grid;
    const Questions questions;
    const Rules& rules;  // as written, but for the questions
    Columns layout;
    std::vector<int> lone_planes;
    TimelessSets timeless_sets;
    std::vector<Stage> stages;
    std::vector<Stage> deferring;     // for each player, if any precondition has a costly part
    std::vector<Circuit> violations;  // for each mover, from the columns after a move to whether it broke an invariant
    std::vector<Circuit> merits;      // for each mover, the `:best` terms
    std::map<std::pair<Value, int>, Circuit> leaves;  // by the player who is to reply, and the action
};

}  // namespace precept::detail::bitboard
