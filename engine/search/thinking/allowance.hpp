#pragma once

#include <precept/engine/support/work.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

namespace precept::detail {

/// A unit of effort is about ten microseconds.
inline constexpr std::uint64_t work_of_an_effort = 10'000 * work_of_a_nanosecond;
inline constexpr double effort_in_a_second = 1e9 * work_of_a_nanosecond / work_of_an_effort;

/// When some thinking must stop: at a time, or once its thread has done so much work.
struct Allowance {
    using Clock = std::chrono::steady_clock;

    Clock::time_point deadline = Clock::time_point::max();
    std::uint64_t last_work = std::numeric_limits<std::uint64_t>::max();
    const std::atomic<bool>* cancel = nullptr;

    bool is_spent() const {
        return work_done >= last_work || (cancel != nullptr && cancel->load(std::memory_order_relaxed)) ||
               (deadline != Clock::time_point::max() && Clock::now() >= deadline);
    }

    /// This one, or so much effort from now if that is less.
    Allowance within_effort(double effort) const {
        const double work = std::min(effort * work_of_an_effort, 0x1p62);
        return {deadline, std::min(last_work, work_done + static_cast<std::uint64_t>(work)), cancel};
    }

    Allowance within_time(std::chrono::duration<double> time) const {
        const auto span =
            std::chrono::duration_cast<Clock::duration>(std::min(time, std::chrono::duration<double>(1e9)));
        return {std::min(deadline, Clock::now() + span), last_work, cancel};
    }
};

}  // namespace precept::detail
