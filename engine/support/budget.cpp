#include <precept/engine/support/budget.hpp>

#include <precept/engine/support/host.hpp>

#include <algorithm>
#include <climits>
#include <cstdint>

namespace precept::detail {
namespace {

constexpr double seconds_between_reports = 0.25;

/// A group that is all but full still gets this, since a limit of 0 would stand for the default.
constexpr std::size_t least_default_memory = std::size_t{1} << 20;

}  // namespace

Limits with_defaults(Limits limits, const ControlGroups& groups) {
    if (limits.threads <= 0) limits.threads = std::min(host::cores(), groups.cores().value_or(INT_MAX));
    if (limits.memory == 0) {
        const std::size_t bytes = std::min(host::available_memory(), groups.free_memory().value_or(SIZE_MAX));
        limits.memory = std::max(bytes / 2, least_default_memory);
    }
    return limits;
}

Budget::Budget(Limits limits) : limits_(with_defaults(std::move(limits))) {}

double Budget::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Limits Budget::what_is_left(std::size_t memory) const {
    Limits left = {.threads = 1, .memory = memory, .cancel = limits_.cancel};
    if (limits_.time) left.time.emplace(std::max(0.0, limits_.time->count() - seconds()));
    return left;
}

bool Budget::spent() {
    if (has_respite_.load(std::memory_order_relaxed)) return stop() != Stop::complete;
    if (limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed)) halt(Stop::cancelled);
    if (limits_.time && seconds() >= limits_.time->count()) halt(Stop::time);
    return stop() != Stop::complete;
}

bool Budget::reserve(std::size_t bytes) {
    if (bytes <= limits_.memory) {
        if (reserved_.fetch_add(bytes) + bytes <= limits_.memory) return true;
        reserved_ -= bytes;
    }
    halt(Stop::memory);
    return false;
}

void Budget::report(const std::function<std::string()>& line) {
    if (!limits_.progress) return;
    const std::unique_lock lock(reporting_, std::try_to_lock);
    if (!lock || seconds() - last_report_ < seconds_between_reports) return;
    last_report_ = seconds();
    limits_.progress(line());
}

void Budget::halt(Stop reason) {
    Stop running = Stop::complete;
    stop_.compare_exchange_strong(running, reason);
}

}  // namespace precept::detail
