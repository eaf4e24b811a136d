#include "cli/program.hpp"
#include "messages.hpp"

#include <doctest/doctest.h>

namespace {

void check_failure(const Run& run, int status, const char* words) {
    CHECK(run.status == status);
    CHECK(run.out.empty());
    CHECK_SAYS(run.err, words);
}

/// The start of a script whose programs can each start only so many threads.
std::string with_threads(int count) {
    return "export LD_PRELOAD=" + shell_quoted(FEW_THREADS) + " THREADS_TO_SPARE=" + std::to_string(count) + "\n";
}

}  // namespace

TEST_CASE("help and the version go to standard output") {
    CHECK(precept_run({"--version"}).out.starts_with("precept 1."));
    const Run help = precept_run({"--help"});
    CHECK(help.status == 0);
    CHECK_SAYS(help.out, "  moves ");
    CHECK_SAYS(precept_run({"help", "show"}).out, "--position FILE");
    CHECK(precept_run({"show", "frog", "-h"}).out == precept_run({"help", "show"}).out);
    check_failure(precept_run({}), 2, "Usage: precept COMMAND");
}

TEST_CASE("an illegal move exits with 1, and gives its number and the reason") {
    check_failure(precept_run({"show", "frog", "--moves", "a1a2 h8h7 a2b3"}), 1, "move 3, 'a2b3'");
    check_failure(precept_run({"moves", "frog", "--position", "-"}, R"({"moves": ["h8h7"]})"), 1, "black's");
}

TEST_CASE("bad usage exits with 2, and names the mistake") {
    const std::pair<std::vector<std::string>, const char*> mistakes[] = {
        {{"shwo", "frog"}, "did you mean 'show'?"},
        {{"--json"}, "expected a command"},
        {{"show"}, "GAME is missing\nUsage: precept show GAME"},
        {{"show", ""}, "no bundled game or file is named ''"},
        {{"show", "frog", "toad"}, "unexpected argument 'toad'"},
        {{"show", "frog", "--mvoes", "a1a2"}, "no option '--mvoes'; did you mean '--moves'?"},
        {{"show", "frog", "--moves"}, "--moves needs a value"},
        {{"games", "--set", "k=3"}, "games has no option '--set'"},
        {{"show", "frog", "--set", "width"}, "--set must be NAME=VALUE"},
        {{"show", "frog", "--set", "width=wide"}, "'width' must be a whole number"},
        {{"show", "frog", "--set", "width=99999999999"}, "'width' must be a whole number"},
        {{"show", "frog", "--threads", "0"}, "--threads must be a whole number from 1"},
        {{"show", "frog", "--memory", "8X"}, "--memory must be a size"},
        {{"show", "frog", "--memory", "-1G"}, "--memory"},
        {{"show", "frog", "--time", "nan"}, "--time must be a number of seconds"},
        {{"show", "frog", "--time", "1", "--time", "2"}, "--time is given more than once"},
        {{"show", "chess", "--fen", "x", "--position", "y"}, "choose one"},
        {{"show", "-", "--position", "-"}, "cannot both come from standard input"},
        {{"show", "frog", "--position", "/dev/zero"}, "larger than the limit"},
        {{"show", "fr\x1b[2Jog"}, "fr\\x1b[2Jog"},
    };
    for (const auto& mistake : mistakes) check_failure(precept_run(mistake.first), 2, mistake.second);
}

TEST_CASE("--set may not contradict a position's settings") {
    check_failure(precept_run({"show", "frog", "--set", "width=4", "--position", "-"}, R"({"settings": {"width": 5}})"),
                  2, "--set makes width 4, but the position is for 5");
}

TEST_CASE("a full disk or a closed pipe is an error") {
    check_failure(shell_run(R"("$precept" show frog >/dev/full)"), 2, "No space left on device");
    check_failure(shell_run(R"("$precept" --help >&-)"), 2, "cannot write to standard output");
    check_failure(shell_run(R"(exec 3> >(:); wait $!; "$precept" moves frog >&3)"), 2, "Broken pipe");
}

TEST_CASE("a command that cannot stop by itself is still held to --time and Ctrl-C") {
    // Each waits for a position that never comes. Opening the pipe tells the script that the program is under way.
    const Scratch files;
    std::string setting;
    SUBCASE("with a thread to watch it") {}
#if !PRECEPT_IS_EMULATED
    SUBCASE("where no thread can start") { setting = with_threads(0); }
#endif
    const Run run = shell_run(setting + "cd " + shell_quoted(files.path()) + R"(
        mkfifo one two
        "$precept" show frog --position one --json --time 0 >timed &
        timed=$!
        "$precept" show frog --position two --json >stopped &
        stopped=$!
        exec 3>one 4>two
        kill -INT $stopped
        wait $timed; echo $?
        wait $stopped; echo $?)");
    CHECK(run.out == "3\n3\n");
    CHECK(files.read("timed") == "{\"complete\": false, \"stopped\": \"time\"}\n");
    CHECK(files.read("stopped") == "{\"complete\": false, \"stopped\": \"interrupted\"}\n");
}

TEST_CASE("a job gives the same answer however many of its threads can start" * doctest::skip(PRECEPT_IS_EMULATED)) {
    for (const std::string job : {"perft connect4 7", "playouts connect4 20000 --seed 3", "solve tictactoe",
                                  "states connect4 --set width=4 --set height=4"}) {
        const std::string script =
            R"(set -o pipefail; "$precept" --json --threads 4 )" + job + R"( | sed -E 's/"seconds": [-+.e0-9]+//')";
        const Run usual = shell_run(script);
        for (const int threads : {0, 1}) {
            CAPTURE(job);
            const Run run = shell_run(with_threads(threads) + script);
            CHECK(run.status == 0);
            CHECK(run.err == "");
            CHECK(run.out == usual.out);
        }
    }
}

// A sanitizer reserves more address space than any such cap allows.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
TEST_CASE("running out of memory exits with 3, and bad input is refused within a cap" *
          doctest::skip(PRECEPT_IS_EMULATED)) {
    const Scratch files;
    const std::string rules = files.write("wide.pddl", R"((define (game wide) (:types n - (range 1 950))
        (:predicates (seen ?a ?b - n))
        (:action pick :parameters (?a ?b - n) :notation (?a "," ?b) :precondition (< ?a 5) :effect (seen ?a ?b))))");
    const Run run = shell_run(R"(ulimit -v 200000; "$precept" moves --json )" + shell_quoted(rules));
    CHECK(run.status == 3);
    CHECK(run.out == "{\"complete\": false, \"stopped\": \"memory\"}\n");
    check_failure(
        shell_run(R"(ulimit -v 400000; yes '0,' | (echo '['; head -c 15M) | "$precept" show frog --position -)"), 2,
        "more values than the limit");
}
#endif
