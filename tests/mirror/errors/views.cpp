// The formatter takes a template argument list that holds `==` for comparisons.
// clang-format off
#include "../high_card.hpp"

using namespace high_card;

void use(const precept::Match& match) {
    const precept::ViewOf<game, guest> mine(match);

#ifdef WRONG_another_players_card
    // says: HiddenFact<
    // says: may be hidden from
    mine.holds<card(dealer) == 3>();
#else
    mine.holds<card(guest) == 3>();
#endif

#ifdef WRONG_a_fact_that_nobody_sees
    // says: HiddenFact<
    // says: (spare 2) is hidden from guest
    mine.if_seen<spare(2)>();
#else
    mine.if_seen<card(dealer) == 3>();
#endif
}
