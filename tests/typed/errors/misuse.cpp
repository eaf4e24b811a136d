#include <precept/games/frog.hpp>

using namespace precept;
using namespace precept::spelling;
namespace frog = games::frog;

#ifdef WRONG_unknown_setting
// says: BadRules<
// says: unknown setting 'widht'; did you mean 'width'?
constexpr auto narrow = start<frog::game, with<"widht", 3>>;
#else
static_assert(Valid<decltype(start<frog::game, with<"width", 3>>)>);
#endif

#ifdef WRONG_short_row
// says: BadPosition<
// says: row 2 should have 2 cells, not 1
constexpr auto small = from_board<frog::game, "W./B", with<"width", 2>, with<"height", 2>>;
#else
static_assert(Valid<decltype(from_board<frog::game, "W./B.", with<"width", 2>, with<"height", 2>>)>);
#endif

#ifdef WRONG_board_under_decltype
// says: BadPosition<
// says: ? on b1 is not in the legend
using Drawing = decltype(from_board<frog::game, "W./B?", with<"width", 2>, with<"height", 2>>);
#else
using Drawing = decltype(from_board<frog::game, "W./B.", with<"width", 2>, with<"height", 2>>);
#endif

inline constexpr Fact<"lit"> lit;

#ifdef WRONG_fact_of_another_game
// says: BadQuestion<
// says: unknown predicate 'lit'
constexpr bool answer = Holds<decltype(start<frog::game>), lit()>;
#else
static_assert(Holds<decltype(start<frog::game>), frog::is_empty(b1)>);
#endif

#ifdef WRONG_rules_that_the_checker_refuses
// says: BadRules<
// says: in (:derived dark ...)
inline constexpr auto dark = derived<"dark">().means(!lit(), stuck);
#else
inline constexpr auto dark = derived<"dark">().means(!lit());
#endif
inline constexpr auto rules = declare<"lamp">(facts(lit), dark, move<"light">().when(dark()).adds(lit()), goal(lit()));
inline constexpr Declaration lamp = rules;
[[maybe_unused]] constexpr auto unlit = start<lamp>;
