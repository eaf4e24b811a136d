#pragma once

#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/solver/win_search.hpp>

#include <array>

namespace precept::detail {

/// Values a position's moves by asking, ever deeper, whether either player wins after each. What it has learnt
/// outlasts a search that is halted.
class Deepening {
public:
    /// The position must not be finished.
    explicit Deepening(const Position& root);

    /// Whether the verdict and the best moves follow from what is known.
    bool decides_root() const;
    bool values_every_move() const;

    /// Chooses the order in which to try the moves.
    void start(WinSearch& search);

    /// Asks one more question, unless every move has its value.
    void step(WinSearch& search);

    std::vector<MoveValue> values() const;

    /// How far ahead the mover's chances have been searched.
    int plies() const { return questions_[mover_].plies + 1; }

private:
    struct Candidate {
        std::string name;
        Position position;
        std::size_t replies = 0;
        std::array<WinDistance, 2> distances;  // by player, from `position`
    };

    /// One player's chances. The two go at their own pace, since one may be far cheaper than the other.
    struct Question {
        int plies = 0;
        int stride = 1;
        std::uint64_t work = 0;
        std::uint64_t work_at_rounds[2] = {};  // as each of the last two depths was finished, latest first
    };

    int fastest_win() const;
    bool is_open(int player) const;
    Candidate& next_candidate(int player, int cap);

    int mover_;
    std::vector<Candidate> candidates_;
    Question questions_[2];
};

}  // namespace precept::detail
