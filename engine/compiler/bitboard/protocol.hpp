// What each job of a program reads and writes. The code that builds a job and the code that runs it, in batches or as
// generated C++, agree on nothing but this file.
//
// A job's inputs and outputs are columns, with one word for each position. Most jobs have an output `trouble`, which is
// not 0 where only the plain evaluator can say what happens; its other outputs then mean nothing.
#pragma once

#include <precept/rules/model/outcome.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail::bitboard {

/// An outcome as a word, which is 0 while the game goes on.
constexpr Word outcome_word(Status status, Word player = 0) { return static_cast<Word>(status) | player << 2; }
constexpr Outcome outcome_in(Word word) {
    return {static_cast<Status>(word & 3), static_cast<std::uint8_t>(word >> 2)};
}

/// Added to the outcome of a game that an end rule has cut short, if it would be another with the mover stuck. Only
/// making the moves that were cut off can tell which it is. See Stage::past_the_end.
inline constexpr Word unless_stuck = Word{1} << 63;

/// In place of an outcome: only making the moves can tell.
inline constexpr Word unsure = ~Word{0};

constexpr bool is_settled(Word outcome) { return outcome < unless_stuck; }

/// Where a position goes next. Most destinations are stages, of which the first are the players' own.
struct Destinations {
    /// Nowhere: the move broke an invariant, or the position has been dealt with.
    static constexpr Word discarded = ~Word{0};

    int players = 0;
    int stages = 0;

    /// Whether the move is over, and this is the player to move next.
    constexpr bool is_player(Word destination) const { return destination < static_cast<Word>(players); }

    /// Back to the same player's stage, for a listing that looks at each move. See Listed::doubtful_families.
    constexpr int closer_look(int player) const { return stages + player; }

    constexpr int stage_at(int destination) const { return destination < stages ? destination : destination - stages; }
    constexpr int count() const { return stages + players; }
};

/// The columns of a batch of positions. The position's own words come first. These are the inputs of nearly every job,
/// and also the outputs of a move.
struct Columns {
    constexpr Columns(int position_words, int carried_words, int answer_words, bool has_chance = false)
        : tag(position_words),
          weight(has_chance ? tag + 1 : -1),
          carried(tag + (has_chance ? 2 : 1)),
          answers(carried + carried_words),
          width(answers + answer_words),
          code(width),
          destination(width),
          trouble(width + 1),
          count(width + 2) {}

    int tag;          // the caller's, handed from each position to its children
    int weight;       // coming out of a move: that of a chance outcome, or else 0. Only games with chance have it
    int carried;      // the arguments that `then` gave to a step: a plane for a cell, otherwise one word
    int answers;      // to the program's questions. They are filled in just before a job that reads them
    int width;        // how many columns there are so far
    int code;         // only going into a move: which of its stage's moves it is
    int destination;  // only coming out of a move
    int trouble;      // only coming out of a move
    int count;
};

/// Where a move's code keeps one argument. The code's lowest bits are the anchor.
struct Field {
    int lone_plane = -1;   // if it is that plane's cell, and so is not kept
    bool is_cell = false;  // then it is relative to the anchor
    int shift = 0;
    int width = 0;
    std::int64_t low = 0;

    constexpr Value value_in(Word code, int anchor_bits) const {
        const Word anchor = is_cell ? code & ((Word{1} << anchor_bits) - 1) : 0;
        return static_cast<Value>(low + static_cast<std::int64_t>((code >> shift & ((Word{1} << width) - 1)) + anchor));
    }
};

/// The outputs of a listing. It has either an outcome or a destination.
struct ListingOutput {
    enum : std::uint8_t {
        outcome,      // at the start of a move: how the game stands, if the position turns out to have no children
        destination,  // where the position itself goes: in a step that has no binding, or for a closer look
        trouble,
        counted,      // how many moves are only counted, and not in the columns below
        first_moves,  // from here on, the moves of each MoveColumn: a bit for each
    };
};

/// The outputs of a job that gives one word for each position, such as a count. A judgement's answer is an outcome or
/// `unsure`.
struct AnswerOutput {
    enum : std::uint8_t { answer, trouble, count };
};

/// The outputs of an action's `:leaves`, for the position after a move. Which one counts depends on the replies.
struct LeavesOutput {
    enum : std::uint8_t { if_free, if_stuck, trouble, count };
};

/// The outputs of the `:best` terms, for the position after a move.
struct MeritOutput {
    enum : std::uint8_t { trouble, first_merit };
};

/// The outputs of a look ahead: the words of the position after a move, and then what that position is like.
struct ForesightColumns {
    constexpr explicit ForesightColumns(int position_words)
        : outcome(position_words),
          trouble(outcome + 1),
          replies(trouble + 1),
          is_lost(replies + 1),
          threatens(is_lost + 1),
          threats(threatens + 1),
          count(threats + 1) {}

    int outcome;
    int trouble;
    int replies;    // how many moves it has
    int is_lost;    // not 0 only if one of those wins for its player at once
    int threatens;  // a hint: not 0 if the player who has just moved could win by moving again
    int threats;    // a hint: how many empty cells would make that player win
    int count;
};

/// In place of a random move's outcome, with its action added: the move was made, but its `:leaves` is not yet tested.
inline constexpr Word untested_move = unless_stuck | Word{1} << 62;

constexpr bool is_untested(Word outcome) { return outcome >> 32 == untested_move >> 32; }

/// The columns of a ply of random games. The position's words and the generator are both inputs and outputs.
struct RandomGameColumns {
    constexpr explicit RandomGameColumns(int position_words)
        : generator(position_words), outcome(generator + 1), count(outcome + 1) {}

    int generator;  // the state of a source of random numbers: any number from 1 to 2^60
    int outcome;    // 0 if a legal move was made. One that is neither settled nor untested asks for a full list
    int count;
};

}  // namespace precept::detail::bitboard
