#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers, tables and lists for a terminal. Tables and lists escape the control characters in what they are given.
namespace precept::cli {

/// With thousands separators: `549,946`.
std::string grouped(std::uint64_t count);
std::string grouped(std::string_view digits);

/// `1 move`, `2,000 moves`. The plural is `noun` with an s unless it is given.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// Rows in columns two spaces apart, each line ending in a newline. `alignment` has `l` or `r` for each column.
std::string table(std::string_view alignment, const std::vector<std::vector<std::string>>& rows);

/// Words with a space between, in lines of at most 80 columns that each end in a newline.
std::string wrapped(const std::vector<std::string>& words);

/// The same after a label, as in `Best: a1 b2`. Empty if there are no words.
std::string labelled_list(const std::string& label, std::vector<std::string> words);

}  // namespace precept::cli
