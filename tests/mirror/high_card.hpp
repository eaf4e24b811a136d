// Each player is dealt a card, which the other sees only once it is shown. Nobody sees the spare card.
#pragma once

#include <precept/declare.hpp>
#include <precept/known.hpp>

namespace high_card {

using namespace precept::spelling;

inline constexpr Constant<"dealer", Player> dealer;
inline constexpr Constant<"guest", Player> guest;
using Rank = Type<"rank", Range<0, 3>>;
inline constexpr Var<"n", Rank> n;
inline constexpr Var<"p", Player> p;
inline constexpr Var<"v", Player> v;
inline constexpr Function<"card", Rank(Player)> card;
inline constexpr Fact<"shown", Player> shown;
inline constexpr Fact<"spare", Rank> spare;

inline constexpr auto deal = chance_outcome<"deal">(n)
                                 .seen_by(v, v == mover)
                                 .when(n > 0, card(mover) == 0)
                                 .does(assign(card(mover), n), turn(opponent));
inline constexpr auto show = move<"show">().when(!shown(mover)).adds(shown(mover));

inline constexpr auto rules =
    declare<"high-card">(players(dealer, guest), types<Rank>, facts(shown, spare), functions(card), deal, show,
                         secret(card, p).seen_by(v, v == p || shown(p)), secret(spare, n));
inline constexpr precept::Declaration game = rules;

}  // namespace high_card
