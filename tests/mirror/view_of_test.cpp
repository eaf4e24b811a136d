// The formatter takes a template argument list that holds `==` for comparisons.
// clang-format off
#include "high_card.hpp"
#include "positions.hpp"

namespace high_card {

TEST_CASE("a typed view answers what its player sees") {
    using precept::ViewOf;
    precept::Match match((precept::Game(game)));
    REQUIRE_FALSE(match.replay("3 1"));
    const ViewOf<game, guest> mine(match);
    CHECK(mine.holds<card(guest) == 1>());
    CHECK(mine.holds<!shown(dealer)>());
    CHECK(mine.if_seen<card(dealer) == 3>() == std::nullopt);
    static_assert(!ViewOf<game, guest>::always_sees<card(dealer) == 3>);

    REQUIRE_FALSE(match.replay("show"));
    CHECK(ViewOf<game, guest>(match).if_seen<card(dealer) == 3>() == std::optional(true));
    CHECK(ViewOf<game, guest>(match).if_seen<card(dealer) == 2>() == std::optional(false));
    CHECK(ViewOf<game, guest>(match).view().legal_moves() == std::vector<std::string>{"show"});
    CHECK_THROWS_AS((ViewOf<game, guest>(precept::Match(precept::Game::open("kuhn")))), precept::Refused);
}

}  // namespace high_card
