#pragma once

#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

class View;

namespace detail {
struct Sighting;

/// All that a view's player has seen, as bytes. See Sighting::add_to.
std::string recollection_of(const View& view);

/// The view's position without its hidden facts. Each hidden value is the least that its function can have.
const Position& shown_position(const View& view);
}  // namespace detail

/// A match as one player knows it, having forgotten nothing. It keeps no hidden fact and no hidden move, so whatever is
/// given only a View cannot cheat.
class View {
public:
    /// A position that the player cannot rule out.
    struct Possibility {
        Position position;
        double probability = 0;
    };

    /// Throws InputError if the game has no such player.
    View(const Match& match, int player);

    const Game& game() const { return shown_.game(); }
    int player() const { return player_; }

    // Everybody knows these.
    int turn() const { return shown_.turn(); }
    NodeKind kind() const { return kind_; }
    Outcome outcome() const { return outcome_; }
    const std::vector<double>& payoffs() const { return payoffs_; }

    /// The moves so far, each as it was shown to the player.
    std::vector<std::string> history() const;

    /// Whether the player sees this stored fact or function's value. Throws InputError if the game has none such.
    bool sees(const Atom& fact_or_function) const;

    /// Throws InputError if the fact is hidden from the player, or is derived and so might be.
    bool holds(const Atom& fact) const;

    /// The facts and values that the player sees.
    std::vector<Atom> facts() const { return shown_.facts(); }
    std::vector<Assignment> values() const;

    /// As Position::drawing, but hidden facts are left out and a hidden value is `?`.
    std::string drawing() const;

    // These are as a Position's, but leave out all that may rest on hidden facts. A hidden card or die has no face.
    std::vector<Marking> markings() const;
    std::vector<Position::Score> scoreboard() const;
    std::vector<Position::Notice> notices() const;
    std::optional<Position::Ending> ending() const;

    /// The names of the legal moves, sorted. Empty unless it is this player who must choose.
    const std::vector<std::string>& legal_moves() const { return legal_moves_; }

    /// The name of a legal move, or else why the player may not make it, from what the player sees.
    Decision<std::string> check(std::string_view move) const;

    /// The positions that agree with all that the player has seen, taking the others' moves to be uniformly random.
    /// The list is exact unless there were more than `most` at some ply. Then it is a sample of at most so many, drawn
    /// by `seed`. A limit makes the sample smaller, and it is empty if no history that fits was found.
    /// Throws InputError if the match did not begin at the game's start.
    std::vector<Possibility> possibilities(std::size_t most = 4096, std::uint64_t seed = 0,
                                           const Limits& limits = {}) const;

private:
    friend std::string detail::recollection_of(const View&);
    friend const Position& detail::shown_position(const View&);

    int player_;
    std::shared_ptr<const std::vector<detail::Sighting>> sightings_;  // the start, and then one for each ply
    Position shown_;                                                  // with nothing that is hidden
    NodeKind kind_;
    Outcome outcome_;
    std::vector<double> payoffs_;
    std::vector<std::string> legal_moves_;
};

/// How a match stands, in the words of describe(Match).
std::string describe(const View& view);

}  // namespace precept
