#pragma once

#include <precept/engine/mirror/batch/action_table.hpp>
#include <precept/engine/mirror/batch/batch.hpp>
#include <precept/engine/mirror/batch/observer.hpp>
#include <precept/rules/plain/moves.hpp>

namespace precept::detail {

/// The games of a batch.
struct GamesInPlay {
    const Rules& rules;
    const ActionTable& actions;
    std::size_t count;
    std::vector<Word> start;
    int max_plies;
    Word random = 0;  // the state of the generator for chance
    BatchBuffers out = {};
    std::span<const bool> moving = {};  // the games that this step is for; empty for all
    std::size_t words = start.size();
    std::vector<Word> positions = std::vector<Word>(count * words);
    std::vector<Word> finals = positions;
    std::vector<int> plies = std::vector<int>(count);

    Word* position(std::size_t game) { return &positions[game * words]; }

    bool moves(std::size_t game) const { return moving.empty() || moving[game]; }

    void restart(std::size_t game) {
        std::ranges::copy(start, position(game));
        plies[game] = 0;
    }

    /// Reports a game as over and starts another. An outcome of `playing` cuts it off. Chance may end the new game too,
    /// before any player has had a say in it, and that one is not reported.
    void finish(std::size_t game, Outcome outcome) {
        if (!std::exchange(out.done[game], true)) {
            out.truncated[game] = !outcome.finished();
            std::copy_n(position(game), words, &finals[game * words]);
            if (outcome.finished())
                plain::find_payoffs(rules, position(game), outcome, &out.payoffs[game * rules.players]);
        }
        restart(game);
    }
};

/// Moves the games of a batch. A step is `choose`, `play` and `settle`.
class Stepper {
public:
    virtual ~Stepper() = default;

    /// Finds what the actions stand for, and changes nothing. Gives the first game whose action is illegal, if any is.
    virtual std::optional<std::size_t> choose(std::span<const std::int32_t> actions) = 0;

    /// Takes the chosen actions. If it throws Trouble it has changed nothing.
    virtual void play() = 0;

    /// Brings each game to a player's decision, and writes the legal actions. If it throws Trouble, another stepper
    /// can go on from where it stopped.
    virtual void settle() = 0;

    /// Writes each game's observation.
    virtual void observe(Observer& observer) = 0;

    virtual void draw_actions(Word& random, std::span<std::int32_t> into) const = 0;

    /// Forgets the actions of a move that is under way.
    virtual void abandon_move(std::size_t game) = 0;
};

/// Picks each action from a list of the whole legal moves. It suits all rules, and never throws Trouble.
std::unique_ptr<Stepper> make_list_stepper(GamesInPlay& games);

/// Reads the actions off the sets of cells that the game's program finds, which is many times faster. Null unless each
/// member of those sets is a whole legal move: no steps, invariants, sifting or chance.
std::unique_ptr<Stepper> make_set_stepper(GamesInPlay& games);

}  // namespace precept::detail
