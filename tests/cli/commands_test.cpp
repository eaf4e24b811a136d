#include "cli/program.hpp"
#include "messages.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

TEST_CASE("games lists players and settings") {
    CHECK_SAYS(precept_run({"games"}).out, "heaps=4 (1..16)");
    const nlohmann::json games = json_of({"games"})["games"];
    const auto nim = std::find_if(games.begin(), games.end(), [](const auto& game) { return game["name"] == "nim"; });
    REQUIRE(nim != games.end());
    CHECK((*nim)["players"] == nlohmann::json::array({"first", "second"}));
    CHECK((*nim)["settings"][0]["default"] == 4);
}

TEST_CASE("show draws the position and says how it stands") {
    CHECK(precept_run({"show", "tictactoe", "--moves", "1 4 2 5 3"}).out ==
          "3 X X X\n2 O O .\n1 . . .\n  a b c\n\nx wins: three in a row\n");
    CHECK(precept_run({"show", "chess"}).out.ends_with("/RNBQKBNR w KQkq - 0 1\n"));

    const nlohmann::json won = json_of({"show", "tictactoe", "--moves", "1 4 2 5 3"});
    CHECK(won["status"] == "won");
    CHECK(won["winner"] == "x");
    CHECK(won["complete"] == true);
    const nlohmann::json lost = json_of({"show", "pegs", "--moves", "d2d4 d5d3 b4d4 e4c4 g4e4 d7d5"});
    CHECK(lost["status"] == "lost");
    CHECK(lost.at("winner").is_null());
}

TEST_CASE("show gives the scores of a game that ended by them") {
    const std::string wipe_out = "e6 f4 e3 f6 g5 d6 e7 f5 c5";
    CHECK(precept_run({"show", "reversi", "--moves", wipe_out})
              .out.ends_with("black wins: neither player can place a disc\ndiscs: black 13, white 0\n"));
    CHECK(precept_run({"show", "kalah", "--set", "pits=1", "--moves", "b1 b1"})
              .out.ends_with("\nstore: south 3, north 0\nfinal score: south 3, north 5\n"));
    CHECK(json_of({"show", "reversi", "--moves", wipe_out})["scores"] == nlohmann::json{{"black", 13}, {"white", 0}});
}

TEST_CASE("games gives titles, and how to play") {
    const std::string text = precept_run({"games"}).out;
    CHECK_SAYS(text, "Connect Four");
    CHECK_SAYS(text, "\nnim\nTake any number from one heap");
    const nlohmann::json amazons = json_of({"games"})["games"][0];
    CHECK(amazons["title"] == "Amazons");
    CHECK_SAYS(amazons["about"].get<std::string>(), "shoot an arrow");
}

TEST_CASE("show gives scores and notices") {
    CHECK_SAYS(precept_run({"show", "reversi", "--moves", "e6"}).out, "white to move\ndiscs: black 4, white 1\n");
    CHECK_SAYS(precept_run({"show", "pegs"}).out, "\npegs: 32\n");
    CHECK_SAYS(precept_run({"show", "chess", "--moves", "e4 f5 Qh5+"}).out, "black to move\nCheck\n");
}

TEST_CASE("a refusal is in a player's words, and its condition is kept for --json") {
    const Run check = precept_run({"show", "chess", "--moves", "e4 f5 Qh5+ a6"});
    CHECK(check.status == 1);
    CHECK(check.err == "precept: move 4, 'a6', is refused: your king would be in check from the queen on h5\n");
    const Run empty = precept_run({"show", "kalah", "--moves", "d1 d1", "--json"});
    CHECK(empty.err == "precept: move 2, 'd1', is refused: d1 has no seeds\n");
    CHECK(nlohmann::json::parse(empty.out)["condition"] == "(> (heap d1) 0)");
}

TEST_CASE("a control character in a game's words is refused, and never reaches a terminal") {
    const std::string rules = "(define (game g) (:players a) (:action wait) (:notice n (and) \"x\xc2\x9b\"))";
    const std::string message = precept_run({"show", "-"}, rules).err;
    CHECK(message.find("\xc2\x9b") == std::string::npos);
    CHECK_SAYS(message, "unexpected character \\u009b");
}

TEST_CASE("a pasted game starts from its own FEN tag") {
    const std::string record = "[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 9\"]\n\n9. e4 *";
    CHECK(json_of({"show", "chess", "--moves", record})["fen"] == "4k3/8/8/8/4P3/8/8/4K3 b - - 0 9");
}

TEST_CASE("what show prints as JSON loads back, with its settings and history") {
    const std::vector<std::string> runs[] = {{"show", "frog", "--set", "width=3", "--moves", "a1a2"},
                                             {"show", "chess", "--fen", "4k3/8/8/8/8/8/8/R3K3 w Q - 9 20"},
                                             {"show", "chess", "--moves", "Nf3 Nf6 Ng1 Ng8"}};
    for (const auto& arguments : runs) {
        const nlohmann::json shown = json_of(arguments);
        CHECK(json_of({"show", arguments[1], "--position", "-"}, shown.dump()) == shown);
    }
}

