#include <precept/engine/search/thinking/careful_games.hpp>

#include <precept/engine/support/scramble.hpp>

#include <algorithm>
#include <limits>

namespace precept::detail {
namespace {

/// Each ply of a careful game makes every move, so with more than this they are too slow.
constexpr double most_moves_for_care = 32;

/// Of the positions of random games, the share in which the choice of move must matter at once.
constexpr double least_share_needing_care = 0.15;

}  // namespace

CarefulGames::CarefulGames(const Rules& rules, const Compiled& compiled)
    : words_(rules.position_words),
      lookout_(rules, compiled),
      unlimited_({.threads = 1, .memory = std::numeric_limits<std::size_t>::max() / 2}),
      children_(unlimited_) {}

std::unique_ptr<CarefulGames> CarefulGames::if_worthwhile(const Rules& rules, const Compiled& compiled,
                                                          const Survey& survey) {
    if (rules.players != 2 || rules.has_chance || rules.has_payoffs || !survey.is_decisive ||
        survey.branching > most_moves_for_care || survey.has_free_order)
        return nullptr;
    auto games = std::make_unique<CarefulGames>(rules, compiled);
    const std::size_t positions = survey.positions.size() / games->words_;
    double critical = 0;
    for (std::size_t position = 0; position < positions; ++position)
        critical += games->needs_care(&survey.positions[position * games->words_]) ? 1 : 0;
    return critical >= least_share_needing_care * static_cast<double>(positions) ? std::move(games) : nullptr;
}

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
