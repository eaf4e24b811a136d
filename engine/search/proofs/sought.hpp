#pragma once

#include <precept/engine/search/crew/crew.hpp>
#include <precept/rules/check/checked.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace precept::detail {

/// The positions that would settle a proof.
///
/// To test them at the speed of the game's own end rules, it makes a second game, the judge, whose one way to win is
/// such a position. Only the judge's results are used, never its moves.
class Sought {
public:
    /// Those in which a condition comes out as `truth`. Throws InputError if the condition is wrong.
    Sought(const Game& game, std::string_view condition, bool truth);

    /// Those in which play ends only for want of a move.
    explicit Sought(const Game& game);

    /// None where other end rules would change what `(stuck)` means. Then the plain evaluator is asked.
    const std::optional<Game>& judge() const { return judge_; }

    /// Says which of some positions are sought. The worker is the judge's, if there is one.
    void test(Worker& worker, std::span<const Word> positions, std::vector<bool>& into) const;

private:
    bool is_sought(const Word* position) const;

    Game game_;
    std::optional<Checked> asked_;  // none for dead ends
    bool truth_ = true;
    std::optional<Game> judge_;
};

}  // namespace precept::detail
