#include "random_rules.hpp"

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/support/budget.hpp>

#include <algorithm>
#include <cstdlib>

#include "helpers.hpp"
#include "machines.hpp"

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

Verdicts verdicts_of(detail::Machine& machine, const Words& positions, std::size_t size, int depth) {
    Verdicts verdicts;
    detail::Expansion expansion;
    machine.expand(positions, expansion);
    verdicts.outcomes = expansion.outcomes;
    const Word* child = expansion.children.data();
    for (const std::uint32_t parent : expansion.parents) {
        verdicts.children.emplace_back(parent, Words(child, child + size));
        child += size;
    }
    std::sort(verdicts.children.begin(), verdicts.children.end());
    for (std::size_t at = 0; at < positions.size(); at += size)
        for (const detail::Successor& move : machine.successors(&positions[at]))
            verdicts.named.emplace_back(view(move.name), Words(move.position.begin(), move.position.end()));
    detail::Budget budget({});
    verdicts.leaves = machine.perft(positions, depth, budget);
    return verdicts;
}

/// Positions from random play.
struct Sample {
    Words sound;    // one after another
    Words faulty;   // the first whose moves raise a RulesError, if play came to one
    int depth = 1;  // to which perft from the sound ones is quick, and raises none
};

Sample sample_of(detail::Machine& machine, const detail::Rules& rules, std::uint64_t seed) {
    constexpr int count = 10;
    constexpr int few_moves = 150;
    std::mt19937_64 random(seed);
    Sample sample;
    int all_moves = 0;
    detail::Table<Word> position = rules.start;
    for (int i = 0; i < count; ++i) {
        detail::Table<detail::Successor> moves;
        const bool faulty = !input_error_of([&] { moves = machine.successors(position.data); }).empty();
        Words& into = faulty ? sample.faulty : sample.sound;
        into.insert(into.end(), position.begin(), position.end());
        if (faulty || (moves.empty() && i == 0)) break;
        all_moves += moves.size;
        position = moves.empty() ? rules.start : moves[static_cast<int>(random() % moves.size)].position;
    }
    detail::Budget budget({});
    if (all_moves <= few_moves && input_error_of([&] { machine.perft(sample.sound, 2, budget); }).empty())
        sample.depth = 2;
    return sample;
}

void check_agrees(detail::Machine& machine, const Sample& sample, std::size_t size, const Verdicts& expected) {
    Verdicts found;
    CHECK_NOTHROW(found = verdicts_of(machine, sample.sound, size, sample.depth));
    const bool same_outcomes = found.outcomes == expected.outcomes;
    const bool same_children = found.children == expected.children;
    const bool same_names = found.named == expected.named;
    CHECK_MESSAGE((same_outcomes && same_children && same_names), "outcomes ", same_outcomes, ", children ",
                  same_children, ", names ", same_names);
    CHECK(found.leaves == expected.leaves);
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
    std::uint64_t drawn = 0;
    for (std::uint64_t seed = first; seed < first + games; ++seed) {
        RandomRules writer(seed, seed % 3 == 2);
        const std::string text = writer.text();
        INFO("seed ", seed, "\n", text);
        const detail::Rules rules = detail::load_rules(text, "random.pddl");
        const detail::Compiled reference(rules, Backend::plain);
        const auto plain = reference.machine();
        const Sample sample = sample_of(*plain, rules, seed);
        const Verdicts expected = verdicts_of(*plain, sample.sound, rules.position_words, sample.depth);
        for (const Backend backend : {Backend::assembler, Backend::interpreter}) {
            INFO("backend ", static_cast<int>(backend));
            const detail::Compiled compiled(rules, backend);
            if (compiled.backend() == Backend::plain) break;
            detail::SlowRecord record;
            const detail::Executable executable(rules, {compiled.backend(), std::numeric_limits<int>::max()}, record);
            for (std::size_t at = 0; at < sample.sound.size(); at += 3 * static_cast<std::size_t>(rules.position_words))
                drawn += check_random_moves(executable, &sample.sound[at]) > 0 ? 1 : 0;
            CHECK(compiled.backend() == std::max(backend, fastest_backend()));
            const auto machine = compiled.machine();
            check_agrees(*machine, sample, rules.position_words, expected);
            check_numbered_moves(*machine, *plain, sample.sound, rules.position_words);
            // A machine that fell back has only compared the plain evaluator with itself.
            if (writer.is_tame()) CHECK(machine->fallbacks() == 0);
            compared += backend == Backend::assembler && !expected.children.empty() && machine->fallbacks() == 0;
            detail::Expansion expansion;
            if (!sample.faulty.empty()) CHECK_THROWS_AS(machine->expand(sample.faulty, expansion), RulesError);
        }
    }
    MESSAGE(compared, " of ", games, " random games had moves, and a bitboard program that never fell back");
    CHECK(compared >= games / 4);
    CHECK(drawn >= games / 2);
}

TEST_CASE("random games are drawn, and their written moves read back") {
    const std::uint64_t first = from_environment("PRECEPT_RANDOM_SEED", 0);
    int shortened = 0;
    int marked = 0;
    for (std::uint64_t seed = first; seed < first + from_environment("PRECEPT_RANDOM_GAMES", 60); ++seed) {
        RandomRules writer(seed);
        const std::string text = writer.text();
        if (!writer.is_tame()) continue;
        INFO("seed ", seed, "\n", text);
        const Position start = Game::parse(text).start();
        CHECK(start.drawing().ends_with('\n'));
        marked += start.markings().empty() ? 0 : 1;
        const std::vector<LegalMove> moves = start.legal_moves();
        for (std::size_t i = 0; i < moves.size(); i += 1 + moves.size() / 8) {
            const Decision<LegalMove> read = start.check(moves[i].written());
            CHECK_MESSAGE((read && read->name() == moves[i].name()), moves[i].written());
            shortened += moves[i].written().starts_with('w') ? 1 : 0;
        }
    }
    CHECK(shortened > 0);
    CHECK(marked > 0);
}

}  // namespace
}  // namespace language_tests
