#pragma once

#include <precept/engine/io/language/source.hpp>
#include <precept/rules/model/syntax.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace precept::detail {

inline constexpr std::size_t max_rules_bytes = std::size_t{64} << 20;
inline constexpr int max_game_forms = 1'000'000;
inline constexpr int max_task_forms = 10'000'000;
inline constexpr int max_nesting = 200;
inline constexpr int max_word_bytes = 1'000;

/// The complaint about a game that passes max_game_forms only once its edits or its chance are written out.
std::string too_large_written_out();

/// Reads the forms of all `sources` into one Syntax. Throws InputError if brackets or quotes do not match, or a limit
/// is passed.
Syntax read_syntax(std::span<const Source> sources, int max_forms = max_task_forms);

/// The same for one file, which is a game's.
Syntax read_syntax(std::string_view text, std::string_view file_name);

/// Adds the forms of one more source to `syntax`, as the items of a new list that is in no other. Returns that list.
int read_apart(Syntax& syntax, const Source& source, int source_index, int max_forms = max_task_forms);

}  // namespace precept::detail
