#include <precept/rules/declare.hpp>

using namespace precept::spelling;

inline constexpr Function<"level", Range<0, 3>()> level;
inline constexpr auto rules = declare<"tank">(functions(level), move<"pour">().does(increase(level(), 2)));
inline constexpr precept::Declaration tank = rules;

#ifdef WRONG_effect_leaves_its_range
// says: BrokenRule<2,
// says: an effect takes level out of its range, to 4
constexpr auto filled = precept::start<tank> | precept::play<"pour pour">;
#else
constexpr auto filled = precept::start<tank> | precept::play<"pour">;
static_assert(filled.value<level()> == 2);
#endif
