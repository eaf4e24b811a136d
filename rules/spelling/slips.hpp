#pragma once

#include <precept/rules/spelling/symbols.hpp>

#include <type_traits>

// Names the mistake in a list of phrases that should all be of one sort. See mistakes.hpp for how it is shown.
namespace precept::detail::spell {

template <Name name, class Sort, class... Parameters, class Needs>
mistake::MissingArguments<name, mistake::Expected<Parameters...>>* missing_arguments(
    const Callable<name, Sort(Parameters...), Needs>&);

/// A fact, a function or a built-in that has not been given its arguments.
template <class T>
concept Uncalled = requires(const T& item) { missing_arguments(item); };

/// The mistake of changing the first derived fact among `Needs`, if there is one.
template <class Needs, class Otherwise>
struct ChangingDerived : std::type_identity<Otherwise> {};

template <class First, class... Rest, class Otherwise>
struct ChangingDerived<Set<First, Rest...>, Otherwise> : ChangingDerived<Set<Rest...>, Otherwise> {};

template <Name name, class... Types, class... Rest, class Otherwise>
struct ChangingDerived<Set<spelling::Derived<name, Types...>, Rest...>, Otherwise>
    : std::type_identity<mistake::CannotChangeDerivedFact<name>> {};

template <class Wanted, class Item>
struct SlipIn : std::type_identity<mistake::WrongSort<mistake::Expected<Wanted>, mistake::Given<TypeOf<Item>>>> {};

template <class Wanted, Uncalled Item>
struct SlipIn<Wanted, Item> : std::remove_pointer<decltype(missing_arguments(std::declval<Item>()))> {};

template <class Wanted, class Needs, int room>
    requires std::is_base_of_v<sorts::Effect, Wanted>
struct SlipIn<Wanted, Phrase<sorts::Condition, Needs, room>>
    : ChangingDerived<Needs, mistake::WrongSort<mistake::Expected<Wanted>, mistake::Given<sorts::Condition>>> {};

template <class Wanted, class... Items>
struct FirstSlip {};

template <class Wanted, class First, class... Rest>
struct FirstSlip<Wanted, First, Rest...>
    : std::conditional_t<Is<First, Wanted>, FirstSlip<Wanted, Rest...>, SlipIn<Wanted, First>> {};

/// The mistake in the first of the items that is not of the sort. There is no such type if all are.
template <class Wanted, class... Items>
using Slip = typename FirstSlip<Wanted, Items...>::type;

template <class... Items>
struct FirstUncalled {};

template <class First, class... Rest>
struct FirstUncalled<First, Rest...>
    : std::conditional_t<Uncalled<First>, SlipIn<void, First>, FirstUncalled<Rest...>> {};

/// The same for the first item that lacks its arguments.
template <class... Items>
using Unfinished = typename FirstUncalled<Items...>::type;

}  // namespace precept::detail::spell

// What a fact or function without its arguments is most often given to. A macro, since each needs the same overload.
namespace precept::spelling {

#define PRECEPT_NEEDS_ARGUMENTS(function)               \
    template <class... Items>                           \
        requires(detail::spell::Uncalled<Items> || ...) \
    detail::spell::Unfinished<Items...> function(const Items&...);

#define PRECEPT_OPERANDS_NEED_ARGUMENTS(function)                                \
    template <class Left, class Right>                                           \
        requires detail::spell::Uncalled<Left> || detail::spell::Uncalled<Right> \
    detail::spell::Unfinished<Left, Right> function(const Left&, const Right&);

PRECEPT_NEEDS_ARGUMENTS(implies)
PRECEPT_NEEDS_ARGUMENTS(saying)
PRECEPT_NEEDS_ARGUMENTS(when)
PRECEPT_NEEDS_ARGUMENTS(assign)
PRECEPT_NEEDS_ARGUMENTS(increase)
PRECEPT_NEEDS_ARGUMENTS(decrease)
PRECEPT_NEEDS_ARGUMENTS(scale_up)
PRECEPT_NEEDS_ARGUMENTS(scale_down)
PRECEPT_NEEDS_ARGUMENTS(glyph)
PRECEPT_NEEDS_ARGUMENTS(init)
PRECEPT_NEEDS_ARGUMENTS(ends)
PRECEPT_NEEDS_ARGUMENTS(goal)

PRECEPT_OPERANDS_NEED_ARGUMENTS(operator&&)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator||)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator==)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator!=)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator<)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator<=)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator>)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator>=)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator+)
PRECEPT_OPERANDS_NEED_ARGUMENTS(operator-)

#undef PRECEPT_NEEDS_ARGUMENTS
#undef PRECEPT_OPERANDS_NEED_ARGUMENTS

template <detail::spell::Uncalled Item>
detail::spell::Unfinished<Item> operator!(const Item&);

}  // namespace precept::spelling
