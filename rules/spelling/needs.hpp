#pragma once

#include <type_traits>

namespace precept::detail::spell {

/// A set of types: the variables that a phrase leaves unbound, and the facts, constants and so on that it mentions.
template <class... Members>
struct Set {};

// Every operator in a game merges sets, so this is written for the compiler's sake: `__is_same` and Pick make no new
// class for each question, as std::is_same_v and std::conditional_t do.

/// `Flags<flags..., false>` is `Flags<false, flags...>` only if all are false. A fold would say that more plainly, but
/// Clang allows one only 256 operands.
template <bool...>
struct Flags;

template <class Members, class T>
inline constexpr bool has = false;

template <class... Members, class T>
inline constexpr bool has<Set<Members...>, T> =
    !__is_same(Flags<__is_same(Members, T)..., false>, Flags<false, __is_same(Members, T)...>);

template <bool takes_first>
struct Pick {
    template <class First, class>
    using From = First;
};

template <>
struct Pick<false> {
    template <class, class Second>
    using From = Second;
};

/// A set with some more members, which are all different.
template <class Members, class... More>
struct With;

template <class... Left, class... Right>
typename With<Set<Left...>, Right...>::type operator|(Set<Left...>, Set<Right...>);

/// This is for so many that the recursion below would be too deep.
template <class Members, class... More>
struct With {
    using type = decltype((Members{} | ... | Set<More>{}));
};

template <class Members>
struct With<Members> {
    using type = Members;
};

template <class... Members, class First, class... Rest>
    requires(sizeof...(Members) > 0 && sizeof...(Rest) < 512)
struct With<Set<Members...>, First, Rest...> {
    using type = typename With<typename Pick<__is_same(Flags<__is_same(Members, First)..., false>,
                                                       Flags<false, __is_same(Members, First)...>)>::
                                   template From<Set<Members..., First>, Set<Members...>>,
                               Rest...>::type;
};

template <class First, class... Rest>
struct With<Set<>, First, Rest...> {
    using type = Set<First, Rest...>;
};

template <class... Sets>
struct UnionOf {
    using type = decltype((Set<>{} | ... | Sets{}));
};

template <class Only>
struct UnionOf<Only> {
    using type = Only;
};

template <class First, class... Second>
struct UnionOf<First, Set<Second...>> {
    using type = typename With<First, Second...>::type;
};

// A short list costs less by recursion than by the fold.
template <class First, class... Second, class Third, class... Rest>
    requires(sizeof...(Rest) < 64)
struct UnionOf<First, Set<Second...>, Third, Rest...> {
    using type = typename UnionOf<typename With<First, Second...>::type, Third, Rest...>::type;
};

template <class... Sets>
using Union = typename UnionOf<Sets...>::type;

template <class Members, template <class> class Test>
struct FilterOf;

template <class... Members, template <class> class Test>
struct FilterOf<Set<Members...>, Test> {
    using type = Union<typename Pick<Test<Members>::value>::template From<Set<Members>, Set<>>...>;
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
using Without = Filter<Members, Outside<Set<Removed...>>::template Test>;

}  // namespace precept::detail::spell
