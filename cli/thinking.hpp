// What the commands that ask the computer for moves have in common.
#pragma once

#include "frame/command.hpp"

#include <precept/engine/search/players/players.hpp>
#include <precept/engine/support/text.hpp>

namespace precept::cli {

inline constexpr std::int64_t most_effort = 1'000'000'000'000;
inline constexpr std::string_view hurried_remark =
    "The computer had too little time to search, so its move is a guess.";

/// What --effort gives, or 0.
inline std::uint64_t effort_of(const Call& call) { return call.integer("--effort", 1, most_effort).value_or(0); }

/// What the computer may use for one move. In a command that runs until the user leaves, --time applies to each.
inline Limits thinking_limits(const Call& call) {
    const Limits given = call.limits();
    Limits limits = {.threads = given.threads, .memory = given.memory};
    if (const std::optional<double> seconds = call.seconds("--time")) limits.time.emplace(*seconds);
    return limits;
}

/// Throws InputError for any name but easy, medium or hard.
inline Strength strength_named(std::string_view name) {
    if (name == "easy") return Strength::easy;
    if (name == "medium") return Strength::medium;
    if (name == "hard") return Strength::hard;
    throw InputError("expected a strength, which is easy, medium or hard, but found " + detail::quote(name));
}

}  // namespace precept::cli
