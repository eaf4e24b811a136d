// A guess at a history is changed by giving one unseen ply another move, or by swapping the moves of two. That moves a
// card from one hidden hand to another, without knowing what a card is. The same changes serve twice: to mend a guess
// that cannot go on, and then as the proposals of the Metropolis algorithm.
#include <precept/engine/mirror/values/guesswork.hpp>

#include <precept/engine/support/scramble.hpp>
#include <precept/rules/plain/secrets.hpp>

#include <algorithm>
#include <cmath>

namespace precept::detail {
namespace {

std::size_t longest_shared_run(std::string_view one, std::string_view other) {
    std::size_t longest = 0;
    for (std::size_t first = 0; first + longest < one.size(); ++first)
        while (first + longest < one.size() && other.find(one.substr(first, longest + 1)) != std::string_view::npos)
            ++longest;
    return longest;
}

class Guesser {
public:
    Guesser(const GameData& game, std::span<const Sighting> sightings, Value viewer, std::uint64_t seed)
        : game_(game), sightings_(sightings.subspan(1)), viewer_(viewer), random_(seed) {}

    /// Guesses at every ply. Says whether that succeeded.
    bool guess_all(Budget& budget) {
        constexpr int most_fresh_starts = 20;
        constexpr std::size_t changes_for_each_unseen_ply = 100;
        int fresh_starts = 0;
        for (std::size_t changes = 0; plies_.size() < sightings_.size();) {
            if (budget.spent()) return false;
            if (extend()) {
                changes = 0;
                continue;
            }
            // A change that does not fit leaves the guess as it was, and then there is no use in extending it again.
            const std::size_t patience = changes_for_each_unseen_ply * unseen_plies().size();
            while (++changes <= patience && !budget.spent() && !change(true)) continue;
            if (changes <= patience) continue;
            if (++fresh_starts == most_fresh_starts) return false;
            plies_.clear();
        }
        return true;
    }

    /// Tries one change, and says whether it was kept. One that mends is kept whenever it fits.
    bool change(bool mends) {
        const std::vector<std::size_t> unseen = unseen_plies();
        if (unseen.empty()) return false;
        std::vector<std::string> names;
        names.reserve(plies_.size());
        for (const Ply& ply : plies_) names.push_back(ply.name);

        const std::size_t one = mends && below(2) == 0 ? most_like_the_next(unseen) : unseen[below(unseen.size())];
        const std::size_t other = below(2) == 0 ? unseen[below(unseen.size())] : one;
        if (other == one) {
            const Table<Successor> moves = game_.successors(position_before(one));
            names[one] = view(moves[static_cast<int>(below(moves.size))].name);
        }
        std::swap(names[one], names[other]);
        if (names[one] == plies_[one].name) return false;

        const std::size_t first = std::min(one, other);
        std::vector<Ply> changed = replay(first, names);
        if (changed.empty() || (!mends && std::log(uniform()) > surprise(plies_, first) - surprise(changed, 0)))
            return false;
        std::ranges::move(changed, plies_.begin() + static_cast<std::ptrdiff_t>(first));
        return true;
    }

    std::vector<std::size_t> unseen_plies() const {
        std::vector<std::size_t> unseen;
        for (std::size_t ply = 0; ply < plies_.size(); ++ply)
            if (plies_[ply].name != sightings_[ply].move) unseen.push_back(ply);
        return unseen;
    }

    const std::vector<Word>& last_position() const { return plies_.back().position; }

private:
    struct Ply {
        std::string name;
        Binding binding;
        std::vector<Word> position;  // after it
        double probability = 0;
    };

    static Ply ply_of(const Successor& move, const Table<Successor>& all) {
        return {std::string(view(move.name)),
                move.binding,
                {move.position.begin(), move.position.end()},
                probability_of(move, all)};
    }

    /// The negated logarithm of the probability of the plies from `first` on.
    static double surprise(const std::vector<Ply>& plies, std::size_t first) {
        double sum = 0;
        for (const Ply& ply : std::span(plies).subspan(first)) sum -= std::log(ply.probability);
        return sum;
    }

