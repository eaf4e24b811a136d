// An example: the compiler finds the shortest way to ferry a wolf, a goat and a cabbage across a river.
#include <doctest/doctest.h>

#include <precept/rules/declare.hpp>

namespace river {

using namespace precept::spelling;

using Cargo = Type<"cargo">;
inline constexpr Constant<"wolf", Cargo> wolf;
inline constexpr Constant<"goat", Cargo> goat;
inline constexpr Constant<"cabbage", Cargo> cabbage;

inline constexpr Fact<"across", Cargo> across;
inline constexpr Fact<"boat-across"> boat_across;
inline constexpr Var<"item", Cargo> item;

// clang-format off
inline constexpr auto watched = derived<"watched">(item)
    .means((across(item) && boat_across()) || (!across(item) && !boat_across()));

inline constexpr auto row = move<"row">()
    .does(when(boat_across(), !boat_across()), when(!boat_across(), boat_across()));

inline constexpr auto ferry = move<"ferry">(item)
    .notation(item)
    .when(watched(item))
    .does(when(boat_across(), !boat_across(), !across(item)), when(!boat_across(), boat_across(), across(item)));

inline constexpr auto rules = declare<"river">(
    types<Cargo>, constants(wolf, goat, cabbage), facts(across, boat_across), watched, row, ferry,
    invariant<"goat-is-safe">(watched(goat) || watched(wolf)),
    invariant<"cabbage-is-safe">(watched(cabbage) || watched(goat)),
    goal(forall(item)(across(item))));
// clang-format on

inline constexpr precept::Declaration crossing = rules;

constexpr auto bank = precept::start<crossing>;
constexpr auto plan = precept::shortest_plan(bank);
static_assert(plan.text == "goat row wolf goat cabbage row goat");
static_assert(precept::Finished<decltype(bank | plan)>);

inline constexpr auto without_rowing =
    declare<"river">(types<Cargo>, constants(wolf, goat, cabbage), facts(across, boat_across), watched, ferry,
                     goal(across(wolf), across(goat)));
inline constexpr precept::Declaration one_way = without_rowing;

}  // namespace river

TEST_CASE("the compiler's plan reaches the goal") {
    constexpr auto end = river::bank | river::plan;
    CHECK(end.plies == 7);
    CHECK(end.winner == "solver");
    static_assert(!precept::Legal<decltype(river::bank), "wolf">);
    static_assert(precept::shortest_plan(end).text.empty());
    static_assert(precept::SamePosition<decltype(end | precept::shortest_plan(end)), decltype(end)>);
    static_assert(precept::Solvable<decltype(river::bank)>);
    static_assert(!precept::Solvable<decltype(precept::start<river::one_way>)>);
}
