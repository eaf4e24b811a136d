// Checks that hold a fast machine to the plain one.
#pragma once

#include <doctest/doctest.h>

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/compiler/machine/machines.hpp>
#include <precept/engine/compiler/machine/runner.hpp>
#include <precept/rules/plain/moves.hpp>

#include <cmath>
#include <map>
#include <random>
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

    const auto weighed_children = [&](Machine& machine) {
        machine.expand(positions, expansion);
        std::multiset<std::tuple<std::uint32_t, Words, Word>> all;
        for (std::size_t i = 0; i < expansion.weights.size(); ++i)
            all.emplace(expansion.parents[i],
                        Words(&expansion.children[i * words], &expansion.children[i * words] + words),
                        expansion.weights[i]);
        return all;
    };
    const bool same_weights = weighed_children(fast) == weighed_children(plain);
    CHECK(same_weights);
}

/// Draws many random moves from one position with a compiled program, and compares them with the plain evaluator's
/// list. Each must be legal, and be drawn as often as any other or as its weight says. Returns how many were drawn,
/// which is 0 if the program cannot draw a move there without listing them all.
inline int check_random_moves(const precept::detail::Executable& executable, const precept::detail::Word* position) {
    using namespace precept::detail;
    const Rules& rules = executable.program.written;
    const Job& job = executable.random_move(static_cast<int>(position[0]));
    if (!job.routine || !executable.program.fits(position)) return 0;
    const Table<Successor> moves = plain::legal_moves(rules, position);
    std::map<std::vector<Word>, std::pair<int, int>> children;  // the weight of the moves to each, and its draws
    int total = 0;
    for (const Successor& move : moves) {
        const int weight = std::max(static_cast<int>(move.weight), 1);
        children[{move.position.begin(), move.position.end()}].first += weight;
        total += weight;
    }

    const bitboard::RandomGameColumns layout(rules.position_words);
    LaneBatch in = executable.new_batch(layout.count);
    LaneBatch out = executable.new_batch(layout.count);
    for (int word = 0; word < rules.position_words; ++word)
        std::fill_n(in.column(word), executable.lanes, position[word]);
    Runner runner(executable);
    std::mt19937_64 random(moves.size);
    int drawn = 0;
    for (int tried = 0; tried < 20 * total + 1; tried += executable.lanes) {
        std::generate_n(in.column(layout.generator), executable.lanes, [&] { return random() >> 4 | 1; });
        runner.run(job, in.column(0), out.column(0), executable.lanes);
        for (int lane = 0; lane < executable.lanes; ++lane) {
            std::vector<Word> child(rules.position_words);
            for (int word = 0; word < rules.position_words; ++word) child[word] = out.column(word)[lane];
            Word outcome = out.column(layout.outcome)[lane];
            if (bitboard::is_untested(outcome) &&
                leaves_hold_plainly(rules, static_cast<int>(outcome - bitboard::untested_move), child.data()))
                outcome = 0;
            if (!bitboard::is_settled(outcome)) continue;
            if (outcome != 0) {
                REQUIRE(bitboard::outcome_in(outcome) == plain::outcome(rules, position));
                continue;
            }
            const bool is_legal = children.contains(child);
            REQUIRE(is_legal);
            ++children[child].second;
            ++drawn;
        }
    }
    // Pearson's chi-squared test. The statistic's mean is `freedom`, and the bound is over six deviations above it.
    if (drawn < 5 * total || drawn == 0) return drawn;
    double statistic = 0;
    for (const auto& [child, counts] : children) {
        const double expected = 1.0 * drawn * counts.first / total;
        statistic += std::pow(counts.second - expected, 2) / expected;
    }
    const auto freedom = static_cast<double>(children.size() - 1);
    CHECK(statistic < freedom + 6 * std::sqrt(2 * freedom) + 20);
    return drawn;
}
