#include "positions.hpp"

#include <stdexcept>

using namespace precept;

namespace {

const std::string knights_out_and_back = "Nf3 Nf6 Ng1 Ng8 ";

}  // namespace

TEST_CASE("undo and redo walk the history, and a new move drops what was undone") {
    Match match = match_after("tictactoe", "b2 a1");
    CHECK_FALSE(match.redo());
    CHECK(match.undo());
    CHECK(match.position() == position_after("tictactoe", "b2"));
    CHECK(match.redo());
    CHECK(match.history().back().name() == "a1");
    CHECK(match.undo());
    CHECK_FALSE(match.play("c3"));
    CHECK_FALSE(match.can_redo());
    CHECK(match.position() == position_after("tictactoe", "b2 c3"));
    CHECK((match.undo() && match.undo()));
    CHECK_FALSE(match.undo());
    CHECK(match.position() == match.start());
}

TEST_CASE("a refused move or record changes nothing") {
    Match match = match_after("tictactoe", "b2 a1");
    match.undo();
    const Position before = match.position();
    CHECK(match.play("b2"));
    const auto refusal = match.replay("a2 a3 a2 c1");
    REQUIRE(refusal);
    CHECK(refusal->number == 3);
    CHECK(refusal->message().starts_with("move 3, 'a2', is refused"));
    CHECK(match.position() == before);
    CHECK(match.can_redo());
}

TEST_CASE("a witness made for another position or game is not played") {
    Match match(bundled_game("tictactoe"));
    const LegalMove first = *match.position().check("b2");
    match.play(first);
    CHECK_THROWS_AS(match.play(first), std::invalid_argument);
    CHECK_THROWS_AS(Match(bundled_game("mnk")).play(first), std::invalid_argument);
    CHECK(match.history().size() == 1);

    const LegalMove& own = match.history().front();
    match.undo();
    match.play(own);
    CHECK(match.history().back().name() == "b2");
}

TEST_CASE("a pasted game may have numbers, remarks and a result") {
    const Match match = match_after("chess", "[Event \"?\"]\r\n1. f3 {weak} e5 2.g4?? Qh4# 0-1\r\n");
    CHECK(describe(match) == "black wins");
    CHECK(match.history().back().name() == "d8h4");
    CHECK(match_after("chess", "\ufeff1.\u00a0e4 1\u2026 e5 1\u20130").position() == position_after("chess", "e4 e5"));
}

TEST_CASE("a match rule ends play, but makes no recorded move illegal") {
    Match match = match_after("chess", knights_out_and_back + knights_out_and_back + knights_out_and_back);
    CHECK(match.repeats() == 4);
    CHECK(describe(match) == "white to move");
    CHECK_FALSE(match.replay(knights_out_and_back));
    CHECK(describe(match) == "draw, by a match rule");
    CHECK_FALSE(match.position().outcome().finished());
    CHECK(match.play("e4").value().kind == Refusal::Kind::game_over);
    CHECK_FALSE(match.replay("e4"));
    CHECK_FALSE(match.outcome().finished());
}

TEST_CASE("the counters follow progress, rounds and undo") {
    Match match = match_after("chess", "e4 Nf6 Nc3");
    CHECK(match.counters() == Match::Counters{2, 2});
    CHECK_FALSE(match.play("Nxe4"));
    CHECK(match.counters() == Match::Counters{0, 3});
    match.undo();
    CHECK(match.counters() == Match::Counters{2, 2});

    Match late(bundled_game("chess").start(), {149, 90});
    CHECK_FALSE(late.play("Nf3"));
    CHECK(late.outcome().status == Status::drawn);
}

TEST_CASE("a record past the limit is refused before any of it is played") {
    std::string record;
    for (int ply = 0; ply <= Match::max_recorded_plies; ++ply) record += "a1 ";
    CHECK_INPUT_ERROR(Match(bundled_game("tictactoe")).replay(record), "limit of 100000");
}
