#include "frame/watchdog.hpp"

#include "frame/command.hpp"
#include "frame/console.hpp"

#include <precept/engine/support/host.hpp>

#include <sys/time.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace precept::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::chrono::milliseconds watch_interval(50);

/// How long a job has to wind up by itself.
constexpr double seconds_to_stop = 3;
constexpr double seconds_to_save = 600;

/// What the program needs besides a job's own tables.
constexpr std::size_t spare_bytes = std::size_t{256} << 20;

std::atomic<bool> interrupt_flag = false;

void on_interrupt(int) { interrupt_flag = true; }

/// The one that a timer's signal drives, for want of a thread.
std::atomic<Watchdog*> timed_watchdog = nullptr;

void handle_signal(int number, void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
}

/// Raises SIGALRM again and again. An interval of 0 stops it.
void set_timer(std::chrono::microseconds interval) {
    const timeval period = {.tv_sec = 0, .tv_usec = static_cast<suseconds_t>(interval.count())};
    const itimerval timer = {.it_interval = period, .it_value = period};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

[[noreturn]] void end_program(Stop stop, bool json) {
    const auto answer = {R"({"complete": false, "stopped": ")"sv, stop_name(stop), "\"}\n"sv};
    const bool is_written =
        console::write_last_words(json ? answer : decltype(answer){}, {"precept: ", stop_sentence(stop), "\n"});
    std::_Exit(static_cast<int>(is_written ? Exit::limit : Exit::bad_input));
}

}  // namespace

const std::atomic<bool>& interrupted() { return interrupt_flag; }

std::string_view stop_sentence(Stop stop) {
    if (stop == Stop::time) return "stopped at the time limit; --time raises it";
    if (stop == Stop::memory) return "stopped at the memory limit; --memory raises it, if the machine has more";
    return "interrupted";
}

std::string_view stop_name(Stop stop) {
    if (stop == Stop::time) return "time";
    return stop == Stop::memory ? "memory" : "interrupted";
}

Watchdog::Watchdog(const Limits& limits, bool json, bool saves_itself)
    : budget_(limits), json_(json), grace_seconds_(saves_itself ? seconds_to_save : seconds_to_stop) {
    handle_signal(SIGINT, on_interrupt);
    handle_signal(SIGTERM, on_interrupt);
    try {
        thread_ = std::thread([this] { watch(); });
    } catch (const std::system_error&) {
        timed_watchdog = this;
        handle_signal(SIGALRM, [](int) {
            const int error = errno;
            if (Watchdog* const watchdog = timed_watchdog) watchdog->look();
            errno = error;
        });
        set_timer(watch_interval);
    }
}

Watchdog::~Watchdog() {
    if (timed_watchdog.exchange(nullptr) != nullptr) set_timer({});
    {
        const std::lock_guard lock(mutex_);
        dismissed_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Watchdog::watch() {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, watch_interval, [this] { return dismissed_; })) look();
}

void Watchdog::look() {
    const std::size_t most_bytes = budget_.memory() + budget_.memory() / 4 + spare_bytes;
    // Once an answer is on its way out, a slow reader is no reason to cut it short.
    const bool answering = console::has_written();
    if (!answering && detail::host::resident_memory() > most_bytes) end_program(Stop::memory, json_);
    if (answering ? !interrupt_flag : !budget_.spent()) last_in_bounds_ = budget_.seconds();
    if (budget_.seconds() - last_in_bounds_ > grace_seconds_)
        end_program(answering ? Stop::cancelled : budget_.stop(), json_ && !answering);
}

}  // namespace precept::cli
