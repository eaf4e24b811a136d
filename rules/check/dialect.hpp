#pragma once

namespace precept::detail::checking {

/// The checker reads one language, of which games and standard PDDL are dialects. This is all that it knows of their
/// differences. What else a planning task may not do is tested afterwards, in rules/pddl.
struct Dialect {
    /// The built-in words, types and keywords that PDDL lacks. Where they are missing, the rules may use them as names.
    bool has_game_words = true;
    /// Numbers are fractions without bounds, and the planner does the arithmetic. Otherwise they are whole and bounded.
    bool has_fractions = false;
    /// Published tasks repeat declarations, name objects with numbers, and do not keep to the types of objects.
    bool is_lenient = false;
};

inline constexpr Dialect of_games = {};
inline constexpr Dialect of_tasks = {.has_game_words = false, .has_fractions = true, .is_lenient = true};

}  // namespace precept::detail::checking
