#include "cli/program.hpp"
#include "running.hpp"

TEST_CASE("on a terminal, lines can be edited, and Backspace on an empty one undoes") {
    Running game({"play", "tictactoe"});
    game.until("x to move> ");
    game.type(
        "b3\x7f"
        "2\r");
    CHECK(game.until("o to move> ") == holding("\x1b[1;36;4mX\x1b[0m"));
    game.type("\x7f");
    CHECK(game.until("x to move> ") == holding("Took back \x1b[1mb2"));
    game.type("\x1b[A\r");  // the up arrow recalls b2
    game.until("o to move> ");
    for (const char* move : {"a1\r", "b1\r", "a2\r"}) {
        game.type(move);
        game.until(" to move> ");
    }
    game.type("b3\r");
    CHECK(game.until("Play again? (y/n) ") == holding("x wins"));
    game.type("\x04");
    CHECK(game.status() == 0);
}

TEST_CASE("NO_COLOR leaves a terminal plain, and Ctrl-C leaves it as it was found") {
    Running game({"play", "tictactoe", "--moves", "b2"}, {"NO_COLOR=1"});
    CHECK(game.until("o to move> ").find('\x1b') == std::string::npos);
    game.type("\x03");
    CHECK(game.status() == 128 + SIGINT);
    CHECK(game.is_line_buffered());
}

TEST_CASE("from a pipe there is no colour, and the end of input is a clean end") {
    const Run run = precept_run({"play", "tictactoe", "--computer", "O", "--time", "1000"}, "a1\n");
    CHECK(run.status == 0);
    CHECK(run.out == holding("o plays b2"));
    CHECK(run.out.find('\x1b') == std::string::npos);
    CHECK(run.err.empty());
}

TEST_CASE("with --json, standard output is the final position alone") {
    const Run run = precept_run({"play", "tictactoe", "--json"}, "a1\nb1\na2\nb2\na3\n");
    CHECK(precept_run({"show", "tictactoe", "--position", "-"}, run.out).out == holding("x wins"));
    CHECK(run.err == holding("Play again?"));
}

TEST_CASE("a seat that the game lacks, or one given twice, is bad usage") {
    const Run misspelt = precept_run({"play", "frog", "--computer", "whte"});
    CHECK(misspelt.status == 2);
    CHECK(misspelt.err == holding("did you mean 'white'?"));
    CHECK(precept_run({"play", "frog", "--computer", "white", "--random", "white"}).status == 2);
}

TEST_CASE("output that cannot be written is an error") {
    CHECK(shell_run("\"$precept\" play tictactoe >/dev/full", "b2\n").status == 2);
}
