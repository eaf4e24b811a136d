// The formatter takes a template argument list that holds `==` for comparisons.
// clang-format off
#include <precept/engine/mirror/known/known.hpp>
#include <precept/games/frog.hpp>

using namespace precept::games::frog;

void use(const precept::Position& position) {
    const auto ready = *precept::decide<game, mover == white, has_frog(white, a1), is_empty(a2)>(position);

#ifdef WRONG_unsettled_move
    // says: UnsettledMove<
    // says: it needs (is-empty b1)
    ready.apply<hop, a1, b1>();
#else
    ready.apply<hop, a1, a2>();
#endif

#ifdef WRONG_claim_is_no_fact
    // says: BadQuestion<
    // says: is not a fact of frog
    static_cast<void>(precept::decide<is_empty(b1) || is_empty(b2)>(ready));
#else
    static_cast<void>(precept::decide<is_empty(b1), is_empty(b2)>(ready));
#endif
}

constexpr auto opening = precept::start<game>;

#ifdef WRONG_unsettled_move_under_decltype
// says: UnsettledMove<
// says: it needs (is-empty a2)
template <class K> using Hopped = decltype(std::declval<K>().template apply<hop, a1, a2>());
#else
template <class K> using Hopped = decltype(std::declval<K>().template apply<hop, a1, b1>());
#endif
using Ready = decltype(*precept::decide<game, mover == white, has_frog(white, a1), is_empty(b1)>(precept::value_of(opening)));
using Moved = Hopped<Ready>;

#ifdef WRONG_value_of_an_illegal_move
// says: IllegalMove<1,
// says: a1a9 a9 is off the board
using Witness = decltype(precept::value_of(opening, precept::play<"a1a9">));
#else
using Witness = decltype(precept::value_of(opening, precept::play<"a1a2">));
#endif
