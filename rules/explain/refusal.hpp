#pragma once

#include <precept/rules/model/move.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// Why a move cannot be played.
struct Refusal {
    enum class Kind : std::uint8_t { not_a_move, off_board, game_over, ambiguous, unfinished, precondition, invariant };

    Kind kind = Kind::not_a_move;
    Text message = {};            // the reason in words, without the move
    Text rule = {};               // the action whose precondition fails, or the invariant that breaks
    Text unmet = {};              // the innermost condition that fails, with values filled in; or what is off the board
    Table<Text> trail = {};       // the derived facts that `unmet` was reached through, outermost first
    Table<Value> cells = {};      // those that `unmet` names
    Table<Text> candidates = {};  // the legal moves that an ambiguous or unfinished text could mean
    bool is_evidence = false;     // `unmet` is no obstacle itself, but shows why a derived fact holds that should not
    bool is_never_met = false;    // the move has the wrong shape: no position would do
    Text sentence = {};           // the reason in the words that the rules give for it, if they give any
    Text prompt = {};             // that of the step which an unfinished move lacks; `message` has it too

    // What a failed precondition consists of, so that a wording for players need guess nothing.
    Binding attempt = {};       // its action or step, and the arguments; no_value for one that the text left open
    Table<Word> position = {};  // the one that it read, which for a step is part of the way through the move
    int missing = -1;           // the predicate of `unmet`, if that is a stored fact which should hold
    int rival = -1;             // the action of `unmet`, if that is a `can` which should not hold
    Table<Value> players = {};  // those that `unmet` names
    Value passed = no_value;    // the cell at fault in a condition on all the cells of a line
    bool is_open = false;       // `unmet` is about an argument that the text left open
};

/// A move that was read, or why there is none.
struct Reading {
    bool legal = false;
    Successor move = {};
    bool progress = false;
    Refusal refusal = {};
};

}  // namespace precept::detail::plain
