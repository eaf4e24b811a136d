#include <precept/engine/search/learning/survey.hpp>

#include <precept/engine/search/walks/careful_games.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/work.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace precept::detail {
namespace {

constexpr int most_surveyed_games = 16;
constexpr int most_surveyed_plies = 200;
constexpr std::uint64_t most_work_to_survey = 3'000'000 * work_of_a_nanosecond;

/// Each ply of a careful game makes every move, so with more than this they are too slow.
constexpr double most_moves_for_care = 32;

/// Of the positions of random games, the share in which the choice of move must matter at once.
constexpr double least_share_needing_care = 0.15;

/// `added` and `kept` count, for each bit, how often a move set it and how often it was then set at the end.
std::vector<Word> lasting_facts(const Rules& rules, const std::vector<int>& added, const std::vector<int>& kept) {
    std::vector<Word> lasting(rules.position_words);
    for (const Relation& relation : rules.relations) {
        if (relation.kind != Relation::Kind::predicate || relation.timeless) continue;
        int times_added = 0;
        int times_kept = 0;
        for (std::int64_t bit = relation.address; bit < relation.address + relation.bits; ++bit) {
            times_added += added[bit];
            times_kept += kept[bit];
        }
        if (times_added == 0 || times_kept < 0.6 * times_added) continue;
        for (std::int64_t bit = relation.address; bit < relation.address + relation.bits; ++bit)
            lasting[bit / 64] |= Word{1} << bit % 64;
    }
    return lasting;
}

bool often_needs_care(const Rules& rules, const Compiled& compiled, std::span<const Word> positions) {
    const auto words = static_cast<std::size_t>(rules.position_words);
    const std::size_t count = positions.size() / words;
    CarefulGames games(rules, compiled);
    double critical = 0;
    for (std::size_t at = 0; at < count; ++at) critical += games.needs_care(&positions[at * words]) ? 1 : 0;
    return critical >= least_share_needing_care * static_cast<double>(count);
}

}  // namespace

Survey::Survey(const Rules& rules, const Compiled& compiled, Machine& machine) {
    const auto words = static_cast<std::size_t>(rules.position_words);
    const std::uint64_t end_of_work = work_done + most_work_to_survey;
    const std::uint64_t last_work = work_done + 10 * most_work_to_survey;  // even for the first two games
    std::vector<int> added(64 * words);
    std::vector<int> kept(64 * words);
    std::uint64_t random = 0;
    std::size_t moves = 0;
    int games = 0;
    int decided = 0;
    int facts_at_the_end = 0;
    int offered_at_once = 0;  // of those
    for (Expansion next; games < most_surveyed_games && (games < 2 || work_done < end_of_work); ++games) {
        std::vector<Word> position(rules.start.begin(), rules.start.end());
        std::vector<Word> offered(words);  // by any player's first move
        for (int ply = 0; ply < most_surveyed_plies && (ply == 0 || work_done < last_work); ++ply) {
            positions.insert(positions.end(), position.begin(), position.end());
            machine.expand(position, next);
            if (next.parents.empty()) break;
            moves += next.parents.size();
            for (std::size_t word = 0; ply < rules.players && word < next.children.size(); ++word)
                offered[word % words] |= next.children[word];
            const Word* const child = &next.children[random_below(next_random(random), next.parents.size()) * words];
            for (std::size_t word = 1; word < words; ++word)
                for (Word bits = child[word] & ~position[word]; bits != 0; bits &= bits - 1)
                    ++added[64 * word + std::countr_zero(bits)];
            position.assign(child, child + words);
        }
        for (std::size_t word = 1; word < words; ++word) {
            const Word gained = position[word] & ~rules.start.data[word];
            facts_at_the_end += std::popcount(gained);
            offered_at_once += std::popcount(gained & offered[word]);
            for (Word bits = gained; bits != 0; bits &= bits - 1) ++kept[64 * word + std::countr_zero(bits)];
        }
        if (!next.parents.empty()) continue;
        decided += static_cast<int>(next.outcomes[0].status != Status::drawn);
        for (const Value payoff : plain::payoffs(rules, position.data(), next.outcomes[0]))
            largest_payoff = std::max(largest_payoff, std::abs(static_cast<double>(payoff)));
    }
    branching = static_cast<double>(moves * words) / static_cast<double>(positions.size());
    is_decisive = 2 * decided > games;
    // In a game such as Hex, most of what play adds could have been added by a first move.
    const bool has_free_order = offered_at_once >= 0.8 * facts_at_the_end;
    rewards_care = rules.players == 2 && !rules.has_chance && !rules.has_payoffs && is_decisive && !has_free_order &&
                   branching <= most_moves_for_care && often_needs_care(rules, compiled, positions);
    lasting = lasting_facts(rules, added, kept);
}

}  // namespace precept::detail
