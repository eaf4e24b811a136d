// What the compiler runs to list a tree also runs here, where it can be held to the plain evaluator on many rules.
#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/states/states.hpp>
#include <precept/rules/masks/backwards.hpp>
#include <precept/rules/masks/grounding.hpp>

#include <algorithm>
#include <deque>
#include <memory>
#include <random>

#include "enumeration/samples.hpp"

namespace masks_test {

using namespace precept;
using namespace precept::detail;

struct Programs {
    std::deque<masks::Grounded> each;
    std::vector<const masks::Program*> pointers;
    masks::GroundRules game;

    explicit Programs(const Rules& rules) : game{rules, nullptr} {
        for (Value mover = 0; mover < rules.players; ++mover) pointers.push_back(&each.emplace_back(rules, mover, -1));
        game.programs = pointers.data();
    }
};

struct Tried {
    int positions = 0;
    int fallbacks = 0;
};

/// Plays a random game, and compares the children of each of its positions.
void compare_with_plain(const Position& start, int plies, Tried& tried) {
    const Rules& rules = rules_of(start.game());
    const Programs programs(rules);
    masks::Expander expander(programs.game, true);
    std::vector<Word> position(words_of(start).begin(), words_of(start).end());
    std::mt19937 random(1);
    for (int ply = 0; ply < plies; ++ply, ++tried.positions) {
        expander.expand(position.data());
        if (!expander.fault.empty()) {
            CHECK_THROWS_WITH_AS(plain::legal_moves(rules, position.data()), std::string(view(expander.fault)).c_str(),
                                 RulesError);
            break;
        }
        std::vector<std::vector<Word>> expected;
        std::vector<std::vector<Word>> found;
        for (const Successor& move : plain::legal_moves(rules, position.data()))
            expected.emplace_back(move.position.begin(), move.position.end());
        for (const Word* child = expander.children.begin(); child != expander.children.end(); child += position.size())
            found.emplace_back(child, child + position.size());
        std::ranges::sort(expected);
        std::ranges::sort(found);
        REQUIRE(found == expected);
        REQUIRE(expander.outcome == plain::outcome(rules, position.data()));
        if (found.empty()) break;
        position = found[random() % found.size()];
    }
    tried.fallbacks += expander.fallbacks;
}

TEST_CASE("masks give the plain evaluator's moves and results on random rules") {
    Tried tried;
    for (int seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        const Position start = start_of_rules(language_tests::RandomRules(seed, seed % 3 == 0).text());
        try {
            compare_with_plain(start, 12, tried);
        } catch (const RulesError& error) {
            // An error in a move must come back as the expander's fault. Only other errors may be thrown.
            CHECK(std::string_view(error.what()).find("fails in the move") == std::string_view::npos);
        }
    }
    // Many random rules have steps or sift their moves, which only the plain evaluator can do.
    CHECK(tried.positions - tried.fallbacks > 500);
}

TEST_CASE("small bundled games need no help at all") {
    for (const Position& start : {start_of("tictactoe"), start_of("frog", {{"width", 5}, {"height", 5}}),
                                  start_of("nim"), start_of("pig"), start_of("connect4", {{"width", 4}, {"height", 4}}),
                                  start_of("breakthrough", {{"width", 4}, {"height", 5}})}) {
        CAPTURE(start.game().name());
        Tried tried;
        compare_with_plain(start, 30, tried);
        CHECK(tried.fallbacks == 0);
    }
}

template <class Job, class... Inputs>
void finish(Job& job, const Inputs&... inputs) {
    while (!job.is_done()) job.advance(inputs...);
}

TEST_CASE("a listing and its values agree with states and solve on random rules") {
    int solved = 0;
    for_random_games(150, [&](const Position& start) {
        const Rules& rules = rules_of(start.game());
        const Programs programs(rules);
        const auto listing = std::make_unique<masks::Listing>(rules, words_of(start).data());
        while (!listing->is_done() && listing->size < 300) listing->advance(programs.game, masks::Sought::nothing);
        if (listing->state != masks::Listing::State::complete) return;
        const States states = count_states(start, {}, one_thread);
        CHECK(listing->size == states.positions);
        CHECK(listing->moves == states.moves);
        CHECK(listing->finished == states.finished);
        if (rules.players > 2) return;
        const auto values = std::make_unique<masks::Retrograde>(*listing);
        finish(*values, *listing);
        const Verdict verdict = solve(start, {}, one_thread).verdict.value_or(Verdict{});
        CHECK(values->winner[0] - 1 == verdict.winner.value_or(-1));
        if (verdict.winner) CHECK(values->plies[0] == verdict.plies);
        ++solved;
    });
    CHECK(solved > 30);
}

TEST_CASE("a position that overruns a slice starts the next, unless it is too costly for any") {
    const auto listed = [](const Position& start, int positions) {
        const Programs programs(rules_of(start.game()));
        auto listing = std::make_unique<masks::Listing>(programs.game.rules, words_of(start).data());
        while (!listing->is_done() && listing->expanded < positions)
            listing->advance(programs.game, masks::Sought::nothing);
        return listing;
    };
    const auto chess = listed(start_of("chess"), 21);
    CHECK(std::count(chess->moves_out, chess->moves_out + 21, 20) == 21);
    CHECK(listed(start_of("amazons"), 1)->state == masks::Listing::State::too_costly);
}

}  // namespace masks_test
