#include <doctest/doctest.h>

#include <precept/games/chess.hpp>
#include <precept/games/frog.hpp>
#include <precept/games/tictactoe.hpp>

#include <type_traits>

namespace layer {

using namespace precept;
using namespace precept::spelling;
namespace chess = games::chess;
namespace frog = games::frog;
namespace tictactoe = games::tictactoe;

constexpr auto opening = start<frog::game> | play<"a1a2"> | play<"h8h7">;
using Opening = decltype(opening);

static_assert(Holds<Opening, frog::has_frog(frog::white, a2)>);
static_assert(Legal<Opening, "a2a3"> && !Legal<Opening, "a2b3">);
static_assert(Valid<Opening> && !Finished<Opening>);

constexpr std::string_view advice(Legal<"a2a1"> auto) { return "go home"; }
constexpr std::string_view advice(TypedPosition auto) { return "stay"; }

TEST_CASE("a position is an empty type, however it was reached") {
    static_assert(std::is_empty_v<Opening>);
    static_assert(std::is_same_v<decltype(start<frog::game> | play<"1. a1a2 h8h7">), std::remove_const_t<Opening>>);
    static_assert(SamePosition<decltype(opening | play<"a2a1 h7h8">), decltype(start<frog::game>)>);
    static_assert(!SamePosition<Opening, decltype(start<frog::game>)>);
    CHECK(opening.plies == 2);
    CHECK(opening.turn == "white");
    CHECK(opening.declaration.name() == "frog");
}

TEST_CASE("concepts can be asked of anything, and choose between overloads") {
    static_assert(!Legal<int, "a1a2"> && !Valid<int> && !Finished<int> && !WonBy<int, frog::white>);
    static_assert(!Legal<Opening, ""> && !Legal<Opening, "{a remark}"> && !Legal<Opening, "a2a3 a3a4">);
    CHECK(advice(opening) == "go home");
    CHECK(advice(start<frog::game>) == "stay");
}

TEST_CASE("any closed condition can be asked") {
    static_assert(Holds < Opening, frog::is_empty(a1) && !frog::is_empty(a2) >);
    static_assert(!Holds < Opening, frog::has_frog(frog::black, a2) || frog::is_empty(h7) >);
    static_assert(Holds < Opening, count(frog::c)(frog::is_empty(frog::c)) == 62 >);
    CHECK_FALSE(Holds<Opening, frog::has_frog(mover, h7)>);
}

TEST_CASE("the result and the board are constants") {
    constexpr auto won = start<tictactoe::game> | play<"a1 b1 a2 b2 a3">;
    static_assert(WonBy<decltype(won), tictactoe::x> && won.winner == "x");
    static_assert(won.board == "3 X . .\n2 X O .\n1 X O .\n  a b c\n");
    static_assert(!WonBy<decltype(won), tictactoe::o> && !Drawn<decltype(won)> && !Legal<decltype(won), "c3">);

    constexpr auto full = from_board<tictactoe::game, "XOX/XOO/OXX">;
    static_assert(Drawn<decltype(full)> && Finished<decltype(full)>);
    CHECK(full.drawn);
    CHECK_FALSE(full.winner.has_value());
}

TEST_CASE("a board literal takes settings and a turn, and may be invalid") {
    constexpr auto duel = from_board<frog::game, "B./.W", with<"width", 2>, with<"height", 2>, frog::black>;
    static_assert(WonBy<decltype(duel | play<"a2b1">), frog::black>);
    static_assert(!Valid<decltype(from_board<tictactoe::game, "XXX/.../...">)>);
    constexpr auto tall = from_board<tictactoe::game, R"(
        x . .
        . . .
        . . . )">;
    CHECK(tall.turn == "o");
    CHECK(duel.settings[1].name == "height");
}

TEST_CASE("the compiler proves a mate") {
    constexpr auto legal = start<chess::game> | play<
                                                    "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5! Bxd1?? "
                                                    "6. Bxf7+ Ke7 7. Nd5# 1-0">;
    static_assert(WonBy<decltype(legal), chess::white>);
    static_assert(Holds<decltype(legal), chess::in_check(chess::black)>);
    CHECK(legal.plies == 13);
}

TEST_CASE("a mate is proved within the compiler's limits however many moves fail to answer it") {
    constexpr Literal board = "......rk/.....Npp/q......./.q....../...b..../r.....n./P..n..PP/QRRBB..K";
    CHECK(WonBy<decltype(from_board<chess::game, board, chess::black>), chess::white>);
}

TEST_CASE("a fifth repetition draws, but makes no move illegal") {
    constexpr auto shuffle = play<"Nf3 Nf6 Ng1 Ng8">;
    constexpr auto fourth = start<chess::game> | shuffle | shuffle | shuffle;
    static_assert(!Finished<decltype(fourth)> && Drawn<decltype(fourth | shuffle)>);
    CHECK(Legal<decltype(fourth | shuffle), "e4">);
}

TEST_CASE("a board literal takes the facts that it does not show") {
    constexpr Literal board = "....k.../......../......../......../......../......../......../....K..R";
    static_assert(!Legal<decltype(from_board<chess::game, board>), "O-O">);
    CHECK(Legal<decltype(from_board<chess::game, board, chess::may_castle(h1)>), "O-O">);
}

TEST_CASE("a record is read at compile time as it is at run time") {
    using Start = decltype(start<chess::game>);
    static_assert(std::is_same_v<decltype(Start{} | play<"[Event \"12\\\"\"]\n1\u00a0e4$1 d5 ± 2. ed5 ♞f6 ½–½">),
                                 decltype(Start{} | play<"e4 d5 exd5 Nf6">)>);
    static_assert(Legal<Start, R"(["e4", "e5"])">);
    static_assert(!Legal<Start, "e4; e5"> && !Legal<Start, "1. e4 e5 1. d4"> && !Legal<Start, "[Variant \"x\"] e4">);

    using Ending =
        decltype(from_board<chess::game, "....k.../......../......../......../......../......../....P.../....K...">);
    static_assert(Legal<Ending, "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] e4">);
    static_assert(!Legal<Ending, "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 1\"] e4">);
    static_assert(!Legal<Ending, "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w K - 0 1\"] e4">);
    CHECK_FALSE(Legal<Start, "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1\"] e4">);
}

}  // namespace layer
