#pragma once

#include <precept/rules/spelling/name.hpp>
#include <precept/rules/spelling/phrase.hpp>

#include <cstddef>
#include <type_traits>

/// What a phrase can be. Each sort can stand wherever its bases can.
namespace precept::sorts {

struct Condition {};
struct Effect {};
struct SignedFact : Condition, Effect {};  // `!fact` asks that a fact is false, or makes it so
struct Fact : SignedFact {};
struct Equation : Condition {};  // `function == value`, which also gives a first value
struct Notation {};
struct String : Notation {};
struct Term : Notation {};
struct Result {};
struct Glyph {};
struct Picture {};
struct BoardOption {};
struct Field {};
struct Flag {};
struct Held {};
struct Side {};
struct Line {};
struct Mark {};

/// A function's value, which an effect can assign.
template <class Type>
struct Stored : Type {};

}  // namespace precept::sorts

namespace precept::spelling {

/// Any named object. Players are objects; cells, directions and numbers are not.
struct Object : sorts::Term {
    static constexpr auto spelled = detail::spell::words("object");
};

/// The type of the game's players.
struct Player : Object {
    static constexpr auto spelled = detail::spell::words("player");
};

/// The type of the board's cells.
struct Cell : sorts::Term {
    static constexpr auto spelled = detail::spell::words("cell");
};

/// The type of `north` and the other directions.
struct Direction : sorts::Term {
    static constexpr auto spelled = detail::spell::words("direction");
};

/// What arithmetic gives. Variables, facts and functions take a Range.
struct Number : sorts::Term {};

}  // namespace precept::spelling

namespace precept::detail::spell {

template <>
struct Traits<int> {
    using Sort = spelling::Number;
    using Needs = Set<>;
    static constexpr int capacity = 11;
};

template <std::size_t length>
struct Traits<char[length]> {
    using Sort = sorts::String;
    using Needs = Set<>;
    static constexpr int capacity = length + 1;
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// The numbers from `low` to `high`, which may use settings: `Range<0, 2 * heaps - 1>`.
template <auto low, auto high>
struct Range : Number {
    static constexpr auto spelled = detail::spell::list("range", low, high);
};

/// A type of objects, `Type<"kind">`; part of another, `Type<"truck", Vehicle>`; or a name for a Range.
template <detail::spell::Name name, class P = Object>
struct Type : P {
    using Parent = P;
    static constexpr auto spelled = detail::spell::word_needing<detail::spell::Set<Type>>(name.letters);
};

/// The objects of any of some types.
template <class... Types>
struct Either : Object {
    static constexpr auto spelled = detail::spell::list("either", Types::spelled...);
};

}  // namespace precept::spelling

namespace precept::detail::spell {

// NOLINTBEGIN(misc-redundant-expression): operands are the same only where two types happen to be
/// Whether a phrase of sort `Given` can stand for a `Wanted`. Any number can stand for a range, since a fact about a
/// number outside its range is simply false.
template <class Given, class Wanted>
inline constexpr bool fits = std::is_base_of_v<Wanted, Given> || (std::is_base_of_v<spelling::Number, Given> &&
                                                                  std::is_base_of_v<spelling::Number, Wanted>);

template <class Given, class... Types>
inline constexpr bool fits<Given, spelling::Either<Types...>> = (fits<Given, Types> || ...);

template <class... Types, class Wanted>
inline constexpr bool fits<spelling::Either<Types...>, Wanted> = (fits<Types, Wanted> && ...);

template <class... Types, class... Wanted>
inline constexpr bool fits<spelling::Either<Types...>, spelling::Either<Wanted...>> =
    (fits<Types, spelling::Either<Wanted...>> && ...);
// NOLINTEND(misc-redundant-expression)

template <class Sort>
struct Unstored : std::type_identity<Sort> {};

template <class Type>
struct Unstored<sorts::Stored<Type>> : std::type_identity<Type> {};

/// A term's type, whether or not it can be assigned.
template <class T>
using TypeOf = typename Unstored<SortOf<T>>::type;

template <class T, class Sort>
concept Is = fits<TypeOf<T>, Sort>;

template <class T>
concept Assignable = !std::is_same_v<TypeOf<T>, SortOf<T>>;

/// A type that has members to list: anything but Number.
template <class T>
concept Finite = requires { T::spelled; };

/// The sort of several conditions, or of several effects, taken together.
template <class... Items>
using Together =
    std::conditional_t<(Is<Items, sorts::SignedFact> && ...), sorts::SignedFact,
                       std::conditional_t<(Is<Items, sorts::Condition> && ...), sorts::Condition, sorts::Effect>>;

template <class... Items>
concept Conjoinable = (Is<Items, sorts::Condition> && ...) || (Is<Items, sorts::Effect> && ...);

}  // namespace precept::detail::spell