    std::size_t below(std::size_t count) { return random_below(next_random(random_), count); }
    double uniform() { return std::ldexp(static_cast<double>(next_random(random_)), -64); }

    const Word* position_before(std::size_t ply) const {
        return ply == 0 ? game_.rules.start.data : plies_[ply - 1].position.data();
    }

    bool fits(std::size_t ply, const Word* before, const Binding& move, const Word* after) const {
        return view(plain::seen_name(game_.rules, before, move, viewer_)) == sightings_[ply].move &&
               sighting_of(game_.rules, before, move, after, viewer_) == sightings_[ply];
    }

    /// Adds a move that fits the next sighting, drawn by its probability. Says whether there was one.
    bool extend() {
        const Word* const before = position_before(plies_.size());
        const Table<Successor> moves = game_.successors(before);
        std::vector<std::pair<double, int>> lots;  // the lowest wins, as in a race of exponential clocks
        lots.reserve(moves.size);
        for (int n = 0; n < moves.size; ++n)
            lots.emplace_back(-std::log(uniform()) / probability_of(moves[n], moves), n);
        std::ranges::sort(lots);
        for (const auto& [lot, n] : lots) {
            if (!fits(plies_.size(), before, moves[n].binding, moves[n].position.data)) continue;
            plies_.push_back(ply_of(moves[n], moves));
            return true;
        }
        return false;
    }

    /// The unseen ply that is likeliest to be in the way of the next one, as the deal of a card is of its play.
    std::size_t most_like_the_next(const std::vector<std::size_t>& unseen) {
        const auto likeness = [&](std::size_t ply) {
            return longest_shared_run(plies_[ply].name, sightings_[plies_.size()].move);
        };
        std::size_t best = unseen[below(unseen.size())];
        for (const std::size_t ply : unseen)
            if (likeness(ply) > likeness(best)) best = ply;
        return best;
    }

    /// The plies from `first` on, with these names. None unless all are legal and fit their sightings.
    std::vector<Ply> replay(std::size_t first, const std::vector<std::string>& names) const {
        std::vector<Ply> plies;
        const auto before = [&](std::size_t ply) {
            return ply == first ? position_before(first) : plies[ply - first - 1].position.data();
        };
        for (std::size_t ply = first; ply < names.size(); ++ply) {
            const Table<Successor> moves = game_.successors(before(ply));
            const auto is_named = [&](const Successor& move) { return view(move.name) == names[ply]; };
            const Successor* const move = std::find_if(moves.begin(), moves.end(), is_named);
            if (move == moves.end()) return {};
            plies.push_back(ply_of(*move, moves));
        }
        // Most changes are found to be illegal above, which costs less than this.
        for (std::size_t ply = first; ply < names.size(); ++ply)
            if (!fits(ply, before(ply), plies[ply - first].binding, plies[ply - first].position.data())) return {};
        return plies;
    }

    const GameData& game_;
    std::span<const Sighting> sightings_;  // one for each ply
    Value viewer_;
    std::uint64_t random_;
    std::vector<Ply> plies_;
};

}  // namespace

double probability_of(const Successor& move, const Table<Successor>& all) {
    if (move.weight == 0) return 1.0 / all.size;
    return static_cast<double>(move.weight) / static_cast<double>(total_weight(all));
}

WeighedPositions guess_positions(const GameData& game, std::span<const Sighting> sightings, Value viewer,
                                 std::size_t steps, std::uint64_t seed, Budget& budget) {
    Guesser guesser(game, sightings, viewer, seed);
    if (!guesser.guess_all(budget)) return {};
    // Mending favours some histories, so the walk is given time to forget where it began.
    for (std::size_t left = 4 * guesser.unseen_plies().size(); left > 0 && !budget.spent(); --left)
        guesser.change(false);
    WeighedPositions met;
    do {
        met[guesser.last_position()] += 1;
        guesser.change(false);
    } while (--steps > 0 && !budget.spent());
    return met;
}

}  // namespace precept::detail
