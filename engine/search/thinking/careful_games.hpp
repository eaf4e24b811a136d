#pragma once

#include <precept/engine/compiler/machine/lookout.hpp>
#include <precept/engine/search/learning/survey.hpp>

namespace precept::detail {

/// Plays random games in which a player takes a win when there is one, and does not hand one to the other if that can
/// be helped. They are many times slower than wholly random games. But where threats are common, those end by an
/// oversight long before the position has had its say.
class CarefulGames {
public:
    /// Null unless the game is one for two in which such care is both cheap and often needed. Where moves can come in
    /// any order, many careless games that share what they learn do better.
    static std::unique_ptr<CarefulGames> if_worthwhile(const Rules& rules, const Compiled& compiled,
                                                       const Survey& survey);

    CarefulGames(const Rules& rules, const Compiled& compiled);

    /// Plays from `position` to the end, and leaves it there. Nothing if the game needs the plain evaluator on the way.
    /// The outcome is `playing` if it is still going on after `most_plies`.
    std::optional<Outcome> play(std::vector<Word>& position, int most_plies, std::uint64_t& random);

private:
    int merit_of(std::size_t move, int mover) const;
    bool needs_care(const Word* position);

    std::size_t words_;
    Lookout lookout_;
    Outlook outlook_;
    Budget unlimited_;
    Metered<Word> children_;
};

}  // namespace precept::detail
