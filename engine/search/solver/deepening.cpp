#include <precept/engine/search/solver/deepening.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace precept::detail {

Deepening::Deepening(const Position& root) : mover_(root.turn()) {
    for (const LegalMove& move : root.legal_moves()) {
        candidates_.push_back({move.name(), move.apply(), 0, {}});
        if (root.game().players().size() == 1) candidates_.back().distances[1].least = WinDistance::never;
    }
}

/// A move that leaves few replies is the likeliest to win, and a win makes most other questions needless.
void Deepening::start(WinSearch& search) {
    for (Candidate& candidate : candidates_) candidate.replies = search.count_moves(candidate.position);
    std::sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
        return std::tie(a.replies, a.name) < std::tie(b.replies, b.name);
    });
}

int Deepening::fastest_win() const {
    int fastest = WinDistance::never;
    for (const Candidate& candidate : candidates_) fastest = std::min(fastest, candidate.distances[mover_].most);
    return fastest;
}

bool Deepening::is_open(int player) const {
    return std::any_of(candidates_.begin(), candidates_.end(),
                       [&](const Candidate& candidate) { return !candidate.distances[player].is_exact(); });
}

bool Deepening::values_every_move() const { return !is_open(0) && !is_open(1); }

bool Deepening::decides_root() const {
    const int fastest = fastest_win();
    if (fastest == WinDistance::never) return values_every_move();
    return std::all_of(candidates_.begin(), candidates_.end(), [&](const Candidate& candidate) {
        return candidate.distances[mover_].is_exact() || candidate.distances[mover_].least > fastest;
    });
}

void Deepening::step(WinSearch& search) {
    // Once the mover has a win, all that matters for the verdict is whether another move is as fast.
    const int cap = decides_root() ? WinDistance::never : fastest_win();
    const int other = 1 - mover_;
    const bool movers_turn = is_open(mover_) && (!is_open(other) || questions_[mover_].work <= questions_[other].work);
    const int player = cap != WinDistance::never || movers_turn ? mover_ : other;

    Candidate& candidate = next_candidate(player, cap);
    WinDistance& distance = candidate.distances[player];
    const int plies = std::min({questions_[player].plies, cap, distance.most - 1});
    const std::uint64_t before = search.work();
    distance.narrow(search.test(candidate.position, player, plies));
    questions_[player].work += search.work() - before;
    if (distance.most != WinDistance::never) candidate.distances[1 - player].least = WinDistance::never;
}

/// The first that is still in doubt at the question's depth, which grows when none is.
Deepening::Candidate& Deepening::next_candidate(int player, int cap) {
    Question& question = questions_[player];
    while (true) {
        int nearest = WinDistance::never;
        for (Candidate& candidate : candidates_) {
            const WinDistance distance = candidate.distances[player];
            if (distance.is_exact()) continue;
            if (distance.least <= std::min(question.plies, cap)) return candidate;
            nearest = std::min(nearest, distance.least);
        }
        // While the tree grows fast, the last depth costs more than all before, and to overshoot would be ruinous.
        // Once it does not, each depth costs as much as the last, and it pays to skip some.
        auto& rounds = question.work_at_rounds;
        const bool grows_slowly = question.plies >= 8 && question.work < 4 * rounds[1];
        question.stride = grows_slowly ? 2 * question.stride : 1;
        rounds[1] = std::exchange(rounds[0], question.work);
        question.plies = std::max(nearest, std::min(question.plies + question.stride, WinSearch::max_plies));
    }
}

std::vector<MoveValue> Deepening::values() const {
    std::vector<MoveValue> values;
    for (const auto& [name, position, replies, distances] : candidates_) {
        MoveValue& value = values.emplace_back(MoveValue{name});
        const int player = distances[0].least <= distances[1].least ? 0 : 1;
        if (!distances[player].is_exact())
            value.undecided_plies = distances[player].least;
        else if (distances[player].most == WinDistance::never)
            value.verdict = Verdict{};
        else
            value.verdict = Verdict{player, distances[player].most + 1};
    }
    std::sort(values.begin(), values.end(), [](const MoveValue& a, const MoveValue& b) { return a.move < b.move; });
    return values;
}

}  // namespace precept::detail
