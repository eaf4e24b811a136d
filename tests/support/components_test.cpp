#include <doctest/doctest.h>

#include <precept/rules/model/components.hpp>

#include <array>

namespace components_test {

using namespace precept::detail;

constexpr int vertices = 4;

/// Compares the components of a small graph with its transitive closure. The graph has a bit for each possible edge.
constexpr bool agrees_with_closure(unsigned graph) {
    std::array<std::array<bool, vertices>, vertices> leads = {};
    std::array<Table<int>, vertices> edges;
    for (int from = 0; from < vertices; ++from)
        for (int to = 0; to < vertices; ++to) {
            const bool has_edge = (graph >> (vertices * from + to) & 1) != 0;
            if (has_edge) edges[from].push(to);
            leads[from][to] = has_edge || from == to;
        }
    for (int via = 0; via < vertices; ++via)
        for (auto& row : leads)
            for (int to = 0; to < vertices; ++to) row[to] = row[to] || (row[via] && leads[via][to]);

    std::array<int, vertices> ranks = {};
    int rank = 0;
    int visited = 0;
    const auto successor = [&](int vertex, int n) { return n < edges[vertex].size ? edges[vertex][n] : -1; };
    each_strong_component(vertices, successor, [&](const Table<int>& members) {
        ++rank;
        visited += members.size;
        for (const int member : members) ranks[member] = rank;
    });
    for (int from = 0; from < vertices; ++from)
        for (int to = 0; to < vertices; ++to) {
            if ((ranks[from] == ranks[to]) != (leads[from][to] && leads[to][from])) return false;
            if (leads[from][to] && ranks[from] < ranks[to]) return false;
        }
    return visited == vertices;
}

static_assert(agrees_with_closure(0b0100'1000'0101'0010));

TEST_CASE("every graph of four vertices has its components visited once, after those that they lead to") {
    int wrong = 0;
    for (unsigned graph = 0; graph < 1U << vertices * vertices; ++graph) wrong += agrees_with_closure(graph) ? 0 : 1;
    CHECK(wrong == 0);
}

TEST_CASE("a ring of a million vertices is one component") {
    constexpr int length = 1'000'000;
    Table<int> sizes;
    each_strong_component(
        length, [](int vertex, int n) { return n == 0 ? (vertex + 1) % length : -1; },
        [&](const Table<int>& members) { sizes.push(members.size); });
    REQUIRE(sizes.size == 1);
    CHECK(sizes[0] == length);
}

}  // namespace components_test
