#include <precept/rules/declare.hpp>

#include <precept/game.hpp>

#include <doctest/doctest.h>

/// A bet on a loaded die, whose higher faces are the likelier. Only the house sees how it falls.
namespace wager {

using namespace precept::spelling;

inline constexpr Constant<"punter", Player> punter;
inline constexpr Constant<"house", Player> house;

using Face = Type<"face", Range<1, 3>>;

inline constexpr Fact<"staked"> staked;
inline constexpr Fact<"shows", Face> shows;
inline constexpr Var<"n", Face> n;
inline constexpr Var<"p", Player> p;
inline constexpr Var<"v", Player> v;

inline constexpr auto stake = move<"stake">().adds(staked());
inline constexpr auto die = chance_outcome<"die">(n)
                                .weight(n)
                                .seen_as("?")
                                .seen_by(v, v == house)
                                .when(staked())
                                .deletes(staked())
                                .adds(shows(n));

inline constexpr auto rules = declare<"wager">(players(punter, house), types<Face>, facts(staked, shows), stake, die,
                                               secret(shows, n).seen_by(v, v == house), secret(staked),
                                               ends(shows(3), pays(p)(if_else(p == punter, 5, -5))));
inline constexpr precept::Declaration game = rules;

}  // namespace wager

TEST_CASE("the compiler replays chance, and lets nobody move while it is due") {
    using precept::Legal;
    using precept::play;
    constexpr auto staked = precept::start<wager::game> | play<"stake">;
    static_assert(Legal<decltype(staked), "2 stake 3">);
    static_assert(!Legal<decltype(staked), "stake">);
    static_assert(!Legal<decltype(staked), "2 2">);
    static_assert(!Legal<decltype(staked), "3 stake">);

    const precept::Position position = precept::Game(wager::game).start().check("stake")->apply();
    CHECK(position.check("3")->odds() == precept::Odds{1, 2});
    CHECK(position.check("3")->apply().payoffs() == std::vector<double>{5, -5});
}

TEST_CASE("a declaration can keep secrets") {
    precept::Match match((precept::Game(wager::game)));
    REQUIRE_FALSE(match.replay("stake 2"));
    CHECK(precept::View(match, 0).history().back() == "?");
    CHECK(precept::View(match, 0).facts().empty());
    CHECK(precept::View(match, 1).history().back() == "2");
    CHECK(precept::View(match, 1).holds({"shows", {"2"}}));
    CHECK_FALSE(precept::View(match, 1).sees({"staked"}));
}
