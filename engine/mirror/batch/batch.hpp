#pragma once

#include <precept/engine/mirror/batch/actions.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace precept {

struct BatchOptions {
    std::uint64_t seed = 0;  ///< for chance, and for `random_actions`
    int max_plies = 1000;    ///< a game that is still going on after so many is cut off, and pays nothing
};

/// Where a Batch writes, one game after another.
struct BatchBuffers {
    std::span<bool> legal = {};                 ///< games x actions
    std::span<std::uint8_t> observations = {};  ///< games x observation_size: what the player to move sees
    std::span<std::int32_t> turn = {};          ///< games: the player to move
    std::span<bool> done = {};                  ///< games: the last step ended the game, and another has begun
    std::span<bool> truncated = {};             ///< games: it ended only by `max_plies`
    std::span<float> payoffs = {};              ///< games x players: of the games that the last step ended; otherwise 0
};

/// An action that is not legal in its game.
class IllegalAction : public InputError {
public:
    IllegalAction(std::size_t game, const std::string& message) : InputError(message), game_(game) {}

    /// Its place in the batch.
    std::size_t game() const { return game_; }

private:
    std::size_t game_;
};

/// Many games that are stepped together by action numbers, for a training loop. Chance is drawn as soon as it is due,
/// and a game that ends starts again, so each game always waits for a player. Match rules are ignored.
/// One thread at a time may use it.
class Batch {
public:
    /// Throws InputError for no games, or if no player ever has a move to make.
    Batch(const Game& game, std::size_t games, const BatchOptions& options = {})
        : Batch(game.start(), games, options) {}
    Batch(const Position& start, std::size_t games, const BatchOptions& options = {});
    Batch(Batch&&) noexcept;
    Batch& operator=(Batch&&) noexcept;
    ~Batch();

    const Game& game() const;
    std::size_t size() const;
    const Actions& actions() const;

    /// Features, ranks and files, with the first rank first; or only features, where there is no board.
    std::vector<std::size_t> observation_shape() const;
    std::size_t observation_size() const;

    /// What each plane of an observation holds, such as `(disc me ?c)`.
    const std::vector<std::string>& features() const;

    /// The outputs, which BatchBuffers describes. They are up to date after every call.
    std::span<const bool> legal() const { return buffers().legal; }
    std::span<const std::uint8_t> observations() const { return buffers().observations; }
    std::span<const std::int32_t> turn() const { return buffers().turn; }
    std::span<const bool> done() const { return buffers().done; }
    std::span<const bool> truncated() const { return buffers().truncated; }
    std::span<const float> payoffs() const { return buffers().payoffs; }

    /// Copies the outputs to the caller's memory, and writes there from now on. For a buffer that is left empty, the
    /// batch uses its own.
    /// Throws InputError, and changes nothing, if one has the wrong size.
    void write_to(const BatchBuffers& buffers);

    /// Takes one action in each game. If any is illegal, throws IllegalAction and changes nothing.
    /// With `which`, only the games that it marks move. After a RulesError, the batch must be reset.
    void step(std::span<const std::int32_t> actions, std::span<const bool> which = {});

    /// For each game, one of its legal actions, chosen uniformly. They last until the next call of this.
    std::span<const std::int32_t> random_actions();

    /// Starts every game again. With a seed, what follows is as in a new batch with that seed.
    void reset(std::optional<std::uint64_t> seed = {});

    /// Starts again the games that are marked.
    void restart(std::span<const bool> which);

    /// A game's position, hidden facts included. Within a move in steps, it is the one that the move began from.
    Position position(std::size_t game) const;

    /// The position in which the last step ended a game. Throws InputError unless it did.
    Position final_position(std::size_t game) const;

    /// Any position of the game as any player sees it. `into` has `observation_size()` bytes.
    void observe(const Position& position, int player, std::span<std::uint8_t> into);

private:
    class Parts;

    const BatchBuffers& buffers() const;

    std::unique_ptr<Parts> parts_;
};

}  // namespace precept
