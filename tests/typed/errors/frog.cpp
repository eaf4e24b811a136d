#include <precept/games/frog.hpp>

using precept::play;
constexpr auto opening = precept::start<precept::games::frog::game> | play<"a1a2"> | play<"h8h7">;

#ifdef WRONG_missing_fact
// says: IllegalMove<3,
// says: a2b3 there is no frog to capture on b3; capture needs (has-frog black b3)
constexpr auto oops = opening | play<"a2b3"> | play<"h7h6">;
#else
constexpr auto fine = opening | play<"a2b2"> | play<"h7h6">;
static_assert(fine.plies == 4);
#endif

#ifdef WRONG_moves_in_a_comment
// says: IllegalMove<3,
// says: it reads as a comment, but holds moves
constexpr auto hidden = opening | play<"a2a3; h7h6">;
#else
static_assert(precept::Legal<decltype(opening), "a2a3 ; a remark">);
#endif

#define FOUR "a2a3 h7h6 a3a2 h6h7 "
#define FORTY FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR
#define FOUR_HUNDRED FORTY FORTY FORTY FORTY FORTY FORTY FORTY FORTY FORTY FORTY
constexpr auto late = opening | play<FOUR_HUNDRED>;

#ifdef WRONG_late_in_a_long_game
// says: IllegalMove<404,
// says: h7h9 h9 is off the board
constexpr auto oops = late | play<"a2a3 h7h9 a3a2">;
#else
static_assert(precept::Legal<decltype(late), "a2a3 h7h8 a3a2">);
#endif

#ifdef WRONG_declared_move
// says: IllegalMove<3,
// says: (capture a2 a3)
// says: capture needs
constexpr auto by_declaration =
    opening | play<precept::games::frog::capture, precept::spelling::a2, precept::spelling::a3>;
#else
constexpr auto by_declaration = opening | play<precept::games::frog::hop, precept::spelling::a2, precept::spelling::a3>;
static_assert(by_declaration.plies == 3);
#endif

#ifdef WRONG_declared_move_with_a_player_for_a_cell
// says: white is no value for ?from
constexpr auto mistyped = opening | play<precept::games::frog::hop, precept::games::frog::white>;
#endif

#ifdef WRONG_value_of_without_its_header
// says: NeedsHeader<
// says: <precept/known.hpp>
const auto value = precept::value_of(opening);
#endif
