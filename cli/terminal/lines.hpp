#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

namespace precept::cli {

/// Shows a prompt and gives the line that was typed, without its ending, or nothing at the end of input.
using LineReader = std::function<std::optional<std::string>(const std::string& prompt)>;

/// The line that stands for Backspace on an empty one.
inline constexpr const char* backspace_line = "\x7f";

/// Reads `in`. With `echo` it also copies each line to `out`, as a terminal would have, so that a transcript reads
/// well.
LineReader plain_lines(std::istream& in, std::ostream& out, bool echo);

/// Reads standard input, which must be a terminal as must standard output, with editing and history.
LineReader edited_lines();

}  // namespace precept::cli
