#pragma once

#include <precept/engine/compiler/machine/lookout.hpp>

namespace precept::detail {

/// Plays random games in which a player takes a win when there is one, and does not hand one to the other if that can
/// be helped. They are many times slower than wholly random games. But where threats are common, those end by an
/// oversight long before the position has had its say.
class CarefulGames {
public:
    CarefulGames(const Rules& rules, const Compiled& compiled);

    /// Plays from `position` to the end, and leaves it there. Nothing if the game needs the plain evaluator on the way.
    /// The outcome is `playing` if it is still going on after `most_plies`.
    std::optional<Outcome> play(std::vector<Word>& position, int most_plies, std::uint64_t& random);

    /// Whether some moves of a position win or lose within two plies, and others do not.
    bool needs_care(const Word* position);

private:
    int merit_of(std::size_t move, int mover) const;

    std::size_t words_;
    Lookout lookout_;
    Outlook outlook_;
    Budget unlimited_;
    Metered<Word> children_;
};

}  // namespace precept::detail
