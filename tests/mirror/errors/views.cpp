// The formatter takes a template argument list that holds `==` for comparisons.
// clang-format off
#include "../high_card.hpp"

using namespace high_card;

void use(const precept::Match& match) {
    const precept::ViewOf<game, south> mine(match);

#ifdef WRONG_another_players_card
    // says: HiddenFact<
    // says: may be hidden from
    mine.holds<card(north) == 3>();
#else
    mine.holds<card(south) == 3>();
#endif

#ifdef WRONG_a_fact_that_nobody_sees
    // says: HiddenFact<
    // says: (spare 2) is hidden from south
    mine.if_seen<spare(2)>();
#else
    mine.if_seen<card(north) == 3>();
#endif
}
