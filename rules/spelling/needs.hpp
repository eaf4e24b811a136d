#pragma once

#include <type_traits>

namespace precept::detail::spell {

/// A set of types: the variables that a phrase leaves unbound, and the facts, constants and so on that it mentions.
/// Every operator in a game merges two of these, so membership is one question about base classes, and no search.
template <class... Members>
struct Set : std::type_identity<Members>... {};

template <class Members, class T>
inline constexpr bool has = std::is_base_of_v<std::type_identity<T>, Members>;

template <class... Members, class T>
auto operator+(Set<Members...>, std::type_identity<T>)
    -> std::conditional_t<has<Set<Members...>, T>, Set<Members...>, Set<Members..., T>>;

template <class... Left, class... Right>
auto operator|(Set<Left...>, Set<Right...>) -> decltype((Set<Left...>{} + ... + std::type_identity<Right>{}));

template <class... Sets>
struct UnionOf {
    using type = decltype((Set<>{} | ... | Sets{}));
};

template <class... Sets>
using Union = typename UnionOf<Sets...>::type;

template <class Members, template <class> class Test>
struct FilterOf;

template <class... Members, template <class> class Test>
struct FilterOf<Set<Members...>, Test> {
    using type = Union<std::conditional_t<Test<Members>::value, Set<Members>, Set<>>...>;
};

/// The members for which `Test` is true.
template <class Members, template <class> class Test>
using Filter = typename FilterOf<Members, Test>::type;

template <class Members>
struct Outside {
    template <class T>
    using Test = std::bool_constant<!has<Members, T>>;
};

template <class Members, class... Removed>
using Without = Filter<Members, Outside<Union<Set<Removed>...>>::template Test>;

}  // namespace precept::detail::spell
