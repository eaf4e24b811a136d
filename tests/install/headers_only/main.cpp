#include <precept/games/frog.hpp>

constexpr auto opening = precept::start<precept::games::frog::game> | precept::play<"a1a2">;
static_assert(precept::Legal<decltype(opening), "h8h7">);

int main() {}
