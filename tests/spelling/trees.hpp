#pragma once

#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/rules/model/declaration.hpp>

#include <string>
#include <string_view>

namespace precept::tests {

/// A tree of forms on one line, so that two can be compared and a difference read.
inline std::string flattened(const detail::Syntax& syntax) { return detail::print_form(syntax, 0); }

/// The tree that the reader of rules files makes of `text`.
inline std::string from_file(std::string_view text) { return flattened(detail::read_syntax(text, "test")); }

/// The tree that a phrase, a section or a move lowers to.
template <class Spelled>
std::string from_cpp(const Spelled& spelled) {
    if constexpr (requires { spelled.section(); }) {
        return from_cpp(spelled.section().form);
    } else {
        return flattened(detail::lower_spelled(spelled.text()));
    }
}

}  // namespace precept::tests
