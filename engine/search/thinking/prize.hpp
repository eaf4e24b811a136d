#pragma once

#include <precept/rules/model/outcome.hpp>

#include <algorithm>

namespace precept::detail {

/// A player's share, from 0 to 1. A winner takes all; a draw is split among everyone, and a loss among everyone else.
inline double share_of_prize(Outcome outcome, int player, int players) {
    const double sharers = std::max(2, players);
    if (outcome.status == Status::won) return outcome.player == player ? 1 : 0;
    if (outcome.status == Status::lost) return outcome.player == player ? 0 : 1 / (sharers - 1);
    return 1 / sharers;
}

}  // namespace precept::detail
