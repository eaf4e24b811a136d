// What users stored with a release opens, and means the same. save.py describes the files of the bundled games.
#include "positions.hpp"
#include "promised.hpp"
#include "scratch.hpp"

#include <precept/inspect.hpp>
#include <precept/runtime.hpp>

#include <filesystem>

namespace stored_files {

using namespace precept;

std::string result_of(const Match& match) {
    const Outcome outcome = match.outcome();
    if (outcome.status == Status::won) return "won " + match.game().players()[outcome.player];
    return outcome.status == Status::lost ? "lost" : outcome.finished() ? "drawn" : "playing";
}

Match load_whole(const Game& game, const std::string& name) {
    Match match = load_match(game, stored(name));
    Json saved = Json::parse(stored_text(name));
    if (saved.contains("fen")) CHECK(to_fen(from_fen(match.game(), to_fen(match))) == saved["fen"].get<std::string>());
    for (const char* shown : {"fen", "status", "winner", "complete"}) saved.erase(shown);
    CHECK(departure(saved, Json::parse(to_json(match))) == "");
    return match;
}

/// Loads each game's files into the bundled game, and into its stored rules if there are any. Counts the games tried.
int check_games_of(const std::string& folder) {
    int tried = 0;
    const Json answers = Json::parse(stored_text(folder + "answers.json"));
    for (const auto& answer : answers.items()) {
        const std::string stem = folder + answer.key();
        for (const std::string& rules : {answer.key(), stored(stem + ".pddl")}) {
            if (rules != answer.key() && !std::filesystem::exists(rules)) continue;
            CAPTURE(rules);
            const Game game = Game::open(rules);
            CHECK(legal_names(load_whole(game, stem + ".json").position()) ==
                  answer.value()["moves"].get<std::string>());
            CHECK(result_of(load_whole(game, stem + "-end.json")) == answer.value()["result"].get<std::string>());
            ++tried;
        }
    }
    return tried;
}

TEST_CASE("the boards of release 1.0's games keep their geometry") {
    int boards = 0;
    for (const std::string& name : Game::bundled()) {
        const std::string rules = stored("release-1.0/" + name + ".pddl");
        if (!std::filesystem::exists(rules) || Game::open(name).layout().cells.empty()) continue;
        ++boards;
        for (const char* fact : {"(beside ?a ?b)", "(cornerwise ?a ?b)", "(step ?a ?d ?b)"}) {
            INFO(name, ' ', std::string(fact));
            CHECK(evaluate(Game::open(name).start(), fact).bindings ==
                  evaluate(Game::open(rules).start(), fact).bindings);
        }
    }
    CHECK(boards > 10);
}

TEST_CASE("a departure from a promise is found") {
    const Json promised = Json::parse(R"({"a": [1, "..."], "b": "*", "c": 0.5})");
    CHECK(departure(promised, Json::parse(R"({"a": [1, 2], "b": null, "c": 0.5001, "d": 0})")) == "");
    CHECK(departure(promised, Json::parse(R"({"a": [2], "c": 0.6})")) ==
          "/a/0 is 2, not 1. /b is missing. /c is 0.6, not 0.5. ");
    CHECK(departure(Json::parse("[1]"), Json::parse("[1, 2]")) == " is [1,2], not [1]. ");
}

TEST_CASE("the positions, matches and rules that 1.0 saved") { CHECK(check_games_of("release-1.0/") == 17 + 17); }

TEST_CASE("the positions, matches and rules that 1.1 saved") { CHECK(check_games_of("release-1.1/") == 22 + 9); }

TEST_CASE("trees and graphs are written as 1.0 wrote them") {
    const Scratch files;
    write_tree(position_after("tictactoe", "a1 b1 a2 b2 b3 a3"), files.path("tictactoe-tree.json"));
    write_tree(Game::open("pegs").start(), files.path("pegs-tree.json"), {.depth = 1});
    write_graph(Game::open("nim", {{"heaps", 2}}).start(), files.path("nim-graph.json"));
    for (const std::string name : {"tictactoe-tree.json", "pegs-tree.json", "nim-graph.json"})
        CHECK(departure(Json::parse(stored_text("release-1.0/" + name)), Json::parse(files.read(name)), name) == "");
}

TEST_CASE("a record of two games") {
    const std::string record = stored_text("release-1.1/games.pgn");
    CHECK(describe(from_record(bundled_game("chess"), record, {}, 1)) == "black wins");
    CHECK(to_fen(from_record(bundled_game("chess"), record, {}, 2)) == "8/3k4/8/8/8/8/8/3R2K1 b - - 3 2");
}

TEST_CASE("rules with a probabilistic effect") {
    const Game game = Game::load(stored("release-1.1/gamble.pddl"));
    const Position bet = match_after(game, "bet").position();
    CHECK(legal_names(bet) == "bet-1 bet-2 bet-3");
    CHECK(bet.holds({"bet-is-under-way"}));
    CHECK(bet.check("bet-2")->odds() == Odds{1, 2});
    CHECK(result_of(match_after(game, "bet bet-3 bet bet-1")) == "won solver");
}

TEST_CASE("rules that extend libraries") {
    const Position start = Game::load(stored("release-1.1/pebbles.pddl")).start();
    for (const std::string fact : {"rows", "ways", "life", "bridge"}) CHECK_MESSAGE(start.holds({fact}), fact);
    CHECK(legal_names(start) == "c1 c3");
}

TEST_CASE("rules that extend a bundled game") {
    const Game game = Game::load(stored("release-1.1/variant.pddl"));
    CHECK(legal_names(game.start()) == "a2a3 b1a3 b1c3 b2b3 g1f3 g1h3");
    CHECK(!game.start().holds({"may-castle", {"a1"}}));
    CHECK(result_of(match_after(game, "b1c3 a7a6 c3d5")) == "won white");
}

TEST_CASE("rules that extend a file") {
    const Game game = Game::load(stored("release-1.1/misere.pddl"));
    CHECK(legal_names(game.start()) == "1:1 2:1 2:2 2:3");
    CHECK(result_of(match_after(game, "2:3 1:1")) == "won first");
}

}  // namespace stored_files
