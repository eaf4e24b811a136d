// The compiler runs the tailored evaluator. Here it runs at run time, where it can be held to the plain one on many
// moves.
#include <doctest/doctest.h>

#include <precept/games/chess.hpp>
#include <precept/games/connect4.hpp>
#include <precept/games/frog.hpp>
#include <precept/rules/notation/writing.hpp>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace tailored_test {

using namespace precept;
using namespace precept::detail;

struct Move {
    Binding binding;
    Table<Word> position;
    bool progress = false;
};

/// How often the tailored evaluator vouched for a move, and how often it did not.
struct Tally {
    int sure = 0;
    int unsure = 0;
};

template <class Setup>
struct Comparison {
    static constexpr const Rules& rules = Setup::rules;

    Tally& tally;
    std::mt19937 random{1};
    Table<Word> position = rules.start;
    std::vector<Move> legal = {};

    void play(int plies) {
        for (int ply = 0; ply < plies; ++ply) {
            list_moves();
            compare_actions(tailored::Below<rules.actions.size>{});
            if (legal.empty()) {
                position = rules.start;
                continue;
            }
            const Move& chosen = legal[random() % legal.size()];
            compare_openings(plain::name_of(rules, position.data, chosen.binding));
            compare_openings(plain::written_move(rules, position.data, chosen.binding, chosen.position.data));
            position = chosen.position;
        }
    }

    void list_moves() {
        legal.clear();
        plain::each_legal_move(rules, position.data, [&](const Binding& binding, const plain::Line& line) {
            legal.push_back({binding, line.position, line.progress});
            return false;
        });
    }

    /// With none of the arguments given, only the last, and all.
    template <int... action>
    void compare_actions(tailored::Indices<action...>) {
        constexpr auto all = [](int index) { return plain::slots_of(rules, rules.actions[index].parameters); };
        (compare_action<action, 0>(), ...);
        (compare_action<action, all(action) ^ all(action) / 2>(), ...);
        (compare_action<action, all(action)>(), ...);
    }

    /// Tries the arguments of some legal moves, and random ones.
    template <int action, plain::Slots bound>
    void compare_action() {
        const Range parameters = rules.actions[action].parameters;
        for (int attempt = 0; attempt < (bound == 0 ? 1 : 6); ++attempt) {
            const Move* model = attempt % 2 == 0 || legal.empty() ? nullptr : &legal[random() % legal.size()];
            tailored::Reading reading = {action, bound};
            for (int slot = 0; slot < parameters.count; ++slot) {
                const int type = rules.nodes[parameters.first + slot].type;
                reading.arguments[slot] = model != nullptr && model->binding[0] == action
                                              ? model->binding[slot + 1]
                                              : rules.member(type, static_cast<int>(random() % rules.types[type].size));
            }
            tailored::MoveMaker<Setup> maker(position.data);
            maker.template consider<action, bound>(reading);
            judge(reading, maker);
        }
    }

    void judge(const tailored::Reading& reading, tailored::MoveMaker<Setup>& maker) {
        const auto is_meant = [&](const Move& move) {
            if (move.binding[0] != reading.action) return false;
            for (int slot = 0; slot + 1 < move.binding.size; ++slot)
                if ((reading.bound >> slot & 1) != 0 && move.binding[slot + 1] != reading.arguments[slot]) return false;
            return true;
        };
        const bool is_sure = maker.is_sure();
        ++(is_sure ? tally.sure : tally.unsure);
        REQUIRE(is_sure == (std::count_if(legal.begin(), legal.end(), is_meant) == 1));
        if (!is_sure) return;
        const Move& meant = *std::find_if(legal.begin(), legal.end(), is_meant);
        REQUIRE(std::equal(meant.position.begin(), meant.position.end(), maker.after));
        REQUIRE(maker.progress == meant.progress);
    }

    /// Passing over actions by a text's first letter must lose no reading.
    static void compare_openings(const Text& name) {
        static const Rules unfiltered = [] {
            Rules copy = rules;
            for (Action& action : copy.actions) action.openings = ~plain::Characters{0};
            return copy;
        }();
        REQUIRE(tailored::readings_of(rules, view(name)).size == tailored::readings_of(unfiltered, view(name)).size);
    }
};

template <const Declaration& game>
void compare(int plies, Tally& tally) {
    using Setup = typed::Setup<game>;
    static_assert(typed::is_tailored<Setup>);
    CAPTURE(game.name());
    try {
        Comparison<Setup>{tally}.play(plies);
    } catch (const RulesError&) {
        CHECK(game.name().starts_with("seed"));  // some random rules go wrong in play
    }
}

template <const Declaration&... games>
struct Games {
    static Tally compared(int plies) {
        Tally tally;
        (compare<games>(plies, tally), ...);
        return tally;
    }
};

#include "random_games.inc"

TEST_CASE("the tailored evaluator makes the plain one's moves in the bundled games") {
    const Tally tally = Games<games::chess::game, games::frog::game, games::connect4::game>::compared(500);
    CHECK(tally.sure > 3000);
    CHECK(tally.unsure > 3000);
}

TEST_CASE("the tailored evaluator makes the plain one's moves under random rules") {
    const Tally tally = RandomGames::compared(40);
    CHECK(tally.sure > 500);
    CHECK(tally.unsure > 500);
}

namespace edges {

using namespace spelling;

inline constexpr Fact<"lit", spelling::Range<1, 3>> lit;
inline constexpr Function<"fuel", spelling::Range<0, 2>()> fuel;
inline constexpr Var<"lamp", spelling::Range<1, 3>> lamp;

inline constexpr auto rules = declare<"lamps">(
    facts(lit), functions(fuel), init(lit(1), assign(fuel(), 1)),
    move<"pass">(lamp).notation("p", lamp).when(lit(lamp)).does(lit(lamp + 1), !lit(lamp)),
    move<"flicker">(lamp).notation("f", lamp).does(lit(lamp), !lit(lamp)), move<"burn">().does(decrease(fuel(), 1)));
inline constexpr Declaration game = rules;

static_assert(Holds<decltype(start<game> | play<"f2">), lit(2)>, "a fact that is added and then deleted holds");

/// Whether the tailored evaluator vouches for a move that has one reading.
template <class Before, Literal move>
bool is_vouched_for(Before, typed::ToPlay<move>) {
    constexpr const tailored::Readings& readings = typed::readings<typename Before::Setup, move>;
    static_assert(readings.size == 1);
    tailored::MoveMaker<typename Before::Setup> maker(Before::words.data());
    maker.template consider<readings.items[0].action, readings.items[0].bound>(readings.items[0]);
    return maker.is_sure();
}

TEST_CASE("a move in which the rules go wrong is left to the plain evaluator") {
    CHECK(is_vouched_for(start<game> | play<"p1">, play<"p2">));
    CHECK_FALSE(is_vouched_for(start<game> | play<"p1 p2">, play<"p3">));
    CHECK(is_vouched_for(start<game>, play<"burn">));
    CHECK_FALSE(is_vouched_for(start<game> | play<"burn">, play<"burn">));
}

TEST_CASE("a move as players write it, or by its declaration, is tailored too") {
    CHECK(is_vouched_for(start<games::chess::game>, play<"Nf3">));
    CHECK(is_vouched_for(start<games::frog::game>, play<games::frog::hop, a1, a2>));
}

}  // namespace edges

}  // namespace tailored_test
