#include "cli/program.hpp"
#include "messages.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace {

const std::string two_games =
    "[Event \"a\"]\r\n\r\n1. e4 e5 1-0\r\n\r\n[Event \"b\"]\r\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\r\n\r\n1. e4 "
    "*\r\n";

std::string fen_after(std::vector<std::string> options, const std::string& input = "") {
    options.insert(options.begin(), {"show", "chess", "--json"});
    const Run run = precept_run(options, input);
    return run.status == 0 ? nlohmann::json::parse(run.out)["fen"].get<std::string>()
                           : std::to_string(run.status) + " " + run.err;
}

}  // namespace

TEST_CASE("--moves reads a file or standard input, and --game chooses a game of it") {
    const Scratch files;
    const std::string path = files.write("two", "\xef\xbb\xbf" + two_games);
    CHECK(fen_after({"--moves", path, "--game", "1"}) == fen_after({"--moves", "e4 e5"}));
    CHECK(fen_after({"--moves", "-", "--game", "2"}, two_games) == "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1");
    CHECK(fen_after({"--moves", path, "--game", "2", "--moves", "Kd7"}) == "8/3k4/8/8/4P3/8/8/4K3 w - - 1 2");
    CHECK(fen_after({"--moves", path}) ==
          "2 " + path + ":5:1: '[Event \"b\"]' begins a second game, of 2; choose one with --game N\n");
    CHECK_SAYS(fen_after({"--moves", path, "--game", "3"}), "there is no game 3: it holds 2");
    CHECK_SAYS(fen_after({"--moves", "lost.pgn"}), "2 precept: cannot read lost.pgn");
    CHECK_SAYS(fen_after({"--moves", files.write("none.pgn", "\n")}), "none.pgn: this is empty");
    CHECK_SAYS(fen_after({"--game", "1"}), "needs --moves");
    CHECK_SAYS(fen_after({"--moves", "-", "--position", "-"}, R"({"moves": []})"), "cannot come from standard input");
}

TEST_CASE("a move wins over a file of its name") {
    const Scratch files;
    files.write("e4", "d4");
    const auto shown = [&](const std::string& value) {
        return shell_run("cd " + shell_quoted(files.path()) + " && \"$precept\" show chess --moves " + value).out;
    };
    CHECK_SAYS(shown("e4"), "/4P3/");
    CHECK_SAYS(shown("./e4"), "/3P4/");
}

TEST_CASE("a record's flaw exits with 2, and gives the place and the cause") {
    CHECK_SAYS(fen_after({"--moves", "1. e4\r♞f6; e5"}), "2 --moves:2:4: '; e5' reads as a comment");
    CHECK_SAYS(fen_after({"--moves", "[Variant \"Atomic\"] e4"}), "2 --moves:1:1: '[Variant \"Atomic\"]' is for other");
}

TEST_CASE("an option's position overrules a FEN tag, but not in silence") {
    const std::string record = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] e4";
    const Run other = precept_run({"show", "chess", "--fen", "3k4/8/8/8/8/8/4P3/4K3 w - -", "--moves", record});
    CHECK_SAYS(other.out, "3k4/8/8/8/4P3");
    CHECK_SAYS(other.err, "not from the record's FEN tag");
    CHECK(precept_run({"show", "chess", "--fen", "4k3/8/8/8/8/8/4P3/4K3 w - -", "--moves", record}).err.empty());
    CHECK_SAYS(fen_after({"--moves", "d4 d5", "--moves", record}), "2 precept: the FEN tag gives another position");
}

TEST_CASE("under --json every command gives a refused move as an object") {
    const std::vector<std::string> commands[] = {{"show"},          {"moves"}, {"tree"},
                                                 {"states"},        {"solve"}, {"perft", "1"},
                                                 {"playouts", "1"}, {"plan"},  {"eval", "(stuck)"}};
    for (std::vector<std::string> words : commands) {
        CAPTURE(words.front());
        words.insert(words.begin() + 1, {"tictactoe", "--json", "--moves", "a1", "--moves", "b2 B2!"});
        const Run run = precept_run(words);
        CHECK(run.status == 1);
        CHECK_SAYS(run.err, "move 3, 'B2!', is refused");
        CHECK(nlohmann::json::parse(run.out) == nlohmann::json::parse(R"j({"refused": "B2!", "number": 3,
            "kind": "precondition", "reason": "b2 is taken by o", "condition": "(not (mark o b2))", "candidates": [],
            "complete": true})j"));
    }
    const Run run = precept_run({"show", "chess", "--json", "--position", "-"}, R"({"moves": "Nf3 a6 d4 a5 Nd2"})");
    const nlohmann::json refusal = nlohmann::json::parse(run.out);
    CHECK(refusal["kind"] == "ambiguous");
    CHECK(refusal["condition"].is_null());
    CHECK(refusal["candidates"] == nlohmann::json::array({"b1d2", "f3d2"}));
}
