#pragma once

#include <precept/rules/spelling/letters.hpp>
#include <precept/rules/spelling/needs.hpp>

#include <cstddef>
#include <type_traits>

namespace precept::spelling {

/// A piece of rules, held as the text that a rules file would have for it. The type says what sort of piece it is and
/// what it needs from its surroundings, but not how it was built, so types stay short however deep the rules nest.
/// Every phrase can be a template argument.
template <class S, class N, int room>
struct Phrase : detail::spell::Letters<detail::spell::rounded_up(room)> {
    using Sort = S;
    using Needs = N;
    static constexpr int capacity = room;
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

/// The items one after another, after a keyword that may be empty.
template <class Sort = Fragment, std::size_t length, class... Items>
constexpr auto words(const char (&keyword)[length], const Items&... items) {
    constexpr int room = length - 1 + room_for<Items...>;
    Letters<rounded_up(room)> text;
    text.join(keyword);
    (text.put(items), ...);
    return Phrase<Sort, NeedsOf<Items...>, room>{text};
}

/// Stands for the needs of a list that needs what its items do.
struct AsItems;

/// The same in brackets. What binds a variable needs less than its items do, and says so.
template <class Sort = Fragment, class Needs = AsItems, std::size_t length, class... Items>
constexpr auto list(const char (&keyword)[length], const Items&... items) {
    constexpr int room = length + 1 + room_for<Items...>;
    Letters<rounded_up(room)> text;
    text.open(keyword);
    (text.put(items), ...);
    text.close();
    if constexpr (std::is_same_v<Needs, AsItems>)
        return Phrase<Sort, NeedsOf<Items...>, room>{text};
    else
        return Phrase<Sort, Needs, room>{text};
}

/// One word that needs a declaration.
template <class Needs, std::size_t length>
constexpr auto word_needing(const char (&name)[length], const char* prefix = "") {
    Phrase<Fragment, Needs, length> phrase;
    phrase.join(prefix);
    phrase.join(name);
    return phrase;
}

/// `(keyword left right)`, but a `left` with the same keyword is extended, so that `a && b && c` is one list.
template <class Sort, std::size_t length, class Left, class Right>
constexpr auto chain(const char (&keyword)[length], const Left& left, const Right& right) {
    constexpr int room = length + 1 + room_for<Left, Right>;
    Letters<rounded_up(room)> text;
    text.put(left);
    if (!text.reopen(keyword)) {
        text.size = 0;
        text.open(keyword);
        text.put(left);
    }
    text.put(right);
    text.close();
    return Phrase<Sort, NeedsOf<Left, Right>, room>{text};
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
