#pragma once

#include <precept/engine/mirror/values/view.hpp>
#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/support/limits.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace precept {

/// The computer's time for a move, if it is given neither a time nor an effort.
inline constexpr std::chrono::duration<double> standard_thinking_time = std::chrono::seconds(1);

/// A legal move, each as likely as any other, or where chance is due an outcome by its odds. The same seed gives the
/// same move. Throws Refused if the game is over.
LegalMove random_move(const Position& position, std::uint64_t seed);

/// The computer's choice of move.
struct Advice {
    LegalMove move;

    /// What perfect play gives, counting from before the move, if the position was solved. The move is then a best one.
    std::optional<Verdict> verdict = {};

    /// A limit came before any search was done, so the move is little better than a guess.
    bool hurried = false;
};

/// The weaker two search for a thousandth and a thirtieth as long.
enum class Strength { easy, medium, hard };

struct AdviceOptions {
    std::uint64_t seed = 0;  ///< chooses among equally good moves

    /// How much work to do, in place of `Limits::time` and on one thread, so that a seed always gives the same move.
    /// 100,000 is about a second. With 0 it is the time that counts, which is one second if not given.
    std::uint64_t effort = 0;

    Strength strength = Strength::hard;
};

/// A player of any game, for any number of players. It obeys match rules, and keeps its search from move to move.
///
/// With a time, the solver has a part of it first. Up to a third goes on studying the game until that is finished,
/// which takes a few seconds in all, and all copies of a Game share what is learnt. With an effort there is no solver,
/// and each Computer studies for itself.
class Computer {
public:
    explicit Computer(const Game& game);

    /// A copy has what was learnt, and starts its searches afresh. It studies no further under an effort.
    Computer(const Computer& other);
    ~Computer();

    /// Studies the game now with up to so much effort, so that later moves under an effort go wholly on searching.
    void prepare(std::uint64_t effort, const Limits& limits = {});

    /// Where chance is due, this is random_move. In a game with secrets it looks only at the mover's View. Throws
    /// Refused if the match is over, and InputError if it is of another game.
    Advice advise(const Match& match, const AdviceOptions& options = {}, const Limits& limits = {});

private:
    class Mind;
    std::unique_ptr<Mind> mind_;
};

/// A new Computer's move, in a match that starts here. Throws InputError if the game has secrets.
Advice advise(const Position& position, std::uint64_t seed = 0, const Limits& limits = {});

/// Chooses one of a view's legal moves, from nothing but that view. It follows an equilibrium if one is found in
/// two fifths of the time. Otherwise it tries each move in random games, from positions that the player cannot rule
/// out. Throws Refused if it is not this player's move.
std::string advise(const View& view, std::uint64_t seed = 0, const Limits& limits = {});

}  // namespace precept
