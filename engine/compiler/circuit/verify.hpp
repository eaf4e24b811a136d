// Checks of what the passes and the backends assume. A failure is a fault in Precept, and never in a game's rules.
#pragma once

#include <precept/engine/compiler/circuit/kernel.hpp>

#include <atomic>
#include <stdexcept>
#include <string_view>

namespace precept::detail {

/// A circuit or a kernel that breaks an invariant. The message says when, where and which.
class Malformed : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// While this is set, `optimise` and `schedule` verify what they take and what each of their steps makes. The tests and
/// the fuzzers set it.
inline std::atomic<bool> verifying = false;

/// Only `schedule` accepts an output that is Circuit::none.
enum class Outputs : std::uint8_t { all_wires, may_be_none };

/// Throws Malformed unless the gates that the outputs need are in order, have their operands, keep loop variables
/// inside closed and nested loops, and claim no more about their bits than their operands justify. Other gates are
/// ignored, because a builder may abandon a loop that it has opened. `when` begins the message.
void verify(const Circuit& circuit, std::string_view when, Outputs outputs = Outputs::all_wires);

/// Throws Malformed unless the loops are matched, and every value that is read has been written and is still in its
/// slot, however often each loop runs.
void verify(const Kernel& kernel, std::string_view when);

}  // namespace precept::detail