TEST_CASE("moves lists the legal moves, sorted") {
    CHECK(precept_run({"moves", "frog"}).out == "white has 2 moves:\na1a2 a1b1\n");
    CHECK(precept_run({"moves", "tictactoe", "--moves", "1 4 2 5 3"}).out == "no legal moves: x wins\n");
    CHECK(json_of({"moves", "frog", "--moves", "a1a2"})["moves"] == nlohmann::json::array({"h8g8", "h8h7"}));
}

TEST_CASE("options may stand anywhere, and --moves follow the position") {
    const std::string position = R"({"moves": ["a1a2"]})";
    const nlohmann::json expected = json_of({"show", "frog", "--set", "width=4", "--moves", "a1a2 d8d7"});
    CHECK(json_of({"show", "--set", "width=4", "frog", "--position", "-", "--moves=d8d7"}, position) == expected);
    CHECK(json_of({"--set=WIDTH=4", "--moves", "a1a2", "show", "--moves", "d8d7", "Frog"}) == expected);
    CHECK(json_of({"show", "--moves=", "frog"})["turn"] == "white");
    CHECK(json_of({"games", "--threads", "1", "--memory", "1.5GiB", "--time", "600"})["complete"] == true);
}

TEST_CASE("a game and a position may be files with any name") {
    const Scratch files;
    std::filesystem::copy_file("tests/formats/format-1/siege.pddl", files.path("le siège"));
    std::filesystem::copy_file("tests/formats/format-1/siege.json", files.path("l'été 1.json"));
    CHECK(json_of({"moves", files.path("le siège"), "--position", files.path("l'été 1.json")})["moves"].size() == 9);
    CHECK(json_of({"show", "-"}, files.read("le siège"))["game"] == "siege");
}

TEST_CASE("--unchecked loads an impossible position") {
    const std::string position = R"({"board": ["XX.", "...", "..."]})";
    CHECK(precept_run({"show", "tictactoe", "--position", "-"}, position).status == 2);
    CHECK(json_of({"moves", "tictactoe", "--position", "-", "--unchecked"}, position)["moves"].size() == 7);
    CHECK(json_of({"show", "chess", "--fen", "8/8/8/8/8/8/8/R7 w - -", "--unchecked"})["facts"].size() == 1);
}

TEST_CASE("a job that is killed goes on from its checkpoint") {
    const Scratch files;
    const Run run = shell_run("cd " + shell_quoted(files.path("")) + R"(
        job="states connect4 --set width=5 --set height=4 --checkpoint job --save-every 0 --json"
        "$precept" $job >/dev/null &
        until [[ -s job ]] || ! kill -0 $!; do sleep 0.01; done
        kill -KILL $!; wait
        "$precept" $job)");
    CHECK(run.status == 0);
    CHECK_SAYS(run.out, "3945711");
}

TEST_CASE("solve gives the result alone, or the margin, where the game has one") {
    CHECK_SAYS(precept_run({"solve", "frog", "--result-only"}).out, "Result: white wins\nBest: ");
    CHECK_SAYS(precept_run({"solve", "reversi", "--set", "size=4", "--margin", "--json"}).out, R"("margin": 8)");
    CHECK_SAYS(precept_run({"solve", "pig", "--result-only"}).err, "pig has chance");
    CHECK_SAYS(precept_run({"solve", "frog", "--margin", "--every-move"}).err, "cannot go with --every-move");
    CHECK_SAYS(precept_run({"solve", "frog", "--save-every", "5"}).err, "needs --checkpoint");
}

TEST_CASE("prove says yes with 0 and no with 1, and gives the moves that settle it") {
    CHECK(json_of({"prove", "tictactoe", "(not (and (line x) (line o)))"})["positions"] == 5478);
    CHECK(json_of({"prove", "tictactoe", "(line o)", "--reachable"})["example"].size() == 6);
    CHECK_SAYS(precept_run({"prove", "tictactoe", "(not (line o))", "--depth", "5"}).out, "within 5 plies");

    const Run refuted = precept_run({"prove", "tictactoe", "--never-stuck", "--json"});
    CHECK(refuted.status == 1);
    CHECK(nlohmann::json::parse(refuted.out)["counterexample"].size() == 9);
    CHECK(precept_run({"prove", "tictactoe", "(and (line x) (line o))", "--reachable"}).status == 1);

    CHECK_SAYS(precept_run({"prove", "tictactoe"}).err, "needs a CONDITION");
    CHECK_SAYS(precept_run({"prove", "tictactoe", "(line x)", "--never-stuck"}).err, "a claim of its own");
    CHECK(precept_run({"prove", "tictactoe", "(line ?p)"}).status == 2);
}
