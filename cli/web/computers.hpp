#pragma once

#include <precept/engine/search/players/players.hpp>

#include <memory>
#include <mutex>
#include <optional>

namespace precept::cli {

/// Keeps the computer that moved last, so that its search carries over to its next move. A request that finds it busy,
/// or at another game, gets a new one.
class Computers {
public:
    Advice advise(const Match& match, const AdviceOptions& options, const Limits& limits) {
        std::unique_ptr<Computer> computer;
        if (const std::scoped_lock lock(mutex_); game_ == match.game()) computer = std::move(idle_);
        if (!computer) computer = std::make_unique<Computer>(match.game());
        Advice advice = computer->advise(match, options, limits);
        const std::scoped_lock lock(mutex_);
        game_ = match.game();
        idle_ = std::move(computer);
        return advice;
    }

private:
    std::mutex mutex_;
    std::optional<Game> game_;
    std::unique_ptr<Computer> idle_;
};

}  // namespace precept::cli
