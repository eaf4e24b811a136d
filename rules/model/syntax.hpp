#pragma once

#include <precept/rules/model/table.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail {

/// One S-expression: a bracketed list, a word (`hop`, `?from`, `:action`, `-`, `12`) or a quoted string.
struct Form {
    enum class Kind : std::uint8_t { list, word, string };

    Kind kind = Kind::list;
    Range text = {};  // in Syntax::letters: a word in lower case, a string without its quotes
    int first = -1;   // a list's first item
    int next = -1;    // the item after this one in its list
    int source = 0;   // which file it was read from
    int line = 0;     // from 1; 0 when it was declared in C++
    int column = 0;
};

/// Rules as written, with settings still symbolic. Both spellings produce this, and `export` prints it.
struct Syntax {
    Table<Form> forms;  // forms[0] is a list of the top-level `(define ...)` forms
    Text letters;

    constexpr std::string_view text(int form) const {
        const Range range = forms.data[form].text;
        return {letters.data + range.first, static_cast<std::size_t>(range.count)};
    }
};

}  // namespace precept::detail
