#include "frame/watchdog.hpp"

#include "frame/command.hpp"
#include "frame/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <system_error>

namespace precept::cli {
namespace {

constexpr std::chrono::milliseconds watch_interval(50);

/// How long a job has to wind up by itself.
constexpr double grace_seconds = 3;

/// What the program needs besides a job's own tables.
constexpr std::size_t spare_bytes = std::size_t{256} << 20;

std::atomic<bool> interrupt_flag = false;

void on_interrupt(int) { interrupt_flag = true; }

[[noreturn]] void end_program(Stop stop, bool json) {
    try {
        if (json) console::write(Json::object({{"complete", false}, {"stopped", stop_name(stop)}}).pretty());
        console::complain(stop_sentence(stop));
    } catch (const std::exception&) {
        std::_Exit(static_cast<int>(Exit::bad_input));
    }
    std::_Exit(static_cast<int>(Exit::limit));
}

}  // namespace

const std::atomic<bool>& interrupted() { return interrupt_flag; }

/// Allocates nothing, since memory may be short.
std::size_t resident_bytes() {
    char text[128] = {};
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    const bool readable = read(file, text, sizeof text - 1) > 0;
    close(file);
    const std::size_t second_field = std::string_view(text).find(' ');
    if (!readable || second_field == std::string_view::npos) return 0;
    return std::strtoull(text + second_field, nullptr, 10) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::string_view stop_sentence(Stop stop) {
    if (stop == Stop::time) return "stopped at the time limit; --time raises it";
    if (stop == Stop::memory) return "stopped at the memory limit; --memory raises it, if the machine has more";
    return "interrupted";
}

std::string_view stop_name(Stop stop) {
    if (stop == Stop::time) return "time";
    return stop == Stop::memory ? "memory" : "interrupted";
}

Watchdog::Watchdog(const Limits& limits, bool json) : budget_(limits), json_(json) {
    struct sigaction action = {};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    try {
        thread_ = std::thread([this] { watch(); });
    } catch (const std::system_error&) {
        // With no thread to spare the command still runs, and Ctrl-C must still end it.
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGTERM, SIG_DFL);
    }
}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        dismissed_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Watchdog::watch() {
    const std::size_t most_bytes = budget_.memory() + budget_.memory() / 4 + spare_bytes;
    double last_in_bounds = 0;
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, watch_interval, [this] { return dismissed_; })) {
        // Once an answer is on its way out, a slow reader is no reason to cut it short.
        const bool answering = console::has_written();
        if (!answering && resident_bytes() > most_bytes) end_program(Stop::memory, json_);
        if (answering ? !interrupt_flag : !budget_.spent()) last_in_bounds = budget_.seconds();
        if (budget_.seconds() - last_in_bounds > grace_seconds)
            end_program(answering ? Stop::cancelled : budget_.stop(), json_ && !answering);
    }
}

}  // namespace precept::cli
