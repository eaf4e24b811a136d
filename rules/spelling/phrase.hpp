#pragma once

#include <precept/rules/model/declaration.hpp>
#include <precept/rules/spelling/needs.hpp>

#include <cstddef>
#include <string_view>

namespace precept::spelling {

/// A piece of rules, held as the text that a rules file would have for it. The type says what sort of piece it is and
/// what it needs from its surroundings, but not how it was built, so types stay short however deep the rules nest.
/// Every phrase can be a template argument.
template <class S, class N, int room>
struct Phrase {
    using Sort = S;
    using Needs = N;
    static constexpr int capacity = room;

    char letters[room + 1] = {};
    std::size_t size = 0;

    constexpr std::string_view text() const { return {letters, size}; }
};

}  // namespace precept::spelling

namespace precept::detail::spell {

using spelling::Phrase;

/// The sort of a phrase that only helps to build others.
struct Fragment {};

/// What can stand in a phrase: another phrase, a named thing, an `int` or a string literal.
template <class T>
struct Traits {
    using Sort = T;
};

template <class T>
    requires requires { typename T::Needs; }
struct Traits<T> {
    using Sort = typename T::Sort;
    using Needs = typename T::Needs;
    static constexpr int capacity = T::capacity;
};

template <class T>
using SortOf = typename Traits<T>::Sort;

template <class... Items>
using NeedsOf = Union<typename Traits<Items>::Needs...>;

template <class... Items>
inline constexpr int room_for = (0 + ... + (Traits<Items>::capacity + 1));

/// Not constexpr, so reaching it stops the build, and the compiler prints its name.
inline void a_string_must_not_hold_a_control_character() {}

/// Writes words into a phrase that has room for them, with a space between two.
struct Writer {
    char* letters;
    std::size_t& size;

    constexpr void join(std::string_view text) {
        char* to = letters + size;
        for (const char *from = text.data(), *end = from + text.size(); from != end;) *to++ = *from++;
        size += text.size();
    }

    constexpr void word(std::string_view text) {
        if (text.empty()) return;
        if (size > 0 && letters[size - 1] != '(') letters[size++] = ' ';
        join(text);
    }

    constexpr void put(int number) {
        Text digits;
        word(view(digits << number));
    }

    constexpr void put(const char* string) {
        word({&string_mark, 1});
        for (; *string != 0; ++string) {
            if (static_cast<unsigned char>(*string) < ' ') a_string_must_not_hold_a_control_character();
            letters[size++] = *string;
        }
        letters[size++] = string_mark;
    }

    template <class Item>
        requires requires { typename Item::Needs; }
    constexpr void put(const Item& item) {
        word(item.text());
    }
};

/// The items one after another, after a keyword that may be empty.
template <class Sort = Fragment, std::size_t length, class... Items>
constexpr auto words(const char (&keyword)[length], const Items&... items) {
    Phrase<Sort, NeedsOf<Items...>, length - 1 + room_for<Items...>> phrase;
    Writer writer{phrase.letters, phrase.size};
    writer.word({keyword, length - 1});
    (writer.put(items), ...);
    return phrase;
}

/// The same in brackets, with the needs stated: what binds a variable needs less than its items do.
template <class Sort, class Needs, std::size_t length, class... Items>
constexpr auto list_needing(const char (&keyword)[length], const Items&... items) {
    Phrase<Sort, Needs, length + 1 + room_for<Items...>> phrase;
    Writer writer{phrase.letters, phrase.size};
    phrase.letters[phrase.size++] = '(';
    writer.join({keyword, length - 1});
    (writer.put(items), ...);
    phrase.letters[phrase.size++] = ')';
    return phrase;
}

template <class Sort = Fragment, std::size_t length, class... Items>
constexpr auto list(const char (&keyword)[length], const Items&... items) {
    return list_needing<Sort, NeedsOf<Items...>>(keyword, items...);
}

/// One word that needs a declaration.
template <class Needs, std::size_t length>
constexpr auto word_needing(const char (&name)[length], std::string_view prefix = {}) {
    Phrase<Fragment, Needs, length> phrase;
    Writer writer{phrase.letters, phrase.size};
    writer.join(prefix);
    writer.join({name, length - 1});
    return phrase;
}

/// `(keyword left right)`, but a `left` with the same keyword is extended, so that `a && b && c` is one list.
template <class Sort, std::size_t length, class Left, class Right>
constexpr auto chain(const char (&keyword)[length], const Left& left, const Right& right) {
    if constexpr (requires { left.letters; }) {
        const std::string_view text = left.text();
        if (text.size() > length && text[0] == '(' && text.substr(1, length - 1) == keyword && text[length] == ' ') {
            decltype(list<Sort>(keyword, left, right)) phrase;
            Writer writer{phrase.letters, phrase.size};
            writer.join(text.substr(0, text.size() - 1));
            writer.put(right);
            writer.join(")");
            return phrase;
        }
    }
    return list<Sort>(keyword, left, right);
}

/// `(and items...)`, or the item itself if there is just one.
template <class Sort, class... Items>
constexpr auto conjunction(const Items&... items) {
    if constexpr (sizeof...(Items) == 1) {
        return words<Sort>("", items...);
    } else {
        return list<Sort>("and", items...);
    }
}

}  // namespace precept::detail::spell
