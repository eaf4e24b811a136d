// The formatter takes a template argument list that holds `==` for comparisons.
// clang-format off
#include "positions.hpp"

#include <precept/engine/mirror/known/known.hpp>
#include <precept/games/frog.hpp>
#include <precept/games/tictactoe.hpp>

#include <type_traits>

namespace frog_crossing {

using namespace precept;
using namespace games::frog;
namespace frog = games::frog;

TEST_CASE("compile-time positions, facts and moves give their values") {
    constexpr auto opening = start<frog::game> | play<"a1a2">;
    const Position position = value_of(opening);
    const LegalMove reply = value_of(opening, play<"h8h7">);
    CHECK(position.holds(value_of(has_frog(white, a2))));

    CHECK(position == position_after("frog", "a1a2"));
    CHECK(reply.apply() == value_of(opening | play<"h8h7">));
    CHECK(value_of(start<frog::game, with<"width", 3>>) == Game::open("frog", {{"width", 3}}).start());
    CHECK_INPUT_ERROR(value_of(!is_empty(a1)), "is not a fact");
}

TEST_CASE("decided facts settle a move, and its result knows what follows") {
    const Position position = Game::open("frog").start();

    const auto ready = decide<frog::game, mover == white, has_frog(white, a1), is_empty(a2)>(position);
    REQUIRE(ready);
    const auto hopped = ready->apply<hop, a1, a2>();
    static_assert(Knows<decltype(hopped), has_frog(white, a2), is_empty(a1), mover == black>);

    static_assert(Knows<decltype(hopped), !has_frog(white, a1), !is_empty(a2)>);
    static_assert(!Knows<decltype(hopped), has_frog(white, a1)>);
    static_assert(!Knows<decltype(hopped), has_frog(black, h8)>, "true, but never decided");
    CHECK(hopped.position() == position.check("a1a2")->apply());

    const auto replied = decide<has_frog(black, h8), is_empty(h7)>(hopped)->apply<hop, h8, h7>();
    CHECK(replied.apply<hop, a2, a1>().position() == position_after("frog", "a1a2 h8h7 a2a1"));
}

TEST_CASE("decide names the first claim that fails") {
    const Position position = position_after("frog", "a1a2");
    const Refusal refusal = decide<frog::game, is_empty(a1), is_empty(h8), is_empty(a2)>(position).refusal();
    CHECK(refusal.kind == Refusal::Kind::claim);
    CHECK(refusal.condition == "(is-empty h8)");
    CHECK(decide<frog::game, mover == white>(position).refusal().message() == "(= mover white) does not hold");
    CHECK(decide<frog::game, !is_empty(a1)>(position).refusal().condition == "(not (is-empty a1))");
}

TEST_CASE("decide refuses a position of another game, or of other settings") {
    const Position narrow = Game::open("frog", {{"width", 3}}).start();
    CHECK(decide<frog::game>(bundled_game("nim").start()).refusal().reason == "this is a position of nim, not of frog");
    CHECK_FALSE(decide<frog::game>(narrow));
    CHECK(decide<frog::game, with<"width", 3>, has_frog(black, c8)>(narrow));
}

template <const Declaration& of, auto... claims>
using KnownTo = std::remove_cvref_t<decltype(*decide<of, claims...>(std::declval<Position>()))>;

using Ready = KnownTo<game, mover == white, has_frog(white, a1), is_empty(a2), is_empty(a3)>;

// Knowledge cannot be forged, and is the same type in whatever order it was decided.
static_assert(!std::is_default_constructible_v<Ready> && !std::is_constructible_v<Ready, Position>);
static_assert(!std::is_constructible_v<Ready, KnownTo<game, mover == white>>);
static_assert(std::is_same_v<Ready, KnownTo<game, is_empty(a3), is_empty(a2), has_frog(white, a1), mover == white>>);

static_assert(Ready::settles<hop, a1, a2>);
static_assert(!Ready::settles<hop, a1, b1>, "b1 is not known to be empty");
static_assert(!Ready::settles<hop, a1, a3>, "a3 is not beside a1");
static_assert(!Ready::settles<hop, a1>, "too few arguments");
static_assert(!Ready::settles<games::tictactoe::place, a2>, "a move of another game");
static_assert(!KnownTo<game, has_frog(white, a1), is_empty(a2)>::settles<hop, a1, a2>, "the turn is not known");

}  // namespace frog_crossing

