#include <precept/games/frog.hpp>
#include <precept/version.hpp>

static_assert(PRECEPT_VERSION_MAJOR == 1);

constexpr auto opening = precept::start<precept::games::frog::game> | precept::play<"a1a2">;
static_assert(precept::Legal<decltype(opening), "h8h7">);

int main() {}
