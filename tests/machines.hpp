// Checks that hold a fast machine to the plain one.
#pragma once

#include <doctest/doctest.h>

#include <precept/engine/compiler/machine/compiled.hpp>

#include <set>
#include <span>
#include <tuple>
#include <vector>

/// What a game that has a program must run on here. It asks the processor, so that an assembler which wrongly gives
/// up fails the tests.
inline precept::Backend fastest_backend() {
#if defined(__x86_64__) && defined(__linux__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
        return precept::Backend::assembler;
#endif
    return precept::Backend::interpreter;
}

/// Both machines list the same nodes and numbers, and applying those numbers gives the children that expanding does.
inline void check_numbered_moves(precept::detail::Machine& fast, precept::detail::Machine& plain,
                                 std::span<const precept::detail::Word> positions, std::size_t words) {
    using namespace precept::detail;
    using Words = std::vector<Word>;
    const auto edges_of = [&](Machine& machine, TreeNodes& nodes) {
        Words children;
        machine.list(positions, nodes);
        machine.apply(positions, nodes.moves, children);
        std::set<std::tuple<std::uint32_t, Words, Words>> edges;
        for (std::size_t i = 0; i < nodes.moves.size(); ++i)
            edges.emplace(nodes.moves.parent(i), Words(nodes.moves[i].begin(), nodes.moves[i].end()),
                          Words(&children[i * words], &children[i * words] + words));
        return edges;
    };
    TreeNodes found;
    TreeNodes expected;
    const auto edges = edges_of(fast, found);
    const bool same_edges = edges == edges_of(plain, expected);
    CHECK(same_edges);
    CHECK(found.kinds == expected.kinds);
    CHECK(found.payoffs == expected.payoffs);

    Expansion expansion;
    fast.expand(positions, expansion);
    std::multiset<std::pair<std::uint32_t, Words>> expanded;
    std::multiset<std::pair<std::uint32_t, Words>> applied;
    for (std::size_t i = 0; i < expansion.parents.size(); ++i)
        expanded.emplace(expansion.parents[i],
                         Words(&expansion.children[i * words], &expansion.children[i * words] + words));
    for (const auto& [parent, numbers, child] : edges) applied.emplace(parent, child);
    const bool same_children = applied == expanded;
    CHECK(same_children);
}
