#pragma once

#include <precept/rules/model/error.hpp>
#include <precept/rules/model/table.hpp>

namespace precept::detail::plain {

/// Steps in one move. A longer chain counts as endless.
inline constexpr int max_steps = 10'000;

/// Moves in one position, and ways to take one step.
inline constexpr int max_moves = 1'000'000;

/// Words kept for one position's moves, or for the steps of one move.
inline constexpr long long max_words = 32'000'000;

/// Facts and numbers that one effect changes: one for each bit of the largest position.
inline constexpr int max_changes = 1 << 22;

/// Bindings and derived facts tried in answering one question.
inline constexpr int max_work = 100'000'000;

/// Derived facts, `can` and bound variables open inside one another. Recursion does not count: it uses no stack.
inline constexpr int max_depth = 2'000;

/// Facts of recursive predicates, and links between them, that one position keeps.
inline constexpr int max_tabled = 8'000'000;

/// Throws a RulesError. Not constexpr, so that in constant evaluation it stops the build.
template <class... Parts>
[[noreturn]] void rules_error(const Parts&... parts) {
    Text message;
    (message << ... << parts) << '\0';
    throw RulesError(message.data);
}

/// The same, unless there is a place to keep the first such error.
constexpr void report_error(const Text& message, Text* kept) {
    if (kept == nullptr) rules_error(view(message));
    if (kept->empty()) *kept = message;
}

}  // namespace precept::detail::plain
