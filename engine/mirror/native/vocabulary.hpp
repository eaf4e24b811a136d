#pragma once

#include <precept/rules/model/rules.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace precept::detail {

/// Text as a C++ string literal.
std::string string_literal(std::string_view text);

/// A member of the generated code that is a constant array.
std::string array_member(std::string_view type, std::string_view name, const std::vector<std::string>& items);

/// The members of the generated code that name a game's relations, constants and actions. reading.hpp reads them.
std::string vocabulary_members(const Rules& rules);

}  // namespace precept::detail
