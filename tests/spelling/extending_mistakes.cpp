// Each mistake stops the build with a message that names it. See compile_errors/harness.cmake.
#include <precept/rules/extend.hpp>

// clang-format off
using namespace precept::spelling;

inline constexpr Fact<"lit"> lit;
inline constexpr Fact<"warm"> warm;
inline constexpr Fact<"cold"> cold;
inline constexpr Var<"n", Range<1, 2>> n;
inline constexpr auto base = declare<"base">(facts(lit, warm), move<"light">().adds(lit()));

#ifdef WRONG_undeclared_in_any_base
// says: Undeclared<
// says: "cold"
inline constexpr auto adding = declare<"adding">(extends(base), goal(cold()));
#else
inline constexpr auto adding = declare<"adding">(extends(base), goal(warm()));
#endif

#ifdef WRONG_removed_and_used
// says: Undeclared<
// says: "warm"
inline constexpr auto removing = declare<"removing">(extends(base), removes<"predicates", "warm">(), goal(warm()));
#else
inline constexpr auto removing = declare<"removing">(extends(base), removes<"predicates", "warm">(), goal(lit()));
#endif

#ifdef WRONG_other_parameters
// says: Undeclared<
// says: "light"
inline constexpr auto changing = declare<"changing">(extends(base), changes(move<"light">(n).when(warm())));
#else
inline constexpr auto changing = declare<"changing">(extends(base), changes(move<"light">().when(warm())));
#endif

#ifdef WRONG_nothing_to_remove
// says: the_bases_have_no_such_part
// says: "lihgt"
inline constexpr auto missing = declare<"missing">(extends(base), goal(lit()), removes<"action", "lihgt">());
#else
inline constexpr auto missing = declare<"missing">(extends(base), goal(lit()), removes<"action", "light">());
#endif
