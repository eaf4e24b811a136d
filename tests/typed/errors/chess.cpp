#include <precept/games/chess.hpp>

using precept::play;
constexpr auto chess = precept::start<precept::games::chess::game>;

#ifdef WRONG_path_is_blocked
// says: IllegalMove<3,
// says: Bh6 the path is blocked: d2 is taken by white
// says: piece needs (path-is-clear c1 h6), which needs (empty d2), but (at white p d2) holds
constexpr auto oops = chess | play<"1. e4 e5 2. Bh6">;
#else
static_assert(precept::Legal<decltype(chess), "1. d4 e5 2. Bh6">);
#endif

#ifdef WRONG_king_is_attacked
// says: IllegalMove<4,
// says: a6 your king would be in check from the queen on h5; it breaks king-is-safe
// says: (at white q h5)
constexpr auto oops = chess | play<"1. e4 f5 2. Qh5+ a6">;
#else
static_assert(precept::Legal<decltype(chess), "1. e4 f5 2. Qh5+ g6">);
#endif
