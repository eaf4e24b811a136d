#pragma once

#include <doctest/doctest.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

/// The program, running on a pseudo-terminal of its own until it ends or this does.
class Running {
public:
    /// `variables` are added to its environment, each as `NAME=VALUE`.
    explicit Running(std::vector<std::string> arguments, const std::vector<std::string>& variables = {}) {
        arguments.insert(arguments.begin(), {"env", "-u", "NO_COLOR", "TERM=xterm", PRECEPT_PROGRAM});
        arguments.insert(arguments.begin() + 3, variables.begin(), variables.end());
        std::vector<char*> words;
        words.reserve(arguments.size() + 1);
        for (std::string& argument : arguments) words.push_back(argument.data());
        words.push_back(nullptr);
        winsize size = {.ws_row = 24, .ws_col = 80, .ws_xpixel = 0, .ws_ypixel = 0};
        child_ = forkpty(&terminal_, nullptr, nullptr, &size);
        if (child_ == 0) _exit(execvp(words[0], words.data()));
        REQUIRE(child_ > 0);
    }

    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;

    ~Running() {
        if (child_ > 0 && kill(child_, SIGKILL) == 0) waitpid(child_, nullptr, 0);
        close(terminal_);
    }

    /// What it prints next, up to and including `text`.
    std::string until(std::string_view text) {
        while (unread_.find(text) == std::string::npos) REQUIRE_MESSAGE(read_more(), "no ", text, " in ", unread_);
        const std::string shown = unread_.substr(0, unread_.find(text) + text.size());
        unread_.erase(0, shown.size());
        return shown;
    }

    /// Waits for the line editor to take over the keys, as it will have by the time a person reacts.
    void type(std::string_view keys) const {
        for (int tries = 0; tries < patience_in_milliseconds && is_line_buffered(); ++tries) usleep(1000);
        REQUIRE(write(terminal_, keys.data(), keys.size()) == static_cast<ssize_t>(keys.size()));
    }

    bool is_line_buffered() const {
        termios mode = {};
        return tcgetattr(terminal_, &mode) == 0 && (mode.c_lflag & ICANON) != 0;
    }

    /// Waits for it to end, and gives its status as a shell would.
    int status() {
        while (read_more()) {
        }
        int status = 0;
        REQUIRE(waitpid(child_, &status, 0) == child_);
        child_ = -1;
        return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }

private:
    static constexpr int patience_in_milliseconds = 60'000;

    bool read_more() {
        pollfd wanted = {terminal_, POLLIN, 0};
        REQUIRE_MESSAGE(poll(&wanted, 1, patience_in_milliseconds) == 1, "it fell silent after ", unread_);
        char bytes[4096];
        const ssize_t count = read(terminal_, bytes, sizeof bytes);
        if (count > 0) unread_.append(bytes, count);
        return count > 0;
    }

    pid_t child_ = -1;
    int terminal_ = -1;
    std::string unread_;
};

/// For CHECK(text == holding("part")), which shows the whole text when it fails.
inline doctest::Contains holding(const std::string& part) { return doctest::Contains(part.c_str()); }
inline bool operator==(const std::string& text, const doctest::Contains& part) { return part.checkWith(text.c_str()); }
