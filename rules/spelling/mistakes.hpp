#pragma once

#include <precept/rules/spelling/name.hpp>

/// None of these is ever defined. A mistaken call chooses an overload that returns one, so the compiler stops on the
/// user's own line and prints the type, without the pages of context that an assertion inside a template would bring.
namespace precept::mistake {

template <class... Types>
struct Expected;

template <class... Types>
struct Given;

template <detail::spell::Name name, class Expected, class Given>
struct WrongArgumentType;

template <detail::spell::Name name, class Expected, class Given>
struct WrongArgumentCount;

/// A fact or function needs its brackets, even if it has no arguments: `powered()`.
template <detail::spell::Name name, class Expected>
struct MissingArguments;

/// A derived fact follows from others, so change those.
template <detail::spell::Name name>
struct CannotChangeDerivedFact;

/// Such as an effect where a condition belongs.
template <class Expected, class Given>
struct WrongSort;

template <class Left, class Right>
struct CannotCompare;

template <class Function, class Value>
struct CannotAssign;

template <detail::spell::Name place>
struct In;

template <class Variable, class In>
struct UnboundVariable;

template <class Thing, class In>
struct Undeclared;

}  // namespace precept::mistake
