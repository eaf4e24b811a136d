#pragma once

#include <precept/engine/language/source.hpp>
#include <precept/rules/check/checked.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>
#include <string>

namespace precept::detail {

/// `text` without its control characters.
inline std::string safe_text(std::string_view text) {
    std::string safe(text);
    std::erase_if(safe, [](unsigned char byte) { return byte < 32 || byte == 127; });
    return safe;
}

/// `FILE:LINE:COLUMN: MESSAGE`, then that line with a caret under the column. Both count from 1, columns in bytes;
/// the column is shown in characters.
std::string point_at(const Source& source, int line, int column, std::string_view message);

/// The same for a form. One that was declared in C++ is quoted instead.
std::string point_at(const Syntax& syntax, std::span<const Source> sources, int form, std::string_view message);

/// Throws an InputError that lists `diagnostics` in the order of their places, if there are any.
void throw_diagnostics(const Syntax& syntax, std::span<const Source> sources, const Table<Diagnostic>& diagnostics);

}  // namespace precept::detail
