#pragma once

#include <precept/declare.hpp>

// clang-format off
namespace domineering {

using namespace precept::spelling;

inline constexpr Setting<"size", 4, Range<2, 12>> size;

inline constexpr Constant<"upright", Player> upright;
inline constexpr Constant<"across", Player> across;

inline constexpr Fact<"covers", Player, Cell> covers;
inline constexpr Function<"way", Direction(Player)> way;

inline constexpr Var<"p", Player> p;
inline constexpr Var<"a", Cell> a;
inline constexpr Var<"b", Cell> b;
inline constexpr Var<"c", Cell> c;

inline constexpr auto vacant = derived<"vacant">(c).means(!exists(p)(covers(p, c)));

inline constexpr auto place = move<"place">(a, b)
    .when(step(a, way(mover), b), vacant(a), vacant(b))
    .adds(covers(mover, a), covers(mover, b));

inline constexpr auto rules = declare<"domineering">(
    settings(size),
    players(upright, across),
    board(size, size),
    facts(covers),
    functions(way),
    timeless(way(upright) == north, way(across) == east),
    legend(glyph("U", covers(upright, c)), glyph("A", covers(across, c)), glyph(".")),
    vacant,
    place,
    valid<"whole-dominoes">(forall(p)(count(c)(covers(p, c)) % 2 == 0)),
    ends(stuck, wins(opponent)));

inline constexpr precept::Declaration game = rules;

}  // namespace domineering
// clang-format on
