#pragma once

#include <precept/engine/support/control_groups.hpp>
#include <precept/engine/support/limits.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>

namespace precept::detail {

/// Fills in the threads and the memory, if they are left at 0, from what the machine and `groups` allow.
Limits with_defaults(Limits limits, const ControlGroups& groups = ControlGroups::own());

/// What one job has used of its Limits. Its threads share it.
class Budget {
public:
    explicit Budget(Limits limits);

    int threads() const { return limits_.threads; }
    std::size_t memory() const { return limits_.memory; }
    double seconds() const;

    /// Limits for a part of the job that runs on one thread: the time that is left, and the same way to be cancelled.
    Limits what_is_left(std::size_t memory) const;

    /// Whether the job must stop. It reads the clock, so ask about once a batch and not once a position.
    bool spent();
    Stop stop() const { return stop_.load(std::memory_order_relaxed); }

    /// Stops the job. Only the first reason is kept.
    void halt(Stop reason);

    /// While one lives, only a lack of memory stops the job, so that a step is not left half done.
    class Respite {
    public:
        explicit Respite(Budget& budget) : budget_(budget) { budget_.has_respite_ = true; }
        Respite(const Respite&) = delete;
        ~Respite() { budget_.has_respite_ = false; }

    private:
        Budget& budget_;
    };

    /// Accounts for an allocation before it is made. If it would not fit, stops the job and returns false.
    bool reserve(std::size_t bytes);
    void release(std::size_t bytes) { reserved_ -= bytes; }

    /// Passes on a line of progress if one is due; only then is `line` called.
    void report(const std::function<std::string()>& line);

private:
    Limits limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<Stop> stop_ = Stop::complete;
    std::atomic<std::size_t> reserved_ = 0;
    std::atomic<bool> has_respite_ = false;
    std::mutex reporting_;
    double last_report_ = 0;
};

}  // namespace precept::detail
