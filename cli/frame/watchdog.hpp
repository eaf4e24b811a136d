#pragma once

#include <precept/engine/support/budget.hpp>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>

namespace precept::cli {

/// Set by Ctrl-C or a request to terminate, while a Watchdog lives.
const std::atomic<bool>& interrupted();

/// Why a job stopped, for a message and for the `stopped` key.
std::string_view stop_sentence(Stop stop);
std::string_view stop_name(Stop stop);

/// Holds the whole program to its limits. Jobs watch their own, and stop with what they have finished; this ends the
/// program with exit status 3 when something that cannot stop, such as one enormous condition, runs well past them.
class Watchdog {
public:
    /// A job that `saves_itself` when it is stopped gets the time for that.
    Watchdog(const Limits& limits, bool json, bool saves_itself = false);
    ~Watchdog();

private:
    void watch();

    /// Takes no lock and no memory: where no thread can start, a timer's signal calls it.
    void look();

    detail::Budget budget_;
    bool json_;
    double grace_seconds_;
    double last_in_bounds_ = 0;
    std::mutex mutex_;
    std::condition_variable wake_;
    bool dismissed_ = false;
    std::thread thread_;
};

}  // namespace precept::cli
