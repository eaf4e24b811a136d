#pragma once

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/search/learning/self_play.hpp>
#include <precept/engine/search/thinking/allowance.hpp>

#include <memory>
#include <mutex>

namespace precept::detail {

/// How to play a game, as far as that has been found out. It never changes, so threads may share it.
struct Knowledge {
    std::shared_ptr<const Survey> survey;
    std::shared_ptr<const Weights> weights = {};  // null if tree search with random games is the better method
};

/// Finds out how to play a game, a little at a time. It fits an evaluation by self-play, and then lets a search with
/// that play a few quick games against tree search. What it knows depends only on how much it has done.
class Tutor {
public:
    Tutor(const Rules& rules, const Compiled& compiled);
    ~Tutor();

    /// Goes on until the allowance is spent or it has finished. If another thread is at it, this one does not wait.
    Knowledge study(const Allowance& allowance);

private:
    class Contest;

    void step();
    void publish();

    const Rules& rules_;
    const Compiled& compiled_;
    std::unique_ptr<Machine> machine_;
    std::shared_ptr<const Survey> survey_;

    std::mutex studying_;
    std::unique_ptr<SelfPlay> practice_;  // null once it has finished
    std::unique_ptr<Contest> contest_;
    std::size_t term_ = 0;  // how many terms of study are over
    std::uint64_t work_of_practice_ = 0;
    bool trusts_evaluation_ = false;

    std::mutex publishing_;
    Knowledge knowledge_;
};

}  // namespace precept::detail
