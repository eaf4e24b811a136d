#include "terminal/dialogue.hpp"

#include "running.hpp"
#include "scratch.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

#include <map>
#include <sstream>

using namespace precept;
using namespace precept::cli;

namespace {

struct Transcript {
    std::string text;
    std::string moves;  // those on the board at the end
};

Transcript converse(const Game& game, const std::string& typed, PlayOptions options = {}) {
    if (!options.thinking.time) options.thinking = {.threads = 1, .time = std::chrono::hours(1)};
    std::istringstream in(typed);
    std::ostringstream out;
    const Match match = play_in_terminal(Match(game), options, plain_lines(in, out, true), out);
    std::string moves;
    for (const LegalMove& move : match.history()) moves += (moves.empty() ? "" : " ") + move.name();
    return {out.str(), moves};
}

Transcript converse(const std::string& game, const std::string& typed, const PlayOptions& options = {}) {
    return converse(Game::open(game), typed, options);
}

}  // namespace

TEST_CASE("a game is played to a win, in any of its notations, and another is offered") {
    CHECK(converse("tictactoe", "B2\n1\nb3\na1\n8\n").text.ends_with(R"(x to move> 8

  3 O X .
  2 . X .
  1 O X .
    a b c

three in a row
Game over: x wins.
Play again? (y/n) 
)"));
}

TEST_CASE("a draw is announced") {
    CHECK(converse("tictactoe", "5\n1\n9\n3\n2\n8\n4\n6\n7\n").text == holding("the board is full\nGame over: draw."));
}

TEST_CASE("a game is introduced, and has its scores and prompts") {
    const std::string text = converse("morris", "a1\nb2\nd1\nd2\ng1\ng1xb2\n").text;
    CHECK(text.starts_with("Nine Men's Morris: type a move, or help\nPlace your nine men"));
    CHECK(text == holding("'g1' is refused: the move must go on: take one of black's men, as in g1xb2 or g1xd2"));
    CHECK(text == holding("men: white 9, black 8\nblack to move> "));
}

TEST_CASE("after a game, yes starts another, no leaves, and a move is refused") {
    const std::string won = "a1\nb1\na2\nb2\na3\n";
    CHECK(converse("tictactoe", won + "Y\nc3\n").moves == "c3");
    CHECK(converse("tictactoe", won + "no\nnew\n").moves == "a1 b1 a2 b2 a3");
    CHECK(converse("tictactoe", won + "c3\n").text == holding("'c3' is refused: the game is over"));
    CHECK(converse("tictactoe", won + "undo\nc3\n").moves == "a1 b1 a2 b2 c3");
}

TEST_CASE("a refused move says why, changes nothing, and is asked for again") {
    const Transcript game = converse("tictactoe", "b2\nb2\nd4\nbanana\n\na1\n");
    CHECK(game.text == holding("'b2' is refused: b2 is taken by x\no to move> "));
    CHECK(game.text == holding("'d4' is refused: d4 is off the board"));
    CHECK(game.text == holding("'banana' is refused: it is not a move"));
    CHECK(game.moves == "b2 a1");
    CHECK(converse("frog", "h8h7\n").text == holding("black's"));
}

TEST_CASE("a match rule ends a game") {
    std::string typed;
    for (int round = 0; round < 4; ++round) typed += "Nf3\nNf6\nNg1\nNg8\n";
    CHECK(converse("chess", typed).text == holding("Game over: draw"));
}

TEST_CASE("undo and redo, by word and by Backspace") {
    CHECK(converse("tictactoe", "b2\na1\nundo\n").moves == "b2");
    CHECK(converse("tictactoe", "b2\na1\n\x7f\n\b\nREDO\n").moves == "b2");
    CHECK(converse("tictactoe", "undo\n").text == holding("There is nothing to undo."));
    CHECK(converse("tictactoe", "b2\nundo\na1\nredo\n").text == holding("There is nothing to redo."));
}

TEST_CASE("undo takes back the computer's reply too, and redo plays both again") {
    const PlayOptions second = {.seats = {Seat::person, Seat::computer}};
    CHECK(converse("tictactoe", "a1\n", second).moves == "a1 b2");
    CHECK(converse("tictactoe", "a1\nundo\n", second).moves.empty());
    CHECK(converse("tictactoe", "a1\nundo\nredo\n", second).moves == "a1 b2");
    CHECK(converse("tictactoe", "undo\n", {.seats = {Seat::computer}}).text == holding("nothing to undo"));
}

TEST_CASE("moves, hint, help and quit") {
    CHECK(converse("frog", "moves\n").text == holding("a1a2 a1b1\n"));
    CHECK(converse("tictactoe", "a1\nhint\n").text == holding("Try b2. With perfect play: draw."));
    CHECK(converse("tictactoe", "?\n").text == holding("save FILE"));
    CHECK(converse("tictactoe", "b2\nquit\na1\n").moves == "b2");
}

TEST_CASE("a saved game loads back, and no file is replaced without a yes") {
    const Scratch folder;
    const std::string path = folder.path("my game.json");
    converse("tictactoe", "b2\nsave " + path + "\na1\nsave " + path + "\n");
    CHECK(load_match(Game::open("tictactoe"), path).history().size() == 2);
    CHECK(converse("tictactoe", "save " + path + "\nn\n").text == holding("Not saved."));
    CHECK(load_match(Game::open("tictactoe"), path).history().size() == 2);
    converse("tictactoe", "save " + path + "\ny\n");
    CHECK(load_match(Game::open("tictactoe"), path).history().empty());

    const Transcript failed = converse("tictactoe", "b2\nsave " + folder.path("no/such/folder") + "\na1\n");
    CHECK(failed.text == holding("Not saved: "));
    CHECK(failed.moves == "b2 a1");
}

TEST_CASE("lines as Windows saves them, with margins, or with no ending, are read") {
    CHECK(converse("tictactoe", "\xEF\xBB\xBF b2\t\r\na1\r\nc3").moves == "b2 a1 c3");
    CHECK(converse("tictactoe", "b2\ra1\r").text == converse("tictactoe", "b2\r\na1\r\n").text);
    CHECK(converse("tictactoe", std::string(1'000'000, 'a') + "\nb2\n").moves == "b2");
}

TEST_CASE("two computers draw tic-tac-toe, and a seed repeats a random game") {
    CHECK(converse("tictactoe", "", {.seats = {Seat::computer, Seat::computer}}).text == holding("Game over: draw."));
    const auto random_game = [](std::uint64_t seed) {
        return converse("connect4", "", {.seats = {Seat::random, Seat::random}, .seed = seed}).moves;
    };
    CHECK(random_game(1) == random_game(1));
    CHECK(random_game(1) != random_game(2));
}

TEST_CASE("boards are labelled as their moves are written") {
    CHECK(converse("connect4", "4\n").text == holding("  1 . . . R . . .\n    1 2 3 4 5 6 7\n"));
    CHECK(converse("draughts", "").text == holding("  8   b   b   b   b      8     1     2     3     4\n"));
    CHECK(converse("pegs", "").text == holding("  6     o o o\n  5 o o o o o o o\n"));
    CHECK(converse(Game::open("hex", {{"size", 2}}), "b1\n").text ==
          holding("   1 w . B w\n    2 w . . w\n       b b b\n          a b\n"));
    CHECK(converse("nim", "2:3\n").text == holding("size 2 = 0"));
}

TEST_CASE("a game's own move comes before a word of ours, which a slash still reaches") {
    const Game game = Game::parse("(define (game g) (:format 1) (:players solver) (:action undo))");
    CHECK(converse(game, "undo\nundo\n/undo\n").moves == "undo");
}

TEST_CASE("an endless game between programs stops to ask") {
    const Game game = Game::parse("(define (game g) (:format 1) (:players solver) (:action wait))");
    CHECK(converse(game, "", {.seats = {Seat::random}}).text.ends_with("Go on? (y/n) \n"));
}

TEST_CASE("nothing that is typed comes back as a control sequence") {
    const std::string text = converse("tictactoe", "\x1b[2J\nsave /no/\x1b[2J\n").text;
    CHECK(text.find('\x1b') == std::string::npos);
    CHECK(text == holding("'\\x1b[2J' is refused"));
}

TEST_CASE("the terminal rolls for a person, the same way from the same seed, and undo goes back past the dice") {
    const Transcript rolled = converse("pig", "roll\n", {.seed = 3});
    CHECK(rolled.moves.size() == std::string("roll 1").size());
    CHECK(rolled.text.find("first gets " + rolled.moves.substr(5) + " by chance") != std::string::npos);
    CHECK(converse("pig", "roll\n", {.seed = 3}).moves == rolled.moves);
    CHECK(converse("pig", "roll\nundo\n", {.seed = 3}).moves.empty());
}

TEST_CASE("in a game with secrets the terminal shows the same whatever the other player holds") {
    std::map<char, std::string> shown;  // by the person's own card
    int repeats = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Transcript played =
            converse("kuhn", "call\nmoves\nundo\n", {.seats = {Seat::person, Seat::random}, .seed = seed});
        const auto [earlier, is_new] = shown.emplace(played.moves.front(), played.text);
        CHECK(earlier->second == played.text);
        repeats += is_new ? 0 : 1;
    }
    CHECK(repeats > 0);
    CHECK(shown.begin()->second.find("second gets ? by chance") != std::string::npos);
    CHECK_THROWS_AS(converse("kuhn", ""), InputError);
}
