#pragma once

#include <precept/engine/mirror/values/game.hpp>
#include <precept/rules/model/move_numbers.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace precept::detail {

/// Shorter names first, so that 9 comes before 10.
inline bool is_numbered_before(std::string_view one, std::string_view other) {
    return one.size() != other.size() ? one.size() < other.size() : one < other;
}

/// Numbers the *parts* of moves, which are the rules' actions and steps with their arguments, by what they print. Parts
/// that print the same share a number, and those that the rules alone prove impossible have none.
class ActionTable {
public:
    /// In place of a number, for a part that prints nothing or offers no choice.
    static constexpr int silent = -1;
    static constexpr int impossible = -2;

    explicit ActionTable(Game game);

    const Game& game() const { return game_; }
    const MoveNumbers& parts() const { return parts_; }
    const std::vector<std::string>& names() const { return names_; }
    int size() const { return static_cast<int>(names_.size()); }

    int action_of(Value mover, MoveNumber part) const {
        const auto found = actions_[mover].find(part);
        return found == actions_[mover].end() ? impossible : found->second;
    }

    /// Whether some move may take several actions, or none that prints anything.
    bool has_steps() const { return done_ >= 0; }

    /// In a game with steps, the action that ends a move where a longer one could go on.
    int done() const { return done_; }

    /// Why a number is no action's. Empty if it is one.
    std::string objection_to(int number) const;

    /// Throws InputError if a position is of another game, or of other settings.
    void require_own(const Position& position) const;

private:
    Game game_;
    MoveNumbers parts_;
    std::vector<std::string> names_;
    std::vector<std::unordered_map<MoveNumber, int>> actions_;  // by mover
    int done_ = -1;
};

}  // namespace precept::detail
