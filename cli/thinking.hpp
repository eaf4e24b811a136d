#pragma once

#include "frame/command.hpp"

namespace precept::cli {

/// What the computer may use for one move. In a command that runs until the user leaves, --time applies to each.
inline Limits thinking_limits(const Call& call) {
    const Limits given = call.limits();
    const std::chrono::duration<double> time(call.seconds("--time").value_or(1));
    return {.threads = given.threads, .memory = given.memory, .time = time};
}

}  // namespace precept::cli
