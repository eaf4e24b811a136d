// A mistake stops the build even where nothing is evaluated.
#include <precept/rules/declare.hpp>

#include <type_traits>

using namespace precept;
using namespace precept::spelling;

inline constexpr Fact<"lit"> lit;
inline constexpr Fact<"broken"> broken;
inline constexpr Fact<"done"> done;

// clang-format off
inline constexpr auto rules = declare<"lamp">(
    facts(lit, broken, done),
    move<"on">().when(!lit(), !broken()).adds(lit()),
    move<"off">().when(lit()).deletes(lit()),
    move<"smash">().when(!lit()).adds(broken()),
    move<"read">().when(lit()).adds(done()),
    goal(done()));
// clang-format on

inline constexpr Declaration lamp = rules;
constexpr auto dark = start<lamp>;
constexpr auto shining = dark | play<"on">;

// Asking is no mistake.
static_assert(!Legal<decltype(shining), "on"> && !Legal<decltype(dark), "on on off">);
static_assert(!Solvable<decltype(dark | play<"smash">)>);

template <Literal moves>
auto after(auto position) {
    return position | play<moves>;
}

template <class P, Literal moves>
concept Plays = requires(P position) { position | play<moves>; };

auto attempt(auto position, auto moves) -> decltype(position | moves);
void attempt(...);

template <class State>
struct Driver {
    template <Literal command>
    auto send() && {
        return Driver<decltype(State{} | play<command>)>{};
    }
};

#ifdef WRONG_alias
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Alias = decltype(shining | play<"on">);
#else
using Alias = decltype(shining | play<"off">);
#endif

#ifdef WRONG_middle_of_a_record
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Record = decltype(dark | play<"on on off">);
#else
using Record = decltype(dark | play<"on off on">);
#endif

#ifdef WRONG_middle_of_a_chain
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Chain = decltype(dark | play<"on"> | play<"on"> | play<"on">);
#else
using Chain = decltype(dark | play<"on"> | play<"off"> | play<"on">);
#endif

#ifdef WRONG_template_argument
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Argument = std::type_identity<decltype(shining | play<"on">)>;
#else
using Argument = std::type_identity<decltype(shining | play<"off">)>;
#endif

#ifdef WRONG_argument_of_a_concept
// says: IllegalMove<2,
// says: on on needs (not (lit))
[[maybe_unused]] constexpr bool over = Finished<decltype(shining | play<"on">)>;
#else
[[maybe_unused]] constexpr bool over = Finished<decltype(shining | play<"off">)>;
#endif

#ifdef WRONG_trailing_return_type
// says: IllegalMove<2,
// says: on on needs (not (lit))
auto declared() -> decltype(shining | play<"on">);
#else
auto declared() -> decltype(shining | play<"off">);
#endif

#ifdef WRONG_deduced_return_type
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Deduced = decltype(after<"on">(shining));
#else
using Deduced = decltype(after<"off">(shining));
#endif

#ifdef WRONG_size
// says: IllegalMove<2,
// says: on on needs (not (lit))
static_assert(sizeof(shining | play<"on">) == 1);
#else
static_assert(sizeof(shining | play<"off">) == 1);
#endif

#ifdef WRONG_noexcept_operand
// says: IllegalMove<2,
// says: on on needs (not (lit))
[[maybe_unused]] constexpr bool is_quiet = noexcept(shining | play<"on">);
#else
[[maybe_unused]] constexpr bool is_quiet = noexcept(shining | play<"off">);
#endif

#ifdef WRONG_requirement
// says: IllegalMove<2,
// says: on on needs (not (lit))
[[maybe_unused]] constexpr bool is_met = Plays<decltype(shining), "on">;
#else
[[maybe_unused]] constexpr bool is_met = Plays<decltype(shining), "off">;
#endif

#ifdef WRONG_overload_with_a_fallback
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Chosen = decltype(attempt(shining, play<"on">));
#else
using Chosen = decltype(attempt(shining, play<"off">));
#endif

#ifdef WRONG_member_of_a_template
// says: IllegalMove<2,
// says: on on needs (not (lit))
template <class>
struct Holder {
    using type = decltype(shining | play<"on">);
};
Holder<int> holder;
#else
template <class>
struct Holder {
    using type = decltype(shining | play<"off">);
};
Holder<int> holder;
#endif

#ifdef WRONG_driver_of_any_class
// says: IllegalMove<2,
// says: on on needs (not (lit))
void drive() { Driver<decltype(dark)>{}.send<"on">().send<"on">().send<"on">(); }
#else
void drive() { Driver<decltype(dark)>{}.send<"on">().send<"off">().send<"on">(); }
#endif

#ifdef WRONG_plan_from_elsewhere
// says: IllegalMove<2,
// says: on on needs (not (lit))
using Replayed = decltype(shining | shortest_plan(dark));
#else
using Replayed = decltype(dark | shortest_plan(dark));
#endif

#ifdef WRONG_no_plan
// says: NoPlan<
// says: no moves lead to the goal
using Planned = decltype(shortest_plan(dark | play<"smash">));
#else
using Planned = decltype(shortest_plan(dark | play<"on">));
#endif

#ifdef WRONG_unknown_setting
// says: BadRules<
// says: unknown setting 'k'
using Set = decltype(start<lamp, with<"k", 3>>);
#else
using Set = decltype(start<lamp>);
#endif
