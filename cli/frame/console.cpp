#include "frame/console.hpp"

#include <precept/engine/support/text.hpp>
#include <precept/rules/model/error.hpp>

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace precept::cli::console {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

std::atomic<bool> written = false;
std::atomic<bool> progress_showing = false;

void put(std::string_view text, std::FILE* stream) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

void wipe_progress() {
    if (progress_showing.exchange(false)) put(wipe_line, stderr);
}

/// Whether a message begins with `file:line:column: `, which an editor can jump to if nothing comes before it.
bool begins_with_place(std::string_view message) {
    std::string_view place = message.substr(0, message.find(": "));
    for (int number = 0; number < 2; ++number) {
        const std::size_t colon = place.rfind(':');
        if (colon == std::string_view::npos || !detail::integer_in(place.substr(colon + 1))) return false;
        place = place.substr(0, colon);
    }
    return true;
}

}  // namespace

void write(std::string_view text) {
    wipe_progress();
    if (!text.empty()) written = true;
    errno = EIO;
    put(text, stdout);
    const int error = errno;
    if (std::ferror(stdout) != 0)
        throw InputError("cannot write to standard output: " + std::generic_category().message(error));
}

bool has_written() { return written; }

void write_error(std::string_view text) {
    wipe_progress();
    put(detail::printable_lines(text), stderr);
}

void complain(std::string_view message) {
    write_error((begins_with_place(message) ? "" : "precept: ") + std::string(message) +
                (message.ends_with('\n') ? "" : "\n"));
}

bool write_last_words(std::initializer_list<std::string_view> output, std::initializer_list<std::string_view> error) {
    const auto put_directly = [](int file, std::initializer_list<std::string_view> pieces) {
        return std::ranges::all_of(pieces, [file](std::string_view piece) {
            return ::write(file, piece.data(), piece.size()) == static_cast<ssize_t>(piece.size());
        });
    };
    if (progress_showing) put_directly(STDERR_FILENO, {wipe_line});
    const bool is_written = put_directly(STDOUT_FILENO, output);
    put_directly(STDERR_FILENO, error);
    return is_written;
}

bool shows_progress() {
    const char* const terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void progress(std::string_view line) {
    // A line that wrapped could not be wiped.
    if (winsize size = {}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        line = line.substr(0, size.ws_col - 1U);
    progress_showing = true;
    put(std::string(wipe_line) + detail::printable(line), stderr);
}

}  // namespace precept::cli::console
