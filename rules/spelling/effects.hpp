#pragma once

#include <precept/rules/spelling/conditions.hpp>

namespace precept::detail::spell {

template <class T>
concept Effect = Is<T, sorts::Effect>;

}  // namespace precept::detail::spell

// A fact is an effect too, which adds it, and `!fact` deletes it.
namespace precept::spelling {

/// Does the effects if the condition holds before the move.
template <detail::spell::Condition C, detail::spell::Effect First, detail::spell::Effect... Rest>
constexpr auto when(const C& condition, const First& first, const Rest&... rest) {
    return detail::spell::list<sorts::Effect>("when", condition,
                                              detail::spell::conjunction<sorts::Effect>(first, rest...));
}

/// Gives a function a new value.
template <detail::spell::Assignable F, detail::spell::Is<detail::spell::TypeOf<F>> Value>
constexpr auto assign(const F& function, const Value& value) {
    return detail::spell::list<sorts::Effect>("assign", function, value);
}

template <detail::spell::Assignable F, class Value>
    requires(!detail::spell::Is<Value, detail::spell::TypeOf<F>>)
mistake::CannotAssign<detail::spell::TypeOf<F>, detail::spell::TypeOf<Value>> assign(const F&, const Value&);

/// Adds to a function's value.
template <detail::spell::Assignable F, detail::spell::Numeric Amount>
    requires detail::spell::Numeric<F>
constexpr auto increase(const F& function, const Amount& amount) {
    return detail::spell::list<sorts::Effect>("increase", function, amount);
}

/// Subtracts from a function's value.
template <detail::spell::Assignable F, detail::spell::Numeric Amount>
    requires detail::spell::Numeric<F>
constexpr auto decrease(const F& function, const Amount& amount) {
    return detail::spell::list<sorts::Effect>("decrease", function, amount);
}

/// Multiplies a function's value.
template <detail::spell::Assignable F, detail::spell::Numeric Factor>
    requires detail::spell::Numeric<F>
constexpr auto scale_up(const F& function, const Factor& factor) {
    return detail::spell::list<sorts::Effect>("scale-up", function, factor);
}

/// Divides a function's value.
template <detail::spell::Assignable F, detail::spell::Numeric Divisor>
    requires detail::spell::Numeric<F>
constexpr auto scale_down(const F& function, const Divisor& divisor) {
    return detail::spell::list<sorts::Effect>("scale-down", function, divisor);
}

/// Gives the turn to this player, not to the next.
inline constexpr detail::spell::Callable<"turn", sorts::Effect(Player)> turn;

/// Sets `quiet_plies` back to zero.
inline constexpr auto progress = detail::spell::list<sorts::Effect>("progress");

/// Goes on with the step of that name, given its first arguments: `then<"leg">(to)`.
template <detail::spell::Name name, detail::spell::Term... Arguments>
constexpr auto then(const Arguments&... arguments) {
    return detail::spell::list<sorts::Effect>("then", detail::spell::call<name>(arguments...));
}

/// For `init`: sets up the board from its rows as they are drawn, in the legend's glyphs.
template <detail::spell::Is<sorts::String>... Rows>
constexpr auto diagram(const Rows&... rows) {
    return detail::spell::list<sorts::Effect>("diagram", rows...);
}

}  // namespace precept::spelling
