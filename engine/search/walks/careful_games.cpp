#include <precept/engine/search/walks/careful_games.hpp>

#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/work.hpp>

#include <algorithm>
#include <limits>

namespace precept::detail {

CarefulGames::CarefulGames(const Rules& rules, const Compiled& compiled)
    : words_(rules.position_words),
      lookout_(rules, compiled),
      unlimited_({.threads = 1, .memory = std::numeric_limits<std::size_t>::max() / 2}),
      children_(unlimited_) {}

bool CarefulGames::needs_care(const Word* position) {
    if (!lookout_.look(position, outlook_, children_)) return false;
    const auto mover = static_cast<int>(position[0]);
    for (std::size_t move = 1; move < outlook_.count; ++move)
        if (merit_of(move, mover) != merit_of(0, mover)) return true;
    return false;
}

// 1 for a move that wins within two plies, -1 for one that loses so soon, and otherwise 0.
int CarefulGames::merit_of(std::size_t move, int mover) const {
    const MoveReport& report = outlook_.reports[move];
    if (report.outcome.finished()) return report.outcome.payoff(mover);
    if (!report.is_lost) return 0;
    return children_[move * words_] == static_cast<Word>(mover) ? 1 : -1;
}

std::optional<Outcome> CarefulGames::play(std::vector<Word>& position, int most_plies, std::uint64_t& random) {
    Outcome outcome;
    for (int ply = 0; ply < most_plies && !outcome.finished(); ++ply) {
        if (!lookout_.look(position.data(), outlook_, children_) || outlook_.count == 0) return std::nullopt;
        std::pair<int, Word> highest = {-1, 0};
        std::size_t chosen = 0;
        for (std::size_t move = 0; move < outlook_.count; ++move)
            if (const std::pair rank(merit_of(move, static_cast<int>(position[0])), next_random(random));
                rank > highest)
                std::tie(highest, chosen) = std::pair(rank, move);
        outcome = outlook_.reports[chosen].outcome;
        std::copy_n(&children_[chosen * words_], words_, position.begin());
        count_nanoseconds(30 + 8 * outlook_.count);
    }
    return outcome;
}

}  // namespace precept::detail
