#include <precept/games/tictactoe.hpp>

constexpr auto game =
    precept::start<precept::games::tictactoe::game> | precept::play<"a1 b1 a2"> | precept::play<"b2 a3">;
static_assert(precept::WonBy<decltype(game), precept::games::tictactoe::x>);
static_assert(game.board.starts_with("3 X"));

int plies_checked() { return decltype(game)::plies; }
