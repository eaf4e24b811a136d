#include <precept/engine/search/solver/method.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// The first moves of a search are chosen in haste, in case the job is small. After so much work they are chosen again.
constexpr std::uint64_t work_before_second_thoughts = 3'000'000;

class ResultFirst final : public Method {
public:
    ResultFirst(Findings& findings, WinSearch& search) : findings_(findings), search_(search) {}

    std::uint64_t advance(std::uint64_t work) override {
        if (!inquiry_) ask();
        const std::uint64_t before = search_.work();
        const std::optional<WinAnswer> answer = inquiry_->advance(work);
        const bool is_open_ended = inquiry_->question().plies == plies_of_a_whole_game;
        has_given_up_ =
            inquiry_->deepest() + 2 >= plies_of_a_whole_game ||
            (answer && is_open_ended && answer->distance.least > plies_of_a_whole_game && !answer->distance.is_exact());
        if (answer) learn(inquiry_->question().player, *answer);
        const std::uint64_t done = search_.work() - before;
        const bool has_second_thoughts =
            work_ < work_before_second_thoughts && work_ + done >= work_before_second_thoughts;
        if (answer || has_given_up_ || has_second_thoughts) inquiry_.reset();
        work_ += done;
        return done;
    }

    bool has_given_up() const override { return has_given_up_; }

private:
    /// A question about the root leaves the search free to choose the move, and is asked wherever one move is enough.
    void ask() {
        const int mover = findings_.mover();
        const int fastest = findings_.fastest_win();
        const auto any_may_win = [&](int within) {
            return std::ranges::any_of(findings_.moves(),
                                       [&](const auto& move) { return move.distances[mover].least <= within; });
        };
        if (!findings_.result())
            return ask_of(nullptr, any_may_win(WinDistance::never - 1) ? mover : 1 - mover, plies_of_a_whole_game);
        if (fastest != WinDistance::never && any_may_win(fastest - 1)) return ask_of(nullptr, mover, fastest);
        for (Findings::Move& move : findings_.moves())
            if (fastest != WinDistance::never && !move.distances[mover].settles(fastest))
                return ask_of(&move, mover, fastest);
        for (Findings::Move& move : findings_.moves())
            for (const int player : {mover, 1 - mover})
                if (!move.distances[player].is_exact())
                    return ask_of(&move, player, std::min(move.distances[player].most - 1, plies_of_a_whole_game));
    }

    void ask_of(Findings::Move* move, int player, int plies) {
        asked_ = move;
        if (move != nullptr)
            inquiry_.emplace(search_, WinQuestion{move->position, player, plies, work_ / findings_.moves().size()});
        else
            inquiry_.emplace(
                search_, WinQuestion{findings_.root(), player, plies, 8 * std::min(work_, work_before_second_thoughts)},
                true);
    }

    void learn(int player, const WinAnswer& answer) {
        if (asked_ != nullptr) return asked_->learn(player, answer.distance);
        const auto one_less = [](int plies) { return plies == WinDistance::never ? plies : plies - 1; };
        const WinDistance least = {one_less(answer.distance.least), WinDistance::never};
        const WinDistance most = {0, one_less(answer.distance.most)};
        const bool is_attacking = player == findings_.mover();
        for (Findings::Move& move : findings_.moves()) {
            // No move does better for the mover than the position, and the one that decided it does as well.
            move.learn(player, is_attacking ? least : most);
            if (std::ranges::equal(words_of(move.position), answer.child))
                move.learn(player, is_attacking ? most : least);
            move.learn(player, search_.known(move.position, player));
        }
    }

    Findings& findings_;
    WinSearch& search_;
    Findings::Move* asked_ = nullptr;  // null for the root
    std::optional<WinSearch::Inquiry> inquiry_;
    std::uint64_t work_ = 0;
    bool has_given_up_ = false;
};

}  // namespace

std::unique_ptr<Method> make_result_first(Findings& findings, WinSearch& search) {
    return std::make_unique<ResultFirst>(findings, search);
}

}  // namespace precept::detail
