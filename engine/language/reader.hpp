#pragma once

#include <precept/engine/language/source.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>

namespace precept::detail {

/// Reads the forms of all `sources` into one Syntax. Throws InputError if brackets or quotes do not match, or a limit
/// is passed.
Syntax read_syntax(std::span<const Source> sources);
Syntax read_syntax(std::string_view text, std::string_view file_name);

}  // namespace precept::detail
