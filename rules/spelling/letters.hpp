#pragma once

#include <precept/rules/model/declaration.hpp>

#include <cstddef>
#include <string_view>

namespace precept::detail::spell {

/// Not constexpr, so reaching it stops the build, and the compiler prints its name.
inline void a_string_must_not_hold_a_control_character() {}

template <class Type, class N, auto& spelled>
struct Symbol;

/// Texts come in a few sizes, so that a compiler makes the functions below only a few times.
constexpr int rounded_up(int room) {
    int size = 32;
    while (size < room) size *= 2;
    return size;
}

/// The text of a phrase. Whoever writes to it has made sure that there is room.
template <int room>
struct Letters {
    char letters[room + 1] = {};
    std::size_t size = 0;

    constexpr std::string_view text() const { return {letters, size}; }

    constexpr void join(const char* text) {
        for (int i = 0; (letters[size] = text[i]) != 0; ++i) ++size;
    }

    constexpr void join(std::string_view text) {
        for (const char letter : text) letters[size++] = letter;
    }

    /// Adds a word, with a space before it if it needs one.
    constexpr void word(std::string_view text) {
        if (!text.empty()) space();
        join(text);
    }

    constexpr void open(const char* keyword) {
        letters[size++] = '(';
        join(keyword);
    }

    constexpr void close() { letters[size++] = ')'; }

    /// If the text is a list that starts with the keyword, takes away its last bracket.
    constexpr bool reopen(const char* keyword) {
        if (letters[0] != '(') return false;
        int length = 0;
        while (keyword[length] != 0 && letters[length + 1] == keyword[length]) ++length;
        if (keyword[length] != 0 || letters[length + 1] != ' ') return false;
        --size;
        return true;
    }

    constexpr void put(int number) {
        Text digits;
        word(view(digits << number));
    }

    constexpr void put(const char* string) {
        space();
        letters[size++] = string_mark;
        for (int i = 0; (letters[size] = string[i]) != 0; ++i)
            if (static_cast<unsigned char>(letters[size++]) < ' ') a_string_must_not_hold_a_control_character();
        letters[size++] = string_mark;
    }

    /// This is most of the copying. It goes from array to array, since a compiler is slow to follow a pointer.
    template <int other_room>
    constexpr void put(const Letters<other_room>& other) {
        const std::size_t count = other.size;
        if (count > 0) space();
#ifdef __clang__
        __builtin_memcpy(letters + size, other.letters, count);  // g++ has no constant form of this
#else
        const std::size_t first = size;
        for (std::size_t i = 0; i < count; ++i) letters[first + i] = other.letters[i];
#endif
        size += count;
    }

    template <class Type, class Needs, auto& spelled>
    constexpr void put(const Symbol<Type, Needs, spelled>&) {
        put(spelled);
    }

private:
    constexpr void space() {
        if (size > 0 && letters[size - 1] != '(') letters[size++] = ' ';
    }
};

}  // namespace precept::detail::spell
