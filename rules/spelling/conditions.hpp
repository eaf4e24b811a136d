#pragma once

#include <precept/rules/spelling/slips.hpp>
#include <precept/rules/spelling/terms.hpp>

#include <type_traits>

namespace precept::detail::spell {

template <class T>
concept Condition = Is<T, sorts::Condition>;

template <class T>
concept Term = Is<T, sorts::Term>;

// NOLINTBEGIN(misc-redundant-expression): operands are the same only where two types happen to be
/// Whether two types can have a member in common.
template <class Left, class Right>
inline constexpr bool overlap = fits<Left, Right> || fits<Right, Left>;

template <class... Types, class Right>
inline constexpr bool overlap<spelling::Either<Types...>, Right> = (overlap<Right, Types> || ...);

template <class Left, class Right>
concept Comparable = overlap<TypeOf<Left>, TypeOf<Right>> || overlap<TypeOf<Right>, TypeOf<Left>>;
// NOLINTEND(misc-redundant-expression)

/// A move called by name with its first arguments, which `declare` checks once it knows every move.
template <Name name, class... Types>
struct Call {};

template <Name name, class... Arguments>
constexpr auto call(const Arguments&... arguments) {
    using Needs = Union<Set<Call<name, TypeOf<Arguments>...>>, NeedsOf<Arguments...>>;
    return list<Fragment, Needs>(name.letters, arguments...);
}

}  // namespace precept::detail::spell

namespace precept::spelling {

/// `to` is one step from `from`: `step(from, direction, to)`.
inline constexpr detail::spell::Callable<"step", sorts::Condition(Cell, Direction, Cell)> step;
/// `to` is so many files and ranks from `from`: `leap(from, files, ranks, to)`.
inline constexpr detail::spell::Callable<"leap", sorts::Condition(Cell, Number, Number, Cell)> leap;
/// `to` is one or more steps from `from`: `ray(from, direction, to)`.
inline constexpr detail::spell::Callable<"ray", sorts::Condition(Cell, Direction, Cell)> ray;
/// The middle cell lies strictly between the others, along one of the eight directions.
inline constexpr detail::spell::Callable<"between", sorts::Condition(Cell, Cell, Cell)> between;
/// The cells share a side.
inline constexpr detail::spell::Callable<"beside", sorts::Condition(Cell, Cell)> beside;
/// The cells share only a corner.
inline constexpr detail::spell::Callable<"cornerwise", sorts::Condition(Cell, Cell)> cornerwise;

/// The mover has no possible move. For end rules only.
inline constexpr auto stuck = detail::spell::list<sorts::Condition>("stuck");

/// Some move of that name is possible with these first arguments: `can<"jump">(from)`.
template <detail::spell::Name name, detail::spell::Term... Arguments>
constexpr auto can(const Arguments&... arguments) {
    return detail::spell::list<sorts::Condition>("can", detail::spell::call<name>(arguments...));
}

/// As an effect, `!fact` deletes the fact.
template <detail::spell::Condition C>
constexpr auto operator!(const C& condition) {
    using Sort = std::conditional_t<detail::spell::Is<C, sorts::Fact>, sorts::SignedFact, sorts::Condition>;
    return detail::spell::list<Sort>("not", condition);
}

/// Joins two conditions, or two effects.
template <class Left, class Right>
    requires detail::spell::Conjoinable<Left, Right>
constexpr auto operator&&(const Left& left, const Right& right) {
    return detail::spell::chain<detail::spell::Together<Left, Right>>("and", left, right);
}

template <detail::spell::Condition Left, detail::spell::Condition Right>
constexpr auto operator||(const Left& left, const Right& right) {
    return detail::spell::chain<sorts::Condition>("or", left, right);
}

/// The term `yes` if the condition holds, and otherwise `no`. Its type is the wider of theirs.
template <detail::spell::Condition C, detail::spell::Term Yes, detail::spell::Term No>
    requires detail::spell::Comparable<Yes, No>
constexpr auto if_else(const C& condition, const Yes& yes, const No& no) {
    using namespace detail::spell;
    return list<std::conditional_t<fits<TypeOf<No>, TypeOf<Yes>>, TypeOf<Yes>, TypeOf<No>>>("if", condition, yes, no);
}

/// If the first holds, so do the rest.
template <detail::spell::Condition If, detail::spell::Condition... Then>
constexpr auto implies(const If& premise, const Then&... conclusions) {
    return detail::spell::list<sorts::Condition>("imply", premise,
                                                 detail::spell::conjunction<sorts::Condition>(conclusions...));
}

template <detail::spell::Term Left, detail::spell::Term Right>
    requires detail::spell::Comparable<Left, Right>
constexpr auto operator==(const Left& left, const Right& right) {
    using Sort = std::conditional_t<detail::spell::Assignable<Left>, sorts::Equation, sorts::Condition>;
    return detail::spell::list<Sort>("=", left, right);
}

template <detail::spell::Term Left, detail::spell::Term Right>
    requires detail::spell::Comparable<Left, Right>
constexpr auto operator!=(const Left& left, const Right& right) {
    return !(left == right);
}

template <detail::spell::Term Left, detail::spell::Term Right>
    requires(!detail::spell::Comparable<Left, Right>)
mistake::CannotCompare<detail::spell::TypeOf<Left>, detail::spell::TypeOf<Right>> operator==(const Left&, const Right&);

template <detail::spell::Term Left, detail::spell::Term Right>
    requires(!detail::spell::Comparable<Left, Right>)
mistake::CannotCompare<detail::spell::TypeOf<Left>, detail::spell::TypeOf<Right>> operator!=(const Left&, const Right&);

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator<(const Left& left, const Right& right) {
    return detail::spell::list<sorts::Condition>("<", left, right);
}

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator<=(const Left& left, const Right& right) {
    return detail::spell::list<sorts::Condition>("<=", left, right);
}

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator>(const Left& left, const Right& right) {
    return detail::spell::list<sorts::Condition>(">", left, right);
}

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator>=(const Left& left, const Right& right) {
    return detail::spell::list<sorts::Condition>(">=", left, right);
}

}  // namespace precept::spelling
