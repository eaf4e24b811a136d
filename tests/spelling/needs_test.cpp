// Sets of names must work for a large game, which has more names than compilers allow in a fold or a recursion.
#include <precept/rules/spelling/needs.hpp>

#include <type_traits>
#include <utility>

namespace needs_test {

using namespace precept::detail::spell;

template <int>
struct Member;

template <int first, int... n>
Set<Member<first + n>...> members_from(std::integer_sequence<int, n...>);

template <int first, int count>
using Run = decltype(members_from<first>(std::make_integer_sequence<int, count>{}));

static_assert(std::is_same_v<Union<Run<0, 200>, Run<100, 150>, Run<240, 60>>, Run<0, 300>>);
static_assert(has<Run<0, 300>, Member<299>> && !has<Run<0, 300>, Member<300>>);

#ifndef __clang__  // Clang cannot take a list this long
static_assert(std::is_same_v<Union<Run<0, 1>, Run<0, 950>>, Run<0, 950>>);
#endif

}  // namespace needs_test