namespace tictactoe_crossing {

using namespace precept;
using namespace games::tictactoe;
using frog_crossing::KnownTo;

static_assert(!KnownTo<game, mover == x, !mark(x, b2), !mark(o, b2)>::settles<place, b2>, "the game may be over");
static_assert(KnownTo<game, mover == x, !mark(x, b2), !mark(o, b2), !line(o)>::settles<place, b2>);
static_assert(Knows<KnownTo<game, mark(x, a1), mark(x, a2), mark(x, a3)>, line(x)>);

TEST_CASE("a game that may be over needs in_play, which a move does not keep") {
    const auto open = [](const Position& position) {
        return decide<game, in_play, mover == o, !mark(x, c1), !mark(o, c1), !line(o)>(position);
    };
    const auto marked = open(position_after("tictactoe", "b2"))->apply<place, c1>();
    static_assert(Knows<decltype(marked), mark(o, c1), !mark(x, c1)>);
    static_assert(!Knows<decltype(marked), in_play> && !Knows<decltype(marked), !line(o)>);
    CHECK(marked.position() == position_after("tictactoe", "b2 c1"));
    CHECK(open(position_after("tictactoe", "1 4 2 5 3")).refusal().reason == "the game is over: x wins");
}

}  // namespace tictactoe_crossing

/// Numbers, conditional effects and an invariant.
namespace boiler {

using namespace precept;
using namespace spelling;
using frog_crossing::KnownTo;

using Level = Type<"level", spelling::Range<0, 5>>;
inline constexpr Function<"pressure", Level()> pressure;
inline constexpr Fact<"vented"> vented;
inline constexpr Fact<"whistling"> whistling;
inline constexpr Var<"n", Level> n;

inline constexpr auto heat =
    move<"heat">(n).notation(n).when(pressure() + n <= 5).does(increase(pressure(), n), when(vented(), whistling()));

inline constexpr auto rules = declare<"boiler">(types<Level>, facts(vented, whistling), functions(pressure), heat,
                                                invariant<"is-safe">(vented() || pressure() <= 3));
inline constexpr Declaration game = rules;

template <class K>
using Heated = decltype(std::declval<K>().template apply<heat, 1>());

static_assert(!KnownTo<game, vented()>::settles<heat, 1>, "the pressure is not known");
static_assert(!KnownTo<game, pressure() == 3>::settles<heat, 1>, "the invariant may break");
static_assert(Knows<Heated<KnownTo<game, pressure() == 3, vented()>>, pressure() == 4, whistling()>);
static_assert(Knows<Heated<KnownTo<game, pressure() == 0, !vented(), !whistling()>>, !whistling()>);

using MayWhistle = Heated<KnownTo<game, pressure() == 0, !whistling()>>;
static_assert(!Knows<MayWhistle, whistling()> && !Knows<MayWhistle, !whistling()>);

TEST_CASE("numbers are carried through settled moves") {
    const auto hot = decide<game, pressure() == 0>(Game(game).start())->apply<heat, 1>().apply<heat, 2>();
    static_assert(Knows<decltype(hot), pressure() == 3>);
    CHECK(hot.position() == match_after(Game(game), "1 2").position());
    CHECK(decide<game, pressure() == 2>(hot.position()).refusal().condition == "(= (pressure) 2)");
}

}  // namespace boiler

namespace shared_name {

using namespace precept;
using namespace spelling;

using Level = Type<"level", spelling::Range<0, 5>>;
inline constexpr Fact<"charge"> is_charged;
inline constexpr Function<"charge", Level()> charge;

inline constexpr auto fill = move<"fill">().does(is_charged(), assign(charge(), 2));
inline constexpr auto rules = declare<"battery">(types<Level>, facts(is_charged), functions(charge), fill);
inline constexpr Declaration game = rules;

TEST_CASE("claims tell a fact from a function of the same name") {
    const Position full = match_after(Game(game), "fill").position();
    CHECK(decide<game, is_charged(), charge() == 2>(full));
    CHECK(decide<game, charge() == 0>(full).refusal().condition == "(= (charge) 0)");
}

}  // namespace shared_name
