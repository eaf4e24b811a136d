#include <doctest/doctest.h>

#include <precept/rules/model/algorithms.hpp>

#include <algorithm>
#include <random>
#include <vector>

namespace algorithms_test {

using namespace precept::detail;

Table<int> random_table(std::mt19937& random, int size, unsigned kinds) {
    Table<int> table(size);
    for (int& item : table) item = static_cast<int>(random() % kinds);
    return table;
}

TEST_CASE("a table is sorted as std::sort would") {
    std::mt19937 random(1);
    for (const int size : {0, 1, 2, 3, 17, 18, 45, 126, 5'000}) {
        for (const unsigned kinds : {1U, 3U, 100'000U}) {
            Table<int> table = random_table(random, size, kinds);
            std::vector<int> expected(table.begin(), table.end());
            std::ranges::sort(expected);
            sort_table(table, std::less());
            CHECK(std::ranges::equal(table, expected));
        }
    }
}

TEST_CASE("a long table in the opposite order is not sorted in quadratic time") {
    constexpr int size = 100'000;
    Table<int> table;
    for (int item = size; item > 0; --item) table.push(item);
    long long comparisons = 0;
    sort_table(table, [&](int one, int other) { return ++comparisons, one < other; });
    CHECK(std::ranges::is_sorted(table));
    CHECK(comparisons < 50LL * size);
}

TEST_CASE("tables are compared and counted as the standard algorithms would") {
    std::mt19937 random(2);
    for (int round = 0; round < 500; ++round) {
        const Table<int> one = random_table(random, round % 4, 2);
        const Table<int> other = random_table(random, round / 4 % 4, 2);
        CHECK(precedes(one, other) == std::ranges::lexicographical_compare(one, other));
        CHECK(shared_prefix(one.data, other.data, std::min(one.size, other.size)) ==
              std::ranges::mismatch(one, other).in1 - one.begin());
        CHECK(occurrences(one, 1) == std::ranges::count(one, 1));
    }
}

}  // namespace algorithms_test
