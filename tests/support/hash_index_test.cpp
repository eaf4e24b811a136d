#include <doctest/doctest.h>

#include <precept/engine/support/metered.hpp>
#include <precept/rules/model/hash_index.hpp>

#include <cstdint>

namespace hash_index_test {

using namespace precept::detail;

/// Enters the multiples of 3 below `limit` twice over, and says whether just those are found, under their first
/// numbers.
template <class Slots>
constexpr bool numbers_multiples(HashIndex<Slots> index, int limit, std::uint32_t distinct_hashes) {
    Table<int> items;
    // The hashes are near the top of their range, so that probes wrap around the end of the slots.
    const auto hash = [&](int item) { return ~(static_cast<std::uint32_t>(item) % distinct_hashes); };
    if (index.find(0, [](int) { return true; }) != -1) return false;
    for (int round = 0; round < 2; ++round)
        for (int item = 0; item < limit; item += 3) {
            const auto same = [&](int number) { return items[number] == item; };
            if (index.find_or_add(hash(item), same, [&] { return items.push(item); }) != item / 3) return false;
        }
    for (int item = 0; item < limit; ++item)
        if (index.find(hash(item), [&](int number) { return items[number] == item; }) !=
            (item % 3 == 0 ? item / 3 : -1))
            return false;
    return true;
}

static_assert(numbers_multiples(HashIndex<>(4), 100, 7));

TEST_CASE("an index keeps its numbers as it grows, however many hashes collide") {
    CHECK(numbers_multiples(HashIndex<>(), 3000, 1));
    CHECK(numbers_multiples(HashIndex<>(4), 300'000, 1'000'003));
}

TEST_CASE("an index with metered slots is charged to its budget, and gives it all back") {
    precept::Limits limits;
    limits.memory = 1 << 16;
    Budget budget(limits);
    const auto fill = [&](int limit) {
        return numbers_multiples(HashIndex(Metered<HashSlot>(budget)), limit, 1'000'003);
    };
    CHECK(fill(3000));
    CHECK(until_halted(budget, [&] { fill(300'000); }) == precept::Stop::memory);
    CHECK(budget.reserve(limits.memory));
}

}  // namespace hash_index_test
