#include "positions.hpp"

#include <type_traits>
#include <unordered_set>

using namespace precept;
using Names = std::vector<std::string>;

TEST_CASE("a position gives its facts, values and turn by name") {
    const Position position = position_after("tictactoe", "b2 a1 c3");
    CHECK(in_one_line(position.facts()) == "(mark x b2) (mark x c3) (mark o a1)");
    CHECK(position.turn() == 1);
    CHECK(in_one_line(position_after("nim", "3:2").values()) ==
          "(= (size 1) 1) (= (size 2) 3) (= (size 3) 3) (= (size 4) 7)");
}

TEST_CASE("holds answers for stored and derived facts, and refuses nonsense") {
    const Position won = position_after("tictactoe", "1 4 2 5 3");
    CHECK(won.holds({"mark", {"X", "A3"}}));
    CHECK_FALSE(won.holds({"mark", {"o", "a3"}}));
    CHECK(won.holds({"line", {"x"}}));
    CHECK_FALSE(won.holds({"line", {"o"}}));
    CHECK_INPUT_ERROR(won.holds({"mrak", {"x", "a1"}}), "did you mean 'mark'?");
    CHECK_INPUT_ERROR(won.holds({"mark", {"x"}}), "takes 2 arguments, not 1");
    CHECK_INPUT_ERROR(won.holds({"mark", {"x", "d4"}}), "'d4' cannot be argument 2 of mark");
    CHECK_INPUT_ERROR(bundled_game("nim").start().holds({"size", {"1"}}), "is a function");
}

TEST_CASE("positions are equal however they were reached, and hash alike") {
    const std::unordered_set<Position> positions = {position_after("tictactoe", "a1 b1 a2"),
                                                    position_after("tictactoe", "a2 b1 a1"),
                                                    position_after("tictactoe", "a1 b1 a3")};
    CHECK(positions.size() == 2);
    CHECK(positions.contains(match_after(Game::open("tictactoe"), "a1 b1 a2").position()));
    CHECK(bundled_game("tictactoe").start() != bundled_game("mnk").start());
}

TEST_CASE("pieces have the legend's glyph and the player whom it names") {
    const std::vector<Piece> pieces = position_after("tictactoe", "a3 b3").pieces();
    CHECK(pieces[0].glyph == "X");
    CHECK(pieces[0].owner == 0);
    CHECK(pieces[1].owner == 1);
    CHECK_FALSE(pieces[1].blank);
    CHECK(pieces[2].blank);
    CHECK(pieces[2].owner == -1);
    CHECK(bundled_game("puzzle8").start().pieces()[0].glyph == "8");
}

TEST_CASE("a drawing has the board, and then what no glyph shows") {
    CHECK(position_after("tictactoe", "b2").drawing() == "3 . . .\n2 . X .\n1 . . .\n  a b c\n");
    CHECK(bundled_game("chess").start().drawing().ends_with("g h\n\nmay-castle: a1 h1 a8 h8\n"));
    CHECK(position_after("fifteen", "5 2 9").drawing() == "holds x: 5 9\nholds o: 2\n");
    CHECK(Game::open("nim", {{"heaps", 2}}).start().drawing() == "size 1 = 1\nsize 2 = 3\n");
    CHECK(bundled_game("fifteen").start().drawing() == "no facts hold\n");
}

TEST_CASE("a witness cannot be forged") {
    static_assert(!std::is_default_constructible_v<LegalMove>);
    static_assert(!std::is_aggregate_v<LegalMove>);
    static_assert(!std::is_constructible_v<LegalMove, Position, std::string>);
    static_assert(!std::is_constructible_v<LegalMove, Position, const detail::Successor&>);
    static_assert(!std::is_invocable_v<decltype(&LegalMove::apply), LegalMove, Position>);
    const Decision<LegalMove> refused = bundled_game("frog").start().check("h8h7");
    CHECK_FALSE(refused);
    CHECK_THROWS_AS(refused->apply(), Refused);
}

TEST_CASE("a witness keeps its position, and outlives the game that it came from") {
    Position position = Game::open("frog").start();
    const LegalMove move = *position.check("A1A2");
    position = bundled_game("nim").start();
    CHECK(move.name() == "a1a2");
    CHECK(move.from() == bundled_game("frog").start());
    CHECK(move.apply().holds({"has-frog", {"white", "a2"}}));
}

TEST_CASE("a move says what it is and what it changes") {
    const LegalMove hop = *bundled_game("frog").start().check("a1a2");
    CHECK(in_one_line(hop.actions()) == "(hop a1 a2)");
    CHECK(in_one_line(hop.changes().deleted) == "(has-frog white a1) (is-empty a2)");
    CHECK(in_one_line(hop.changes().added) == "(has-frog white a2) (is-empty a1)");
    CHECK(hop.changes().cells == Names{"a2", "a1"});
    CHECK(in_one_line(bundled_game("nim").start().check("2:1")->changes().assigned) == "(= (size 2) 2)");
}

TEST_CASE("a move's cells are those that a player points at") {
    CHECK(bundled_game("pegs").start().check("d2d4")->cells() == Names{"d2", "d4"});
    CHECK(position_after("connect4", "3").check("3")->cells() == Names{"c2"});
    CHECK(bundled_game("puzzle8").start().check("5")->cells() == Names{"b2"});
    CHECK(bundled_game("nim").start().check("1:1")->cells().empty());
    const Position jumping = position_after("draughts", "9-14 22-17 5-9 17-13 1-5 25-22 14-17 21x14");
    CHECK(jumping.check("9x18x25")->cells() == Names{"b6", "d4", "b2"});
}
