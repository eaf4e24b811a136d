#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

struct ProofOptions {
    std::optional<int> depth = {};  ///< look only at the positions within this many plies
};

/// What a search of the positions that play can reach has found. Match rules are ignored.
struct Proof {
    Stop stop = Stop::complete;
    std::optional<bool> holds = {};  ///< none if the job was stopped before it could tell

    /// If one position settles it, a shortest way there: a counterexample, or for `prove_reachable` an example.
    std::optional<std::vector<std::string>> moves = {};

    std::uint64_t positions = 0;  ///< in the plies that were looked at
    int depth = 0;                ///< the last of those plies
    double seconds = 0;
};

// A condition is written as in a rules file, and has no free variables. These throw InputError if it is wrong.

/// Whether a condition holds in this position and wherever play can go from it.
Proof prove(const Position& position, std::string_view condition, const ProofOptions& options = {},
            const Limits& limits = {});

/// Whether it holds in this position or somewhere that play can go from it.
Proof prove_reachable(const Position& position, std::string_view condition, const ProofOptions& options = {},
                      const Limits& limits = {});

/// Whether play never ends for want of a move: wherever there is none, the goal or an end rule holds that does not need
/// `(stuck)`.
Proof prove_never_stuck(const Position& position, const ProofOptions& options = {}, const Limits& limits = {});

}  // namespace precept
