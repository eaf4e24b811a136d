// The formatter takes a template argument list that holds `==` for comparisons.
// clang-format off
#include <precept/engine/mirror/known.hpp>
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
