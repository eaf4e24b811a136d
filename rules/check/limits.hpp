#pragma once

#include <cstdint>

/// What the checker refuses to go past. docs/language.md lists these.
namespace precept::detail::checking {

inline constexpr int language_format = 1;
inline constexpr int max_diagnostics = 20;
inline constexpr int max_files = 26;  // a file is one letter
inline constexpr int max_ranks = 99;
inline constexpr int max_players = 64;
inline constexpr int max_glyphs = 256;
inline constexpr int max_levels = 64;  // of a stack
inline constexpr int max_glyph_facts = 64;
inline constexpr int max_picture_bytes = 32;
inline constexpr int max_types = 10'000;
inline constexpr int max_objects = 1'000'000;
inline constexpr int max_memberships = 50'000'000;  // entries in all types' tables of members
inline constexpr int max_work = 200'000'000;        // steps spent on what is not linear in the text
inline constexpr int max_diagram_nodes = 4'000'000;
inline constexpr int max_written_out = 2'000;  // nodes that one `let` variable or derived function stands for
inline constexpr int max_open_calls = 32;      // derived functions being written out inside one another
inline constexpr int max_number = 2'147'483'647;
inline constexpr int max_bound = 1'000'000'000;  // of a range, so that its size is a number too
inline constexpr int max_variable_values = 1'000'000;
inline constexpr int max_depth = 1'000;  // of a condition, with the derived predicates that it uses written out
inline constexpr std::int64_t max_position_bits = std::int64_t{1} << 22;
inline constexpr std::int64_t max_timeless_bits = std::int64_t{1} << 27;

}  // namespace precept::detail::checking
