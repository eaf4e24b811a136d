#include "domineering.hpp"

using namespace domineering;
using precept::Holds, precept::Legal, precept::WonBy, precept::play, precept::start;

constexpr auto opening = start<game> | play<"b1b2"> | play<"c2d2">;
static_assert(Holds<decltype(opening), covers(across, d2)>);
static_assert(!Legal<decltype(opening), "a1b1">);

constexpr auto ending = opening | play<"b3b4 c1d1 c3c4">;
static_assert(WonBy<decltype(ending), upright>);
