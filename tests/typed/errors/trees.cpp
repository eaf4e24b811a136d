#include <precept/rules/declare.hpp>

using namespace precept;
using namespace precept::spelling;

inline constexpr Setting<"switches", 15, Range<1, 15>> switches;
using Switch = Range<1, switches>;
inline constexpr Fact<"on", Switch> on;
inline constexpr Var<"s", Switch> s;
inline constexpr auto panel_rules =
    declare<"panel">(settings(switches), facts(on), move<"set">(s).notation(s).when(!on(s)).adds(on(s)));
inline constexpr Declaration panel = panel_rules;

#ifdef WRONG_too_large
// says: TooLarge<
// says: there are more than 100000 moves
constexpr int positions = whole_tree<decltype(start<panel>)>.positions;
#else
static_assert(whole_tree<decltype(start<panel, with<"switches", 4>>)>.games == 24);
#endif

inline constexpr Function<"level", Range<0, 3>()> level;
inline constexpr auto tank_rules = declare<"tank">(functions(level), move<"pour">().does(increase(level(), 2)));
inline constexpr Declaration tank = tank_rules;

#ifdef WRONG_rules_go_wrong_in_a_tree
// says: BadRules<
// says: after pour, the action 'pour' fails in the move 'pour': an effect takes level out of its range, to 4
constexpr int levels = whole_tree<decltype(start<tank>)>.positions;
#else
static_assert(Reachable < decltype(start<tank>), level() == 2 >);
#endif
