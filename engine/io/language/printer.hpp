#pragma once

#include <precept/rules/check/checked.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>
#include <string>

namespace precept::detail {

/// A rules file that reads back to `syntax`, with the values in `settings` as its defaults.
std::string print_syntax(const Syntax& syntax, std::span<const Choice> settings = {});

/// The same for a syntax that was read from `text`, whose comments and layout are kept.
std::string print_source(const Syntax& syntax, std::string_view text, std::span<const Choice> settings);

/// One form, on one line.
std::string print_form(const Syntax& syntax, int form);

}  // namespace precept::detail
