#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

namespace precept::detail {

/// What has kept one game from its fast path. Shared between threads.
class SlowRecord {
public:
    void add_fallback() { fallbacks_.fetch_add(1, std::memory_order_relaxed); }
    std::uint64_t fallbacks() const { return fallbacks_.load(std::memory_order_relaxed); }

    /// Only the first is kept.
    void add_reason(const std::string& reason) {
        const std::lock_guard lock(mutex_);
        if (!reason_) reason_ = reason;
    }

    std::optional<std::string> reason() const {
        const std::lock_guard lock(mutex_);
        return reason_;
    }

private:
    std::atomic<std::uint64_t> fallbacks_ = 0;
    mutable std::mutex mutex_;
    std::optional<std::string> reason_;
};

}  // namespace precept::detail
