#pragma once

#include <precept/rules/model/table.hpp>

#include <cstddef>
#include <string_view>

namespace precept::detail::spell {

/// Not constexpr, so reaching it stops the build, and the compiler prints its name.
inline void a_name_has_only_letters_digits_dashes_and_underscores() {}

/// A string literal as a template argument. Names ignore case, as they do in a rules file.
template <std::size_t length>
struct Name {
    static constexpr int size = static_cast<int>(length) - 1;
    char letters[length] = {};

    constexpr Name(const char (&literal)[length]) {
        static_assert(size > 0, "a name must not be empty");
        for (int i = 0; i < size; ++i) {
            const char letter = lower(literal[i]);
            const bool allowed = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                                 letter == '-' || letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
            if (!allowed) a_name_has_only_letters_digits_dashes_and_underscores();
            letters[i] = letter;
        }
        letters[size] = 0;  // unless this is written, Clang prints some names as lists of numbers
    }

    constexpr std::string_view text() const { return {letters, length - 1}; }
};

}  // namespace precept::detail::spell
