#pragma once

#include <precept/engine/search/thinking/alpha_beta.hpp>
#include <precept/engine/search/thinking/monte_carlo.hpp>
#include <precept/engine/search/thinking/tutor.hpp>

#include <deque>

namespace precept::detail {

/// One player's searches, a thread each, and what they keep from move to move. With an evaluation they share a table.
/// With random games each grows a tree of its own, and their findings are added up.
class Searchers {
public:
    struct Choice {
        std::size_t child = 0;
        bool hurried = false;
    };

    Searchers(const Rules& rules, const Compiled& compiled) : rules_(rules), compiled_(compiled) {}

    /// `limits` gives the threads and the memory, and `effort` is about how much the allowance comes to.
    Choice choose(const Dilemma& dilemma, const Knowledge& knowledge, std::uint64_t seed, const Allowance& allowance,
                  const Limits& limits, double effort);

private:
    struct Searcher {
        std::unique_ptr<Machine> machine;
        std::unique_ptr<AlphaBeta> alpha_beta = {};
        std::unique_ptr<MonteCarlo> monte_carlo = {};
    };

    /// Runs `search(number)` for each thread, and throws what the first to fail threw.
    void on_each_thread(int threads, const std::function<void(int)>& search);

    const Rules& rules_;
    const Compiled& compiled_;
    Knowledge knowledge_;
    std::unique_ptr<Transpositions> table_;
    std::deque<Searcher> searchers_;
};

}  // namespace precept::detail
