#pragma once

#include <precept/engine/support/text.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace precept::detail {

// Every failure here is an InputError that names the file and the cause.

/// The largest text file that is read unless the caller says otherwise.
inline constexpr std::size_t max_text_bytes = std::size_t{64} << 20;

/// What messages call a path: `-` is "standard input", and control characters are escaped.
std::string source_name(const std::string& path);

/// `error` is a value of `errno`.
[[noreturn]] void fail_to_read(const std::string& source, int error);

/// Gives a limit on a file's size from the bytes that it starts with.
using SizeLimit = std::function<std::size_t(std::string_view start)>;

/// A file, or standard input for `-`, passed through decode_text. If it is longer than `max_bytes`, `raised` is asked
/// for a higher limit.
std::string read_text(const std::string& path, std::size_t max_bytes = max_text_bytes, const SizeLimit& raised = {});

/// Marks a path as where a job will write. While it lives, read_text on this thread refuses the file that is there,
/// under whatever name it is asked for, so the job stops before it can replace one of its own inputs.
class ReservedOutput {
public:
    /// `option` is what messages call the choice of this path.
    ReservedOutput(std::string path, std::string option);
    ReservedOutput(const ReservedOutput&) = delete;
    ~ReservedOutput();

    /// Throws if the open file `source` is one that is reserved.
    static void refuse_as_input(int descriptor, const std::string& source);

private:
    std::string path_;
    std::string option_;
    const ReservedOutput* outer_;
};

/// Turns UTF-8, UTF-16, UTF-32 or Windows-1252 into UTF-8 with no byte order mark, and with LF at the end of each line.
/// Refuses what is not text.
std::string decode_text(std::string_view bytes, const std::string& source);

/// A file that appears whole or not at all: until commit() succeeds, whatever was at the path stays as it was.
/// A device or a pipe is written directly.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    ~OutputFile();

    /// Buffered, so small pieces are cheap.
    void write(std::string_view text);
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Throws now what an OutputFile would throw on being opened, so that no long job is done in vain. Changes nothing.
void require_writable(const std::string& path);

/// Writes all of `text` through an OutputFile.
void write_text(const std::string& path, std::string_view text);

}  // namespace precept::detail
