#include "web/api.hpp"

#include "running.hpp"

#include <nlohmann/json.hpp>

#include <thread>

using namespace precept;
using namespace precept::cli;
using nlohmann::json;

namespace {

json line_of(const std::string& game, const std::vector<std::string>& moves = {}) {
    return {{"game", game}, {"moves", moves}};
}

json asked(std::string_view question, json line, const json& details = json::object(), int status = 200) {
    static WebApi api({.thinking = {.threads = 1, .time = std::chrono::hours(1)}});
    line.update(details);
    const Reply reply = api.answer(question, line.dump());
    REQUIRE_MESSAGE(reply.status == status, reply.body);
    return json::parse(reply.body);
}

std::string error_of(std::string_view question, const json& line, const json& details = json::object()) {
    return asked(question, line, details, 400)["error"];
}

}  // namespace

TEST_CASE("every bundled game has a view and children") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        const json view = asked("view", line_of(name));
        CHECK(view["position"]["glyphs"].size() == view["game"]["cells"].size());
        const json branches = asked("branches", line_of(name));
        CHECK(branches.size() == view["moves"].size());
        const json children = asked("children", line_of(name), {{"names", {branches[0]["name"]}}});
        const json after = asked("view", line_of(name, {branches[0]["name"]}));
        CHECK(children[0]["position"]["key"] == after["position"]["key"]);
    }
}

TEST_CASE("a seat gets the same bytes whatever is hidden from it") {
    const auto answers = [](WebApi& api, const std::string& game, const std::vector<std::string>& moves, int seat) {
        json line = line_of(game, moves);
        line.update({{"seat", seat}, {"player", "random"}, {"names", {"a1"}}});
        std::string bytes;
        for (const char* question : {"view", "branches", "children", "values", "save", "choose", "edit"})
            bytes += api.answer(question, line.dump()).body;
        for (const std::string word : {"a1", "a2", "b2", "c3", "bet", "call", "3", "paper"}) {
            line.update({{"text", word}, {"picks", {word}}});
            for (const char* question : {"check", "point", "begin", "evaluate"})
                bytes += api.answer(question, line.dump()).body;
        }
        return bytes;
    };
    WebApi api({.opening = Match(Game::load("docs/examples/phantom.pddl")), .seed = 1});
    CHECK(answers(api, "kuhn", {"1", "2", "check"}, 1) == answers(api, "kuhn", {"3", "2", "check"}, 1));
    CHECK(answers(api, "kuhn", {"1", "2", "check"}, 1) != answers(api, "kuhn", {"1", "3", "check"}, 1));
    CHECK(answers(api, "leduc", {"1", "2", "raise"}, 1) == answers(api, "leduc", {"3", "2", "raise"}, 1));
    CHECK(answers(api, "liars-dice", {"1", "2", "1x3"}, 1) == answers(api, "liars-dice", {"6", "2", "1x3"}, 1));
    CHECK(answers(api, "monty-hall", {"hide1", "1", "open3"}, 0) ==
          answers(api, "monty-hall", {"hide2", "1", "open3"}, 0));
    CHECK(answers(api, "goofspiel", {"1"}, 1) == answers(api, "goofspiel", {"4"}, 1));
    CHECK(answers(api, "rps", {"rock"}, 1) == answers(api, "rps", {"paper"}, 1));
    CHECK(answers(api, "phantom", {"a1", "b2"}, 0) == answers(api, "phantom", {"a1", "c3"}, 0));
    CHECK(answers(api, "phantom", {"a1", "b2"}, 0).find("you know that a1 is taken") != std::string::npos);
}

