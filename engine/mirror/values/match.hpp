#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

/// A game being played: a starting position and the moves since. A refused move changes nothing.
class Match {
public:
    /// The longest recorded game that is read.
    static constexpr int max_recorded_plies = 100'000;

    /// What is known of the play before a position.
    struct Counters {
        int quiet_plies = 0;  ///< since a move last made progress
        int move_number = 1;  ///< goes up each time the turn comes round to the first player

        bool operator==(const Counters&) const = default;
    };

    explicit Match(const Game& game) : Match(game.start()) {}
    explicit Match(Position start) : Match(std::move(start), Counters{}) {}
    Match(Position start, Counters counters);

    const Game& game() const { return start().game(); }
    const Position& start() const { return moments_.front().position; }
    const Position& position() const { return moments_[played_].position; }

    /// The moves from the start to here. Playing a move invalidates it.
    std::span<const LegalMove> history() const { return {moves_.data(), played_}; }

    /// How the game stands by the end rules, and then by the match rules.
    Outcome outcome() const;

    /// The end rule or match rule behind `outcome`, if the game has ended.
    std::optional<Position::Ending> ending() const;

    /// The position's notices, or none if a match rule has ended the game.
    std::vector<Position::Notice> notices() const;

    /// How many times this position has arisen, counting now.
    int repeats() const;
    Counters counters() const { return moments_[played_].counters; }
    Counters start_counters() const { return moments_.front().counters; }

    /// Plays one move, unless it is illegal or a match rule has ended the game.
    [[nodiscard]] std::optional<Refusal> play(std::string_view move);

    /// Throws std::invalid_argument if `move` was made for another position.
    void play(const LegalMove& move);

    /// Plays a recorded game as people paste it, with move numbers, remarks and a result: all of it, or none.
    /// A record that is malformed or ambiguous, or holds several games, is refused as `not_a_move`.
    /// A FEN tag sets up a match that has not begun, and must otherwise give the present position.
    /// Match rules make no recorded move illegal.
    /// Throws InputError past max_recorded_plies.
    [[nodiscard]] std::optional<Refusal> replay(std::string_view moves);

    /// Each returns whether there was a move to take back, or to play again.
    bool undo();
    bool redo();
    bool can_redo() const { return played_ < moves_.size(); }

private:
    struct Moment {
        Position position;
        Counters counters;
    };

    std::vector<Moment> moments_;   // the start, then one for each move
    std::vector<LegalMove> moves_;  // those past `played_` have been undone
    std::size_t played_ = 0;
};

/// An outcome in words: `x wins`, `draw`, `solver loses` or `playing`.
std::string describe(const Game& game, Outcome outcome);

/// How a match stands: its outcome in words, or `x to move`.
std::string describe(const Match& match);

/// The same with the sentence of the rule that ended it, if that has one: `black wins: checkmate`.
std::string explain(const Match& match);

/// A refusal for a player. It is Refusal::message without the formal condition that may follow the reason.
std::string explain(const Refusal& refusal);

}  // namespace precept
