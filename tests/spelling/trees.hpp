#pragma once

#include <precept/engine/io/language/reader.hpp>
#include <precept/rules/model/declaration.hpp>

#include <string>
#include <string_view>

namespace precept::tests {

/// A tree of forms on one line, so that two can be compared and a difference read.
inline std::string flattened(const detail::Syntax& syntax, int form = 0) {
    using Kind = detail::Form::Kind;
    if (syntax.forms[form].kind == Kind::word) return std::string(syntax.text(form));
    if (syntax.forms[form].kind == Kind::string) return '"' + std::string(syntax.text(form)) + '"';
    std::string items;
    for (int item = syntax.forms[form].first; item >= 0; item = syntax.forms[item].next) {
        items += (items.empty() ? "" : " ") + flattened(syntax, item);
    }
    return '(' + items + ')';
}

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