TEST_CASE("a button does not name an argument that a secret binds") {
    WebApi api({.opening = Match(Game::parse(R"((define (game deck) (:format 1) (:functions (top) (held) - (range 0 9))
        (:init (= (top) 7)) (:secret (top)) (:action draw :parameters (?card - (range 0 9)) :notation ("draw")
        :precondition (= ?card (top)) :effect (assign (held) ?card))))"))});
    const json view = json::parse(api.answer("view", R"({"game": "deck", "moves": [], "seat": 0})").body);
    CHECK(view["moves"][0]["words"] == json::array({"draw"}));
}

TEST_CASE("moves that a seat did not make are sealed, and a game is played out with them") {
    json line = line_of("kuhn");
    line["seat"] = 0;
    std::vector<std::string> kinds;
    while (asked("view", line)["position"]["result"].is_null()) {
        CHECK(error_of("save", line).find("would give away") != std::string::npos);
        const std::string move = asked("choose", line, {{"player", "computer"}})["move"];
        kinds.emplace_back(move.starts_with("sealed ") ? "sealed" : "plain");
        line["moves"].push_back(move);
    }
    kinds.resize(4);
    CHECK(kinds == std::vector<std::string>{"sealed", "sealed", "plain", "sealed"});
    CHECK(asked("view", line)["written"][1] == "?");
    CHECK(asked("save", line)["text"].get<std::string>().find("sealed") == std::string::npos);
    CHECK(json::parse(WebApi({}).answer("view", line.dump()).body) == asked("view", line));
    CHECK(error_of("view", line, {{"seat", 2}}) == "kuhn has no player number 2");
}

TEST_CASE("a view says what the last move deleted and added") {
    const json frog = asked("view", line_of("frog", {"a1a2"}))["last"];
    CHECK(frog["cells"] == json::array({"a1", "a2"}));
    CHECK(frog["deleted"] == json::array({"(has-frog white a1)", "(is-empty a2)"}));
    CHECK(frog["added"] == json::array({"(has-frog white a2)", "(is-empty a1)"}));
    const json nim = asked("view", line_of("nim", {"2:1"}))["last"];
    CHECK(nim["deleted"] == json::array({"(= (size 2) 3)"}));
    CHECK(nim["added"] == json::array({"(= (size 2) 2)"}));
}

TEST_CASE("children say when they repeat a position") {
    const json children = asked("children", line_of("frog", {"a1a2", "h8h7", "a2a1"}), {{"names", {"h7h8", "h7h6"}}});
    CHECK(children[0]["repeats"] == 0);
    CHECK(children[1]["repeats"].is_null());
}

TEST_CASE("moves are valued, and the computer picks a best one") {
    const json values = asked("values", line_of("tictactoe", {"a1"}))["values"];
    CHECK(values.size() == 8);
    for (const json& value : values) CHECK(value["mood"] == (value["move"] == "b2" ? "even" : "bad"));
    CHECK(asked("choose", line_of("tictactoe", {"a1"}), {{"player", "computer"}})["move"] == "b2");
}

TEST_CASE("a line keeps the settings, the start and the moves that the rules allow") {
    json line = line_of("mnk", {"a1", "d4", "a1", "b2"});
    line["settings"] = {{"width", 4}, {"height", 4}, {"gone", 1}, {"k", 99}};
    const json mended = asked("mend", line);
    CHECK(mended["line"]["settings"] == json{{"width", 4}, {"height", 4}});
    CHECK(mended["line"]["moves"] == json::array({"a1", "d4"}));
    REQUIRE(mended["remarks"].size() == 3);
    CHECK(mended["remarks"][2].get<std::string>() == holding("move 3, 'a1', is refused"));
    CHECK(asked("mend", line_of("frog", {"a1a2"}), {{"start", R"({"facts": [["gone"]]})"}})["line"]["moves"].empty());
}

TEST_CASE("a typed or pointed move gets its name or its reason") {
    const json line = line_of("tictactoe", {"b2"});
    CHECK(asked("check", line, {{"text", "1"}})["move"] == "a3");
    CHECK(asked("check", line, {{"text", "5"}})["reason"] == "b2 is taken by x");
    CHECK(asked("point", line, {{"picks", {"b2"}}})["reason"] == "b2 is taken by x");
}

TEST_CASE("the page is told a game's words") {
    const json check = asked("view", line_of("chess", {"e4", "f5", "Qh5"}));
    CHECK(check["game"]["title"] == "Chess");
    CHECK(check["notices"] == json::array({"Check"}));
    const json mate = asked("view", line_of("chess", {"f3", "e5", "g4", "Qh4"}))["position"]["result"];
    CHECK(mate["sentence"] == "checkmate");
    CHECK(mate["condition"] == "(and (stuck) (in-check white))");
    CHECK(asked("view", line_of("reversi", {"e6"}))["scores"] ==
          json::parse(R"([{"name": "discs", "values": [4, 1]}])"));
    CHECK(asked("begin", line_of("amazons"), {{"picks", {"d1", "d7"}}})["prompt"] == "shoot an arrow from d7");
}

TEST_CASE("a saved game loads back with its game, settings and moves, whatever is on the board") {
    json line = line_of("frog", {"a1a2"});
    line["settings"] = {{"width", 4}, {"height", 5}};
    line["start"] = nullptr;
    CHECK(asked("load", line_of("hex"), {{"text", asked("save", line)["text"]}, {"name", "frog.json"}}) == line);
}

TEST_CASE("a bad position is refused by the file's name, the place and the cause") {
    const json details = {{"text", R"({"board": ["XXX", "...", "..."]})"}, {"name", "mine.json"}};
    CHECK(error_of("load", line_of("tictactoe"), details) == holding("mine.json"));
}

TEST_CASE("a recorded game is loaded by its file's name") {
    CHECK(asked("load", line_of("chess"), {{"text", "1. e4$1 ♞f6 *"}, {"name", "a.PGN"}})["moves"] ==
          json::array({"e2e4", "g8f6"}));
    CHECK(error_of("load", line_of("chess"), {{"text", " \n"}, {"name", "a.pgn"}}) == holding("a.pgn: this is empty"));
    std::string too_many;
    for (int ply = 0; ply <= 5000; ++ply) too_many += "e4,";
    CHECK(error_of("load", line_of("chess"), {{"text", too_many}, {"name", "a.pgn"}}) == holding("at most 5000 moves"));
    const json position = {{"moves", too_many}};
    CHECK(error_of("view", line_of("chess"), {{"start", position.dump()}}) == holding("at most 5000 moves"));
}

TEST_CASE("no request names a file") {
    CHECK(error_of("view", line_of("games/nim.pddl")) == holding("there is no game"));
    const json details = {{"text", R"({"game": "games/nim.pddl", "moves": []})"}, {"name", "p"}};
    CHECK(error_of("load", line_of("nim"), details) == holding("there is no game"));
}

TEST_CASE("the command line's game is offered first, at its position") {
    Match opening(Game::parse("(define (game mine) (:format 1) (:players solver) (:action wait))"));
    REQUIRE_FALSE(opening.play("wait"));
    WebApi api({.opening = opening});
    const json listed = json::parse(api.list_games().body);
    CHECK(listed["games"][0] == "mine");
    CHECK(json::parse(api.answer("view", listed["opening"].dump()).body)["last"]["name"] == "wait");
}

TEST_CASE("a malformed or oversized question is refused with its cause") {
    CHECK(error_of("view", json::object()) == holding("'game' is missing"));
    CHECK(error_of("view", line_of("frog"), {{"path", "x"}}) == holding("path"));
    CHECK(error_of("view", line_of("frog"), {{"moves", 3}}) == holding("a list"));
    CHECK(error_of("view", line_of("frog"), {{"settings", {{"width", 100000}}}}) == holding("width"));
    CHECK(error_of("view", line_of("frog", {"a1a3"})) == holding("'a1a3' is refused"));
    CHECK(error_of("children", line_of("frog"), {{"names", {"a1a3"}}}) == holding("refused"));
    const std::vector<std::string> too_many(5001, "a1a2");
    CHECK(error_of("view", line_of("frog", too_many)) == holding("at most 5000 moves"));
    const json history = {{"history", {{"moves", too_many}}}};
    CHECK(error_of("view", line_of("frog"), {{"start", history.dump()}}) == holding("at most 5000 moves"));
    CHECK(WebApi({}).answer("view", std::string(100'000, '[')).status == 400);
    asked("nothing", line_of("frog"), json::object(), 404);
}

TEST_CASE("questions asked at once, about more games than are kept open, get the answers that they would alone") {
    const auto answers_of = [](WebApi& api) {
        std::string answers;
        for (int width = 2; width <= 20; ++width) {
            const json line = {{"game", "frog"}, {"settings", {{"width", width}, {"height", 2}}}, {"moves", {"a1a2"}}};
            for (const char* question : {"view", "values"}) answers += api.answer(question, line.dump()).body;
        }
        return answers;
    };
    WebApi api({.thinking = {.time = std::chrono::hours(1)}});
    std::vector<std::string> answers(3);
    std::vector<std::jthread> askers;
    askers.reserve(answers.size());
    for (std::string& answer : answers) askers.emplace_back([&] { answer = answers_of(api); });
    askers.clear();
    const std::string alone = answers_of(api);
    CHECK(alone.find("error") == std::string::npos);
    for (const std::string& answer : answers) CHECK(answer == alone);
}
