#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/walks/perft.hpp>

#include "helpers.hpp"

namespace language_tests {
namespace {

std::uint64_t leaves(const Position& position, int depth) { return perft(position, depth, {}, {.threads = 1}).leaves; }

Position loaded(const Game& game, const std::string& json) {
    return from_json(game, json, {.unchecked = true}).position();
}

std::string faults_of(const Game& game, const std::string& json) {
    return detail::joined(loaded(game, json).faults(), " ");
}

// docs/games.md has deeper counts for most of these games, and says what each agrees with.
TEST_CASE("the games in rules files have the known move counts") {
    CHECK(leaves(Game::open("mnk").start(), 7) == 148'176);
    CHECK(leaves(Game::open("reversi").start(), 6) == 8'200);
    CHECK(leaves(Game::open("hex", {{"size", 2}}).start(), 4) == 12);
    CHECK(leaves(Game::open("draughts").start(), 6) == 36'768);
    CHECK(leaves(after(Game::open("nim").start(), "3:5 2:2 1:1"), 4) == 175);
    CHECK(leaves(Game::open("pegs").start(), 4) == 400);
    CHECK(leaves(Game::open("puzzle8").start(), 2) == 8);
    CHECK(leaves(Game::open("amazons").start(), 1) == 2'176);
    CHECK(leaves(Game::open("amazons").start(), 2) == 4'307'152);
    CHECK(leaves(after(Game::open("morris").start(), "a1 b2 d1 d2"), 3) == 8716);
    CHECK(leaves(Game::open("kalah").start(), 6) == 23'233);
    CHECK(leaves(Game::open("trails", {{"size", 4}}).start(), 11) == 147);
    CHECK(leaves(Game::open("antichess").start(), 4) == 153'299);
    CHECK(leaves(Game::open("gomoku").start(), 3) == 225 * 224 * 223);
    CHECK(leaves(Game::open("pentago").start(), 2) == 36 * 8 * 35 * 8);
    CHECK(leaves(Game::open("go").start(), 3) == 531'522);
    CHECK(leaves(Game::open("xiangqi").start(), 3) == 79'666);
    CHECK(leaves(Game::open("shogi").start(), 4) == 719'731);
    CHECK(leaves(Game::open("crazyhouse").start(), 4) == 197'281);
    CHECK(leaves(Game::open("international-draughts").start(), 6) == 167'140);
    CHECK(leaves(Game::open("quoridor").start(), 3) == 2'062'264);
    CHECK(leaves(Game::open("lasca").start(), 9) == 5'692);
    CHECK(leaves(Game::open("yavalath").start(), 3) == 61 * 60 * 59);
}

TEST_CASE("play breaks nothing in the games in rules files") {
    const std::vector<Game> games = {Game::open("mnk", {{"width", 4}}),
                                     Game::open("reversi", {{"size", 4}}),
                                     Game::open("hex", {{"size", 4}}),
                                     Game::open("draughts"),
                                     Game::open("nim"),
                                     Game::open("pegs"),
                                     Game::open("puzzle8"),
                                     Game::open("amazons"),
                                     Game::open("morris"),
                                     Game::open("kalah"),
                                     Game::open("trails", {{"size", 4}})};
    for (const Game& game : games)
        for (const Finding& finding : lint(game, {.effort = 8'000}).findings)
            CHECK_MESSAGE(!finding.mistake, game.name(), ": ", finding.message);
}

TEST_CASE("the larger games have no mistake, and are on the fast path") {
    for (const std::string name :
         {"antichess", "crazyhouse", "go", "gomoku", "hare-and-hounds", "international-draughts", "lasca", "pentago",
          "quoridor", "shogi", "xiangqi", "yavalath"})
        for (const Finding& finding : lint(Game::open(name), {.effort = 4'000}).findings)
            CHECK_MESSAGE((!finding.mistake && finding.kind != Finding::Kind::slow), name, ": ", finding.message);
}

TEST_CASE("antichess compels captures, crowns kings, and is won by having no move") {
    const Game game = Game::open("antichess");
    const auto position = [&](const std::string& fen) { return from_fen(game, fen).position(); };
    CHECK(leaves(position("rnb1k1n1/pppp1ppr/4p3/2P5/8/8/PPP1PPP1/RNBQKBN1 b - - 0 5"), 3) == 156);
    CHECK(move_names(after(game.start(), "e4 a6")) == "f1a6");
    CHECK(move_names(after(position("7k/3p4/8/4P3/8/8/8/K7 b - - 0 1"), "d5")) == "e5d6");
    CHECK(move_names(position("8/P7/8/8/8/8/8/7k w - - 0 1")) == "a7a8b a7a8k a7a8n a7a8q a7a8r");
    CHECK(after(position("8/8/8/8/8/8/8/Kk6 w - - 0 1"), "Kxb1").outcome() == Outcome{Status::won, 1});
}

TEST_CASE("go forbids suicide and retaking a ko at once, and has no file i") {
    const Position ko = after(Game::open("go").start(), "b1 c1 a2 d2 b3 c3 j9 b2 c2");
    CHECK(where(ko, "(stone white ?c)") == "c1 d2 c3");
    CHECK(ko.check("b2").refusal().reason == "that would repeat an earlier board");
    CHECK(ko.check("a1").refusal().reason == "your group would have no liberty");
    CHECK(static_cast<bool>(after(ko, "e5 e6").check("b2")));
    CHECK(ko.check("i5").refusal().kind == Refusal::Kind::off_board);
}

TEST_CASE("shogi reads and prints SFEN, and a dropped pawn may not give mate") {
    const Game game = Game::open("shogi");
    Match match(game);
    CHECK_FALSE(match.replay("7g7f 3c3d 8h2b+").has_value());
    CHECK(to_fen(match) == "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4");
    CHECK(from_fen(game, to_fen(match)).position() == match.position());
    const Position cornered = from_fen(game, "7nk/9/7G1/9/9/9/9/9/K8 b PL 1").position();
    CHECK(cornered.check("P*1b").refusal().reason == "a dropped pawn may not give mate");
    CHECK(after(cornered, "L*1b").outcome() == Outcome{Status::won, 0});
}

TEST_CASE("crazyhouse keeps a pocket, and a promoted man comes back as a pawn") {
    const Game game = Game::open("crazyhouse");
    Match match = from_fen(game, "4k3/8/8/8/8/8/q~7/R3K3[Nb] w - - 0 9");
    CHECK_FALSE(match.replay("Rxa2 B@c3+").has_value());
    CHECK(to_fen(match) == "4k3/8/8/8/8/2b5/R7/4K3[NP] w - - 1 10");
    CHECK(match.history().back().written() == "B@c3+");
    CHECK_SAYS(input_error_of([&] { from_fen(game, "4k3/8/8/8/8/8/8/4K3[K] w - -"); }), "field 2, the pocket");
}

TEST_CASE("international draughts takes the most, and has one move for two ways round") {
    const Game game = Game::open("international-draughts");
    const Match longest = from_fen(game, "W:W32:B18,27,28");
    CHECK(move_names(longest.position()) == "32x23x12");
    CHECK(longest.position().check("32x21").refusal().reason == "you must capture as many pieces as you can");
    CHECK(to_fen(longest) == "W:W32:B18,27,28");
    const Position ring = from_fen(game, "W:W32:B17,18,27,28").position();
    CHECK(ring.legal_moves().size() == 1);
    CHECK(after(ring, "32x23x12x21x32") == after(ring, "32x21x12x23x32"));
}

TEST_CASE("quoridor jumps, sidesteps, and shuts nobody off") {
    const Game game = Game::open("quoridor");
    const auto position = [&](const std::string& fen) { return from_fen(game, fen).position(); };
    CHECK(move_names(position("- / - / e4 e5 / 0 0 / 1")) == "d4 e3 e6 f4");
    CHECK(move_names(position("e5 / - / e4 e5 / 0 0 / 1")) == "d4 d5 e3 f4 f5");
    CHECK(position("a1//a1 e9/5 5/2").check("b1v").refusal().reason == "that wall would shut white off");
    CHECK(leaves(position("a5c5e5g5d3 / c4f2h4 / e4 e5 / 1 0 / 1"), 4) == 6'368);
    CHECK(to_fen(Match(position(" / E7a1 / e1 e9 / 8 10 / 2"))) == "- / e7a1 / e1 e9 / 8 10 / 2");
    CHECK_SAYS(input_error_of([&] { position("a1a1 / / e1 e9 / 8 10 / 2"); }), "'a1' is given twice");
    CHECK_SAYS(input_error_of([&] { position("/ / e1 e9 / 11 10 / 2"); }), "expected a number from 0 to 10");
    CHECK_SAYS(input_error_of([&] { position("/ / e1 e9 | 10 10 / 2"); }), "expected '/', not '|'");
}

TEST_CASE("lasca takes the top man of a column to the bottom of its own") {
    const Game game = Game::open("lasca");
    CHECK(to_fen(Match(after(game.start(), "c3-d4 e5xc3"))) == "bbbb/bbb/bb1b/3/w(wb)ww/www/wwww w");
    CHECK(leaves(from_fen(game, "2(wB)1/w1B/4/1(wbb)(Wb)/1(bW)2/1b1/4 w").position(), 7) == 47'623);
}

TEST_CASE("three in a row lose yavalath, unless they are four") {
    const Position start = Game::open("yavalath").start();
    CHECK(after(start, "c3 a1 d4 i9 e5").outcome() == Outcome{Status::won, 1});
    CHECK(after(start, "c3 a1 d4 i9 f6 a5 e5").outcome() == Outcome{Status::won, 0});
    CHECK_FALSE(after(start, "d6 a1 e5 i9 f4").outcome().finished());
}

TEST_CASE("the hounds win with perfect play") {
    CHECK(solve(Game::open("hare-and-hounds").start()).verdict.value().winner == 0);
}

TEST_CASE("five in a row win gomoku, and four do not") {
    const Position four = after(Game::open("gomoku").start(), "k11 a1 l12 a2 m13 a3 o15 a4");
    CHECK_FALSE(four.outcome().finished());
    CHECK(after(four, "n14").outcome() == Outcome{Status::won, 0});
}

TEST_CASE("pentago twists a quadrant, unless the marble has made five") {
    const Game game = Game::open("pentago");
    CHECK(where(after(game.start(), "a1/b2cw"), "(stone white ?c)") == "a3");
    const auto with_rows = [&](const std::string& rows) {
        return loaded(game, R"({"turn": "white", "board": [)" + rows + "]}");
    };
    const Position near = with_rows(R"("...B..", "...B..", "BBB...", "......", "......", "WWWW..")");
    CHECK(after(near, "e1").outcome() == Outcome{Status::won, 0});
    CHECK(after(near, "f3/e5ccw").outcome() == Outcome{Status::won, 1});
}

TEST_CASE("positions that cannot arise are refused by name") {
    const Game mnk = Game::open("mnk", {{"width", 5}});
    CHECK(faults_of(mnk, R"({"turn": "o", "board": ["XXXXX", "OO.OO", "....."]})").empty());
    CHECK(faults_of(mnk, R"({"turn": "o", "board": ["XXX.O", "OO.OO", "XXX.."]})") == "one-mark-made-every-line");
    CHECK(faults_of(mnk, R"({"turn": "x", "board": ["XX...", ".....", "....."]})") == "turns-alternate");
    CHECK(faults_of(Game::open("reversi", {{"size", 4}}),
                    R"({"turn": "black", "board": ["....", ".WB.", ".B..", "...W"]})") ==
          "middle-is-full no-stray-disc");
    CHECK(faults_of(Game::open("hex", {{"size", 2}}), R"({"turn": "black", "board": ["BW", "BW"]})") ==
          "no-play-after-a-win");
    CHECK(faults_of(Game::open("draughts"), R"({"turn": "white", "facts": [["piece", "black", "a1"]]})") ==
          "men-are-crowned");
    CHECK(faults_of(Game::open("pegs"), R"({"facts": []})") == "a-peg-is-left");
    CHECK(faults_of(Game::open("puzzle8"), R"({"board": ["113", "456", "78."]})") == "each-tile-once");
}

TEST_CASE("reversi needs an even size") {
    CHECK_SAYS(input_error_of([] { Game::open("reversi", {{"size", 5}}); }),
               "'size-is-even' can never hold with size=5");
}

TEST_CASE("draughts has the usual numbers, compulsory jumps, and a whole multi-jump for a move") {
    const Position start = Game::open("draughts").start();
    CHECK(move_names(start) == "10-14 10-15 11-15 11-16 12-16 9-13 9-14");
    CHECK(move_names(after(start, "11-15 22-18")) == "15x22");
    const std::string ring =
        R"(["piece", "white", "d2"], ["piece", "white", "d4"], ["piece", "white", "f2"], ["piece", "white", "f4"])";
    CHECK(move_names(loaded(start.game(), R"({"turn": "black", "facts": [["piece", "black", "e5"], )" + ring + "]}")) ==
          "15x22x31 15x24x31");
    CHECK(move_names(loaded(start.game(), R"({"turn": "black", "facts": [["piece", "black", "e5"], ["king", "e5"], )" +
                                              ring + "]}")) == "15x22x31x24x15 15x24x31x22x15");
}

TEST_CASE("a mill takes a man that is in no mill") {
    const Position position = after(Game::open("morris").start(), "a1 b2 d1 d2 a7 f2xa7 c3 g7");
    CHECK(where(position, "(in-mill black ?c)") == "b2 d2 f2");
    CHECK(static_cast<bool>(position.check("g1xg7")));
    CHECK_FALSE(static_cast<bool>(position.check("g1xd2")));
    CHECK_FALSE(static_cast<bool>(position.check("g1")));
}

TEST_CASE("a rider who is out is skipped") {
    const Position position = after(Game::open("trails", {{"size", 3}}).start(), "a1b1 b3c3 c1c2");
    CHECK(holds(position, "(and (= mover red) (out green))"));
    CHECK(after(position, "b1b2").outcome() == Outcome{Status::won, 0});
}

}  // namespace
}  // namespace language_tests
