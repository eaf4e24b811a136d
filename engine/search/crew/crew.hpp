#pragma once

#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/engine/mirror/values/game.hpp>
#include <precept/engine/support/metered.hpp>
#include <precept/engine/support/thread_pool.hpp>

#include <functional>
#include <memory>

namespace precept::detail {

/// What one thread needs in order to run a game's rules.
class alignas(64) Worker {
public:
    Worker(const Game& game, Budget& budget, int number);

    /// Its place in its Crew, from 0.
    int number() const { return number_; }
    Machine& machine() { return *machine_; }

    /// How many positions to expand at once, judged by the last batch: enough to pay for the call, and few enough that
    /// their children stay in cache.
    std::size_t batch() const { return batch_; }

    /// The result lasts until the next call. At the last ply it has only outcomes, which costs far less. Throws Halted
    /// once the budget is spent.
    Expansion& expand(std::span<const Word> positions, bool is_last_ply = false);

private:
    Budget& budget_;
    int number_;
    bool slow_;
    std::unique_ptr<Machine> machine_;
    Expansion expansion_;
    std::size_t batch_ = 8;
    std::size_t charged_ = 0;
};

/// The threads of one job. If the system refuses some, the others do their work.
class Crew {
public:
    Crew(Game game, Budget& budget);

    int size() const { return static_cast<int>(workers_.size()); }
    Budget& budget() const { return budget_; }

    /// Made on first use, so that a small job pays for one.
    Worker& worker(int number);

    /// Does `task` once for each number below `count`, lowest first, on whichever worker is free. Throws what the first
    /// task to fail threw, or Halted if the budget was spent.
    void share(std::uint64_t count, const std::function<void(Worker&, std::uint64_t)>& task);

private:
    Game game_;
    Budget& budget_;
    std::vector<std::unique_ptr<Worker>> workers_;
    ThreadPool pool_;
};

/// So many threads, or fewer if the machine could not run them at once. Two are always allowed.
int useful_threads(int wanted);

/// Throws InputError for a negative depth.
void check_depth(int depth);

}  // namespace precept::detail
