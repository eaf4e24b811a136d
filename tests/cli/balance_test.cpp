#include <doctest/doctest.h>

#include "messages.hpp"
#include "program.hpp"

TEST_CASE("hint gives a move, the same for one effort and seed, and says when it had no time") {
    const nlohmann::json hint = json_of({"hint", "connect4", "--moves", "1 7 1 7 1", "--effort", "300"});
    CHECK(hint["move"] == "1");
    CHECK(precept_run({"hint", "tictactoe", "--moves", "a1", "--time", "600"}).out == "b2\nwith perfect play: draw\n");
    CHECK_SAYS(precept_run({"hint", "chess", "--effort", "1"}).err, "too little time");
    CHECK_SAYS(precept_run({"hint", "tictactoe", "--moves", "a1 b1 a2 b2 a3"}).err, "x wins");
    CHECK_SAYS(precept_run({"hint", "pig", "--moves", "roll"}).err, "chance to decide");
}

TEST_CASE("match saves games that load back, and does not mix them with others") {
    const Scratch scratch;
    const std::string folder = scratch.path("games");
    const std::vector<std::string> words = {"match",       "mnk",      "10",     "--set", "width=4", "--player",
                                            "computer:50", "--player", "random", "--out", folder};
    const nlohmann::json series = json_of(words);
    CHECK(series["scores"][0].get<double>() + series["scores"][1].get<double>() == doctest::Approx(1));
    CHECK(series["intervals"][0][0] < series["scores"][0]);
    CHECK(json_of({"show", "mnk", "--position", folder + "/01.json"})["winner"] == "x");
    CHECK_SAYS(precept_run(words).err, "is not empty");
    CHECK_SAYS(precept_run({"match", "mnk", "1", "--player", "compter"}).err, "--player: expected");
}

TEST_CASE("study sweeps a setting, and refuses values before it plays") {
    const nlohmann::json swept =
        json_of({"study", "nim", "--sweep", "heaps=2..4/2", "--games", "8", "--effort", "2000"});
    CHECK(swept["sweep"][0]["seats"] == nlohmann::json{1, 0});
    CHECK(swept["sweep"][1]["seats"] == nlohmann::json{0, 1});
    for (const char* bad : {"heaps", "heaps=", "heaps=3..1", "heaps=1..3/0", "heaps=1,,2"})
        CHECK_SAYS(precept_run({"study", "nim", "--sweep", bad}).err, "--sweep: expected");
    CHECK_SAYS(precept_run({"study", "nim", "--sweep", "heaps=1,99"}).err, "not 99");
}

TEST_CASE("a study draws a constant branching as level bars, though the last stands for fewer plies") {
    const std::string rules = R"((define (game g) (:players a b) (:functions (n) - (range 0 41))
        (:action go :parameters (?k - (range 1 2)) :notation (?k) :effect (increase (n) 1)) (:end (= (n) 41) (draw))))";
    CHECK_SAYS(precept_run({"study", "-", "--games", "6", "--effort", "10"}, rules).out, "1 █████████████████████ 41");
}

TEST_CASE("names from the rules stay text in a study's page") {
    const Scratch scratch;
    scratch.write("g.pddl", R"((define (game g) (:format 1) (:title "<script>") (:players a b) (:predicates (done))
        (:action go :notation ("<img/src=x>") :effect (done)) (:end (says (done) "</td><b>") (wins a))))");
    const nlohmann::json report =
        json_of({"study", scratch.path("g.pddl"), "--games", "12", "--out", scratch.path("g.html")});
    CHECK(report["seats"] == nlohmann::json{1, 0});
    CHECK(report["length"] == 1);
    const std::string page = scratch.read("g.html");
    for (const char* markup : {"<script", "<img", "<b>"}) CHECK(page.find(markup) == std::string::npos);
    CHECK_SAYS(page, "&#60;img/src=x&#62;");
}
