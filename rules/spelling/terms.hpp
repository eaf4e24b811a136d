#pragma once

#include <precept/rules/spelling/symbols.hpp>

namespace precept::detail::spell {

template <class T>
concept Numeric = Is<T, spelling::Number>;

/// A cell of the usual board, by name. They share one type, which spares the compiler sixty-three.
struct NamedCell : Phrase<spelling::Cell, Set<>, 2> {
    constexpr NamedCell(const char (&name)[3]) : Phrase{{{name[0], name[1]}, 2}} {}
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// The player to move. In effects and invariants, the player who made the move.
inline constexpr auto mover = detail::spell::words<Player>("mover");

/// The other of two players.
inline constexpr auto opponent = detail::spell::words<Player>("opponent");

/// The player whose turn follows this one's.
template <detail::spell::Is<Player> P>
constexpr auto next(const P& player) {
    return detail::spell::list<Player>("next", player);
}

/// The cell at a file and a rank, both counted from 1.
inline constexpr detail::spell::Callable<"cell", Cell(Number, Number)> cell;

/// A cell's file, counted from 1.
inline constexpr detail::spell::Callable<"file", Number(Cell)> file;

/// A cell's rank, counted from 1.
inline constexpr detail::spell::Callable<"rank", Number(Cell)> rank;

/// A cell's place in drawing order, from 1. A function, so that it overloads POSIX's `index` and does not clash.
template <detail::spell::Is<Cell> C>
constexpr auto index(const C& place) {
    return detail::spell::list<Number>("index", place);
}

/// For match rules: how often the position has stood.
inline constexpr auto repeats = detail::spell::list<Number>("repeats");

/// For match rules: the plies since the last `progress`.
inline constexpr auto quiet_plies = detail::spell::list<Number>("quiet-plies");

///@{
/// One of the eight directions.
inline constexpr Constant<"north", Direction> north;
inline constexpr Constant<"northeast", Direction> northeast;
inline constexpr Constant<"east", Direction> east;
inline constexpr Constant<"southeast", Direction> southeast;
inline constexpr Constant<"south", Direction> south;
inline constexpr Constant<"southwest", Direction> southwest;
inline constexpr Constant<"west", Direction> west;
inline constexpr Constant<"northwest", Direction> northwest;
///@}

///@{
/// A cell of an 8x8 board. On a larger board, name a cell yourself: `Constant<"j10", Cell> j10`.
// clang-format off
inline constexpr detail::spell::NamedCell
    a8{"a8"}, b8{"b8"}, c8{"c8"}, d8{"d8"}, e8{"e8"}, f8{"f8"}, g8{"g8"}, h8{"h8"},
    a7{"a7"}, b7{"b7"}, c7{"c7"}, d7{"d7"}, e7{"e7"}, f7{"f7"}, g7{"g7"}, h7{"h7"},
    a6{"a6"}, b6{"b6"}, c6{"c6"}, d6{"d6"}, e6{"e6"}, f6{"f6"}, g6{"g6"}, h6{"h6"},
    a5{"a5"}, b5{"b5"}, c5{"c5"}, d5{"d5"}, e5{"e5"}, f5{"f5"}, g5{"g5"}, h5{"h5"},
    a4{"a4"}, b4{"b4"}, c4{"c4"}, d4{"d4"}, e4{"e4"}, f4{"f4"}, g4{"g4"}, h4{"h4"},
    a3{"a3"}, b3{"b3"}, c3{"c3"}, d3{"d3"}, e3{"e3"}, f3{"f3"}, g3{"g3"}, h3{"h3"},
    a2{"a2"}, b2{"b2"}, c2{"c2"}, d2{"d2"}, e2{"e2"}, f2{"f2"}, g2{"g2"}, h2{"h2"},
    a1{"a1"}, b1{"b1"}, c1{"c1"}, d1{"d1"}, e1{"e1"}, f1{"f1"}, g1{"g1"}, h1{"h1"};
///@}
// clang-format on

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator+(const Left& left, const Right& right) {
    return detail::spell::chain<Number>("+", left, right);
}

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator-(const Left& left, const Right& right) {
    return detail::spell::list<Number>("-", left, right);
}

template <detail::spell::Numeric Operand>
constexpr auto operator-(const Operand& operand) {
    return detail::spell::list<Number>("-", operand);
}

template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator*(const Left& left, const Right& right) {
    return detail::spell::chain<Number>("*", left, right);
}

/// The least of the numbers: the language's `min`, under a name that does not meet the standard library's.
template <detail::spell::Numeric First, detail::spell::Numeric Second, detail::spell::Numeric... Rest>
constexpr auto min_of(const First& first, const Second& second, const Rest&... rest) {
    return detail::spell::list<Number>("min", first, second, rest...);
}

/// The greatest of the numbers: the language's `max`.
template <detail::spell::Numeric First, detail::spell::Numeric Second, detail::spell::Numeric... Rest>
constexpr auto max_of(const First& first, const Second& second, const Rest&... rest) {
    return detail::spell::list<Number>("max", first, second, rest...);
}

/// Rounds towards zero.
template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator/(const Left& left, const Right& right) {
    return detail::spell::list<Number>("/", left, right);
}

/// The language's `mod`: unlike C++'s remainder, it takes the sign of the divisor.
template <detail::spell::Numeric Left, detail::spell::Numeric Right>
constexpr auto operator%(const Left& left, const Right& right) {
    return detail::spell::list<Number>("mod", left, right);
}

}  // namespace precept::spelling
