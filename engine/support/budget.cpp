#include <precept/engine/support/budget.hpp>

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <thread>

namespace precept::detail {
namespace {

constexpr double seconds_between_reports = 0.25;

int available_cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::size_t available_memory() {
    auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    std::ifstream system("/proc/meminfo");
    for (std::string word; system >> word;)
        if (std::size_t kibibytes = 0; word == "MemAvailable:" && system >> kibibytes) bytes = kibibytes * 1024;
    // A container is killed at its own limit, however much the machine has.
    for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
        if (std::size_t limit = 0; std::ifstream(path) >> limit) bytes = std::min(bytes, limit);
    return bytes;
}

}  // namespace

Budget::Budget(Limits limits) : limits_(std::move(limits)) {
    if (limits_.threads <= 0) limits_.threads = available_cores();
    if (limits_.memory == 0) limits_.memory = available_memory() / 2;
}

double Budget::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool Budget::spent() {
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
