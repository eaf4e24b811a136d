#include <doctest/doctest.h>

#include <precept/engine/support/metered.hpp>

#include <cstdint>

TEST_CASE("a job that the system refuses memory is not complete, even if its own limit is the largest there is") {
    using namespace precept::detail;
    Budget budget({.memory = SIZE_MAX});
    CHECK(until_halted(budget, [&] { allocate_metered(budget, std::size_t{1} << 62); }) == precept::Stop::memory);
}
