#include <precept/engine/search/solver/method.hpp>

#include <algorithm>
#include <utility>

namespace precept::detail {
namespace {

class Deepening final : public Method {
public:
    Deepening(Findings& findings, WinSearch& search) : findings_(findings), search_(search) {}

    std::uint64_t advance(std::uint64_t work) override {
        if (!inquiry_ || asked_->distances[inquiry_->question().player].settles(inquiry_->question().plies)) ask();
        const int player = inquiry_->question().player;
        const std::uint64_t before = search_.work();
        if (const std::optional<WinAnswer> answer = inquiry_->advance(work)) asked_->learn(player, answer->distance);
        paces_[player].work += search_.work() - before;
        return search_.work() - before;
    }

private:
    /// How deep one player's wins have been sought. Each player has a pace, since one may be far cheaper to ask about.
    struct Pace {
        int plies = 0;
        int stride = 1;
        std::uint64_t work = 0;
        std::uint64_t work_at_rounds[2] = {};  // as each of the last two depths was finished, latest first
    };

    void ask() {
        // Once the mover has a win, all that matters for the verdict is whether another move is as fast.
        const int cap = findings_.decides_root() ? WinDistance::never : findings_.fastest_win();
        const int mover = findings_.mover();
        const int other = 1 - mover;
        const bool is_movers_turn =
            findings_.is_open(mover) && (!findings_.is_open(other) || paces_[mover].work <= paces_[other].work);
        const int player = cap != WinDistance::never || is_movers_turn ? mover : other;
        asked_ = &next_move(player, cap);
        const int plies = std::min({paces_[player].plies, cap, asked_->distances[player].most - 1});
        inquiry_.emplace(search_, WinQuestion{asked_->position, player, plies});
    }

    /// The first that is still in doubt at the player's depth, which grows when none is.
    Findings::Move& next_move(int player, int cap) {
        Pace& pace = paces_[player];
        while (true) {
            int nearest = WinDistance::never;
            for (Findings::Move& move : findings_.moves()) {
                const WinDistance distance = move.distances[player];
                if (distance.is_exact()) continue;
                if (distance.least <= std::min(pace.plies, cap)) return move;
                nearest = std::min(nearest, distance.least);
            }
            // While the tree grows fast, the last depth costs more than all before, and to overshoot would be ruinous.
            // Once it does not, each depth costs as much as the last, and it pays to skip some.
            auto& rounds = pace.work_at_rounds;
            const bool grows_slowly = pace.plies >= 8 && pace.work < 4 * rounds[1];
            pace.stride = grows_slowly ? 2 * pace.stride : 1;
            rounds[1] = std::exchange(rounds[0], pace.work);
            pace.plies = std::max(nearest, std::min(pace.plies + pace.stride, WinSearch::max_plies));
        }
    }

    Findings& findings_;
    WinSearch& search_;
    Pace paces_[2];
    Findings::Move* asked_ = nullptr;
    std::optional<WinSearch::Inquiry> inquiry_;
};

}  // namespace

std::unique_ptr<Method> make_deepening(Findings& findings, WinSearch& search) {
    return std::make_unique<Deepening>(findings, search);
}

}  // namespace precept::detail
