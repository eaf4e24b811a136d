#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

namespace detail {
class ActionTable;
}

/// Fixed numbers, from 0, for all that the players of a game can ever choose. They depend on the rules and the settings
/// alone. A move in steps is several actions. It never changes, is cheap to copy, and threads may share it.
class Actions {
public:
    /// Throws InputError if the game's moves have too many bindings to go through.
    explicit Actions(const Game& game);

    int size() const;

    /// What the action adds to a move's name, such as `e2e4`. Where that depends on the position, it is the action with
    /// its arguments, such as `(hop 13 5)`. Throws InputError if there is no such number.
    const std::string& name(int number) const;

    /// The number of the action with this name. Throws InputError if there is no such name.
    int number(std::string_view name) const;

    /// For each of a position's legal moves, the actions that make it. Throws InputError where chance is due, or if the
    /// position is of another game.
    std::vector<std::vector<int>> numbers(const Position& position) const;

private:
    friend class Batch;

    std::shared_ptr<const detail::ActionTable> table_;
};

}  // namespace precept
