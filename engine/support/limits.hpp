#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

namespace precept {

/// What a long job may use. A job that reaches a limit returns what it finished, marked incomplete.
struct Limits {
    int threads = 0;         ///< 0 for every core that the process may use
    std::size_t memory = 0;  ///< bytes; 0 for half of what is available to the process
    std::optional<std::chrono::duration<double>> time = {};
    const std::atomic<bool>* cancel = nullptr;  ///< set it, from any thread or a signal handler, to stop the job

    /// Hears a line about the work so far, a few times a second and from one thread at a time.
    std::function<void(std::string_view)> progress = {};
};

/// Why a job ended.
enum class Stop { complete, time, memory, cancelled };

}  // namespace precept
