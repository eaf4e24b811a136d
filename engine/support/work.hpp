#pragma once

#include <cstdint>

namespace precept::detail {

/// What this thread has done so far, by a count that is the same on every run and every machine, as time is not. A
/// program's instruction counts 1 for each position that it runs on.
inline thread_local std::uint64_t work_done = 0;

/// About as much work as a nanosecond of ordinary code takes.
inline constexpr std::uint64_t work_of_a_nanosecond = 32;

inline void count_nanoseconds(std::uint64_t nanoseconds) { work_done += nanoseconds * work_of_a_nanosecond; }

}  // namespace precept::detail
