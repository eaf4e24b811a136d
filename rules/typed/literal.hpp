#pragma once

#include <precept/rules/model/table.hpp>

#include <cstddef>
#include <string_view>

namespace precept {

/// A string as a template argument. It is sized exactly and ends in a NUL, so that compilers print it as a string.
template <std::size_t length>
struct Literal {
    char letters[length] = {};

    constexpr Literal(const char (&literal)[length]) : Literal(literal, length - 1) {}
    constexpr Literal(const char* first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) letters[i] = first[i];
        letters[count] = 0;  // Clang prints numbers unless this is written
    }

    constexpr std::string_view text() const { return {letters, length - 1}; }
};

}  // namespace precept

namespace precept::detail::typed {

/// Text of a length not known beforehand, which a constexpr variable can hold. What does not fit is cut off.
template <int capacity>
struct Buffer {
    char letters[capacity] = {};
    int size = 0;

    constexpr Buffer() = default;
    constexpr explicit Buffer(const Text& text) : size(text.size < capacity ? text.size : capacity) {
        for (int i = 0; i < size; ++i) letters[i] = text.data[i];
    }
};

/// A buffer's text in no more room than it needs.
template <const auto& buffer>
inline constexpr Literal<buffer.size + 1> trimmed(buffer.letters, buffer.size);

}  // namespace precept::detail::typed
