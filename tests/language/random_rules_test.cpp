#include "random_rules.hpp"

#include <precept/engine/machine/compiled.hpp>
#include <precept/engine/support/budget.hpp>

#include <algorithm>
#include <cstdlib>

#include "helpers.hpp"

namespace language_tests {
namespace {

using detail::Word;
using Words = std::vector<Word>;

/// What a machine says of some positions, in a form that does not depend on its order of moves.
struct Verdicts {
    std::vector<Outcome> outcomes;
    std::vector<std::pair<std::uint32_t, Words>> children;
    std::vector<std::pair<std::string, Words>> named;
    std::uint64_t leaves = 0;
};

Verdicts verdicts_of(detail::Machine& machine, const Words& positions, std::size_t size) {
    Verdicts verdicts;
    detail::Expansion expansion;
    machine.expand(positions, expansion);
    verdicts.outcomes = expansion.outcomes;
    for (std::size_t i = 0; i < expansion.parents.size(); ++i)
        verdicts.children.emplace_back(expansion.parents[i], Words(expansion.children.data() + i * size,
                                                                   expansion.children.data() + (i + 1) * size));
    std::sort(verdicts.children.begin(), verdicts.children.end());
    for (std::size_t at = 0; at < positions.size(); at += size)
        for (const detail::Successor& move : machine.successors(&positions[at]))
            verdicts.named.emplace_back(view(move.name), Words(move.position.begin(), move.position.end()));
    detail::Budget budget({});
    constexpr std::size_t few_moves = 150;
    verdicts.leaves = machine.perft(positions, expansion.parents.size() <= few_moves ? 2 : 1, budget);
    return verdicts;
}

/// Positions from random play, one after another.
Words sample_positions(detail::Machine& machine, const detail::Rules& rules, std::uint64_t seed) {
    constexpr int count = 10;
    std::mt19937_64 random(seed);
    Words positions;
    detail::Table<Word> position = rules.start;
    for (int i = 0; i < count; ++i) {
        positions.insert(positions.end(), position.begin(), position.end());
        const detail::Table<detail::Successor> moves = machine.successors(position.data);
        if (moves.empty() && i == 0) break;
        position = moves.empty() ? rules.start : moves[static_cast<int>(random() % moves.size)].position;
    }
    return positions;
}

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
    const char* value = std::getenv(name);
    return value == nullptr ? otherwise : std::stoull(value);
}

// For a longer run, set PRECEPT_RANDOM_GAMES, and PRECEPT_RANDOM_SEED for the first seed.
TEST_CASE("the fast evaluators agree with the plain one on random rules") {
    const std::uint64_t first = from_environment("PRECEPT_RANDOM_SEED", 0);
    const std::uint64_t games = from_environment("PRECEPT_RANDOM_GAMES", 60);
    std::uint64_t compared = 0;
    for (std::uint64_t seed = first; seed < first + games; ++seed) {
        const std::string text = RandomRules(seed).text();
        INFO("seed ", seed, "\n", text);
        const detail::Rules rules = detail::load_rules(text, "random.pddl");
        const detail::Compiled reference(rules, detail::Backend::plain);
        const auto plain = reference.machine();
        const Words positions = sample_positions(*plain, rules, seed);
        const Verdicts expected = verdicts_of(*plain, positions, rules.position_words);
        for (const detail::Backend backend : {detail::Backend::best, detail::Backend::interpreter}) {
            const detail::Compiled compiled(rules, backend);
            if (compiled.slow_reason()) break;
            const Verdicts found = verdicts_of(*compiled.machine(), positions, rules.position_words);
            const bool same_outcomes = found.outcomes == expected.outcomes;
            const bool same_children = found.children == expected.children;
            const bool same_names = found.named == expected.named;
            CHECK_MESSAGE((same_outcomes && same_children && same_names && found.leaves == expected.leaves), "backend ",
                          static_cast<int>(backend), ": outcomes ", same_outcomes, ", children ", same_children,
                          ", names ", same_names, ", leaves ", found.leaves, " for ", expected.leaves);
            compared += backend == detail::Backend::best && !expected.children.empty();
        }
    }
    MESSAGE(compared, " of ", games, " random games had moves and a bitboard program");
    CHECK(compared >= games / 4);
}

}  // namespace
}  // namespace language_tests
