#pragma once

#include <precept/engine/io/language/source.hpp>
#include <precept/rules/check/checked.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>
#include <string>

namespace precept::detail {

/// `FILE:LINE:COLUMN`. Both count from 1. The column is given in bytes, and shown in characters.
std::string place_in(const Source& source, int line, int column);

/// That place and `message`, then the line with a caret under the column.
std::string point_at(const Source& source, int line, int column, std::string_view message);

/// The same for a form. One that was declared in C++ is quoted instead.
std::string point_at(const Syntax& syntax, std::span<const Source> sources, int form, std::string_view message);

/// Throws an InputError that lists `diagnostics` in the order of their places, if there are any.
void throw_diagnostics(const Syntax& syntax, std::span<const Source> sources, const Table<Diagnostic>& diagnostics);

}  // namespace precept::detail
