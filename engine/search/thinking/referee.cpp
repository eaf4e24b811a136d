#include <precept/engine/search/thinking/referee.hpp>

#include <precept/engine/search/walks/matches.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/work.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

namespace precept::detail {

Word hash_of_position(std::span<const Word> position) {
    Word hash = 0;
    for (const Word word : position) hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15;
    return scramble(hash);
}

void Referee::begin(const Dilemma& dilemma) {
    constexpr int plies_in_sight = 12;
    counts_quiet_plies_ = nears_quiet_limit(rules_, dilemma.quiet_plies, plies_in_sight);
    while (!line_.empty()) leave();
    for (const Word hash : dilemma.past) enter(hash);
}

int Referee::quiet_plies_after(const Word* position, const Binding& move, int quiet_plies) const {
    if (!counts_quiet_plies_ || plain::makes_progress(rules_, position, move)) return 0;
    return std::min(quiet_plies, std::numeric_limits<int>::max() - 1) + 1;
}

void Referee::expand(std::span<const Word> position, int quiet_plies, Children& into) {
    into.quiet_plies.clear();
    if (counts_quiet_plies_) {
        into.positions.clear();
        into.weights.clear();
        for (const Successor& move : machine_.successors(position.data())) {
            into.positions.insert(into.positions.end(), move.position.begin(), move.position.end());
            into.weights.push_back(move.weight);
            into.quiet_plies.push_back(quiet_plies_after(position.data(), move.binding, quiet_plies));
        }
        count_nanoseconds(1000 * into.weights.size());
    } else {
        machine_.expand(position, expansion_);
        into.positions.swap(expansion_.children);
        into.weights.swap(expansion_.weights);
        into.quiet_plies.resize(expansion_.parents.size());
    }
    if (!into.weights.empty() && into.weights[0] == 0) into.weights.clear();
    count_nanoseconds(200 + into.positions.size());
}

void Referee::judge(Children& children) {
    const auto words = static_cast<std::size_t>(rules_.position_words);
    machine_.judge(children.positions, children.outcomes);
    children.has_repetition = false;
    children.hashes.resize(children.outcomes.size());
    for (std::size_t child = 0; child < children.size(); ++child) {
        const Word* const position = &children.positions[child * words];
        const Word hash = children.hashes[child] = hash_of_position({position, words});
        Outcome& outcome = children.outcomes[child];
        if (!outcome.finished() && counts_quiet_plies_)
            outcome = by_match_rules(rules_, position, {1, children.quiet_plies[child]});
        if (outcome.finished() || sieve_[hash % sieve_.size()] == 0) continue;
        const auto earlier = static_cast<int>(std::ranges::count(line_, hash));
        if (earlier > 0) outcome = by_repetition(position, earlier + 1, children.quiet_plies[child]);
        children.has_repetition = children.has_repetition || outcome.finished();
    }
    count_nanoseconds(100 + 2 * children.positions.size());
}

// Going round again adds to the repeats, and most likely to the quiet plies. Where dice decide, it need not happen.
Outcome Referee::by_repetition(const Word* position, int repeats, int quiet_plies) const {
    constexpr int more_repeats_tried = 10;
    Outcome outcome = by_match_rules(rules_, position, {repeats, quiet_plies});
    if (rules_.has_chance) return outcome;
    for (int more = 1; more <= more_repeats_tried && !outcome.finished(); ++more)
        outcome = by_match_rules(rules_, position, {repeats + more, quiet_plies});
    if (!outcome.finished()) outcome = by_match_rules(rules_, position, {repeats, endless_plies});
    return outcome.finished() ? outcome : Outcome{Status::drawn};
}

}  // namespace precept::detail
