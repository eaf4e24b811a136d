#pragma once

#include <initializer_list>
#include <string_view>

/// The program's standard output and standard error. Any thread may call these.
namespace precept::cli::console {

/// Writes to standard output. Throws InputError if that fails, or if an earlier write did.
void write(std::string_view text);

/// Whether anything has gone to standard output through write().
bool has_written();

/// Writes to standard error, with control characters escaped.
void write_error(std::string_view text);

/// Writes a message to standard error, after the program's name unless it begins with a place in a file.
void complain(std::string_view message);

/// Writes pieces of text to standard output and to standard error, for a program that is about to end. It takes no lock
/// and no memory, so a signal handler may call it. Returns whether the output was written.
bool write_last_words(std::initializer_list<std::string_view> output, std::initializer_list<std::string_view> error);

/// Whether standard error is a terminal that can redraw a line.
bool shows_progress();

/// Shows a line that the next output replaces.
void progress(std::string_view line);

}  // namespace precept::cli::console
