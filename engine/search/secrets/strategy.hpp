#pragma once

#include <precept/engine/mirror/values/view.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace precept {

namespace detail {

/// A situation in which a player must move, as that player knows it.
struct InformationSet {
    int player = 0;
    std::vector<std::string> example;  // one list of moves that leads to it
    std::vector<std::string> seen;     // those moves as the player saw them
    std::vector<std::string> moves;    // the legal ones, sorted
    std::vector<double> odds = {};     // in a strategy, of each of those
};

/// By the recollection of their player, after a byte that says who that is.
using InformationSets = std::unordered_map<std::string, InformationSet>;

struct StrategyParts;

}  // namespace detail

/// For every player, how likely each move is in each situation that the player can tell apart.
class Strategy {
public:
    /// Every legal move is as likely as any other.
    explicit Strategy(Game game) : game_(std::move(game)) {}

    const Game& game() const { return game_; }

    /// The probability of each of the view's legal moves. Throws InputError if the strategy is for other rules, or does
    /// not cover this situation.
    std::vector<double> odds(const View& view) const;

    /// One of the view's legal moves, drawn by those odds. Throws Refused if it has none.
    std::string choose(const View& view, std::uint64_t seed) const;

private:
    friend struct detail::StrategyParts;

    Game game_;
    bool is_uniform_ = true;
    detail::InformationSets sets_;
};

/// A strategy as JSON.
std::string to_json(const Strategy& strategy);

/// Reads what `to_json` wrote. Throws InputError, with the place, if the text is not a strategy for `game`.
Strategy strategy_from_json(const Game& game, std::string_view text, const std::string& source = "strategy");

/// As `strategy_from_json`, from a file.
Strategy load_strategy(const Game& game, const std::string& path);

}  // namespace precept
