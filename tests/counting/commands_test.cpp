#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "machines.hpp"

using nlohmann::json;

namespace {

json answer_of(const std::string& arguments, int status = 0) {
    const Run run = shell_run("\"$precept\" " + arguments + " --json");
    CAPTURE(run.err);
    REQUIRE(run.status == status);
    return json::parse(run.out);
}

/// Checks the members of `expected`, and no others.
void check_answer(const std::string& arguments, const char* expected, int status = 0) {
    CAPTURE(arguments);
    const json answer = answer_of(arguments, status);
    const json members = json::parse(expected);
    for (const auto& member : members.items()) CHECK(answer.at(member.key()) == member.value());
}

}  // namespace

TEST_CASE("each command that counts has its keys") {
    check_answer("perft frog 2 --divide", R"({"leaves": 4, "divide": {"a1a2": 2, "a1b1": 2}, "complete": true})");
    check_answer("playouts tictactoe 10 --moves 'a1 b1 a2 b2 b3 a3 c2 c3'",
                 R"({"plies": 10, "wins": {"x": 0, "o": 0}, "draws": 10, "unfinished": 0})");
    check_answer(
        "tree tictactoe --depth 5",
        R"({"nodes": 18730, "games": 1440, "wins": {"x": 1440, "o": 0}, "draws": 0, "plies": [1, 9, 72, 504, 3024, 15120]})");
    check_answer("tree frog", R"({"infinite": true, "positions": 4096, "moves": 14084, "finished": 64})");
    check_answer("states connect4 --depth 2 --symmetry", R"({"plies": [1, 4, 25], "symmetries": ["mirror-files"]})");
    check_answer("solve tictactoe --moves a1", R"({"winner": null, "plies": null, "best": ["b2"]})");
    CHECK(answer_of("solve frog").at("moves").at(0) ==
          json::parse(R"({"move": "a1a2", "solved": true, "winner": "white", "plies": 25})"));
}

TEST_CASE("perft and playouts say what ran them, and how often it fell back") {
    const Scratch folder;
    // Two legal moves with one name are left to the plain evaluator.
    const std::string twins = shell_quoted(folder.write("twins.pddl", R"((define (game twins) (:players one)
        (:predicates (a))
        (:action set :notation ("go") :precondition (not (a)) :effect (a))
        (:action twin :notation ("go") :precondition (not (a)) :effect (a))))"));
    // Rules whose arithmetic could overflow have no program.
    const std::string vast = shell_quoted(folder.write(
        "vast.pddl", R"((define (game vast) (:players one) (:types huge - (range 0 1000000)) (:functions (n) - huge)
        (:action square :precondition (< (* (n) (n)) 5) :effect (increase (n) 1))))"));
    for (const std::string command : {"perft ", "playouts "}) {
        CAPTURE(command);
        const json fast = answer_of(command + "tictactoe 3");
        CHECK(fast.at("backend") == std::string(name_of(fastest_backend())));
        CHECK(fast.at("fallbacks") == 0);
        CHECK(answer_of(command + twins + " 1").at("fallbacks") > 0);
        check_answer(command + vast + " 1", R"({"backend": "plain", "fallbacks": 0})");
    }
}

TEST_CASE("playouts cuts games off where it is told to, and may apply the match rules") {
    check_answer("playouts tictactoe 50 --max-plies 4", R"({"unfinished": 50, "plies": 200})");
    check_answer("playouts tictactoe 50 --max-plies 9", R"({"unfinished": 0})");
    check_answer("playouts kalah 50 --max-plies 0", R"({"unfinished": 50, "plies": 0})");
    const Scratch folder;
    const std::string wait = shell_quoted(folder.write("wait.pddl", R"((define (game wait) (:players a b)
        (:predicates (used)) (:action wait :effect (when (not (used)) (and (used) (progress))))
        (:match (>= (repeats) 9) (wins a)) (:match (>= (quiet-plies) 6) (draw))))"));
    check_answer("playouts " + wait + " 3", R"({"unfinished": 3, "plies": 3000})");
    check_answer("playouts " + wait + " 3 --match-rules", R"({"draws": 3, "plies": 21})");
    check_answer("playouts " + wait + " 3 --match-rules --max-plies 6", R"({"unfinished": 3, "plies": 18})");
    check_answer("playouts draughts 40 --match-rules", R"({"games": 40, "unfinished": 0})");
}

TEST_CASE("a count above 2^53 is a string") {
    const json plies = answer_of("tree frog --depth 40").at("plies");
    CHECK(plies.at(29) == 1'644'075'282'485'902);
    CHECK(plies.at(40).is_string());
}

TEST_CASE("each exits with 3 at its time limit, and says that it is incomplete") {
    for (const std::string command :
         {"perft frog 30", "playouts frog 999999999999", "tree connect4", "states connect4", "solve connect4"})
        check_answer(command + " --time 0.1", R"({"complete": false, "stopped": "time"})", 3);
    CHECK(!answer_of("solve connect4 --time 0.1", 3).contains("winner"));
}

TEST_CASE("an interrupt gives what was finished") {
    const Run run = shell_run("timeout --preserve-status --signal=INT 1 \"$precept\" states connect4 --json");
    CHECK(run.status == 3);
    CHECK(json::parse(run.out).at("stopped") == "interrupted");
}

// A sanitizer's own memory would swamp what this measures.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__clang__)
TEST_CASE("the whole process stays under --memory" * doctest::skip(PRECEPT_IS_EMULATED)) {
    check_answer("tree chess --memory 40M", R"({"infinite": true, "complete": false})", 3);
    const std::string peak_of =
        "python3 -c 'import resource, subprocess, sys; status = subprocess.run(sys.argv[1:], "
        "capture_output=True).returncode;"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)' \"$precept\" ";
    for (const std::string command : {"states chess", "tree connect4", "perft frog 1000000"}) {
        CAPTURE(command);
        const Run run = shell_run(peak_of + command + " --memory 32M");
        CHECK(run.status == 3);
        CHECK(std::stoi(run.out) < 32 * 1024);
    }
}
#endif

TEST_CASE("a tree that is infinite or too large is not written") {
    const Scratch folder;
    const std::string out = " --out " + shell_quoted(folder.path("tree.json"));
    check_answer("tree frog" + out, R"({"infinite": true, "complete": false})", 3);
    check_answer("tree frog --depth 15" + out, R"({"infinite": false, "complete": false})", 3);
    CHECK(folder.count_files() == 0);
    check_answer("tree frog --depth 3" + out, R"({"nodes": 19})");
    check_answer("states nim --out " + shell_quoted(folder.path("graph.dot")), R"({"positions": 752})");
    CHECK(folder.count_files() == 2);
}

TEST_CASE("bad arguments are refused") {
    for (const std::string arguments :
         {"perft frog 99999999999", "tree frog --depth -1", "playouts frog many", "solve trails",
          "tree nim --out tree.txt", "states frog --symmetry --out graph.json"}) {
        CAPTURE(arguments);
        const Run run = shell_run("\"$precept\" " + arguments);
        CHECK(run.status == 2);
        CHECK(run.out.empty());
    }
}

TEST_CASE("PRECEPT_BACKEND chooses a slower back end, which gives the same counts and the same random games") {
    const auto with = [](const std::string& backend, const std::string& arguments) {
        return shell_run("PRECEPT_BACKEND=" + backend + " \"$precept\" " + arguments + " --json");
    };
    for (const std::string job : {"perft chess 3", "playouts chess 20", "playouts amazons 20", "playouts hex 20"}) {
        CAPTURE(job);
        const json expected = answer_of(job);
        for (const std::string backend : {"avx2", "interpreter"}) {
            const json found = json::parse(with(backend, job).out);
            CHECK(found.at("backend") == (backend == "avx2" ? std::string(name_of(fastest_backend())) : backend));
            for (const char* key : {"leaves", "plies"}) CHECK(found.value(key, 0) == expected.value(key, 0));
        }
    }
    CHECK(json::parse(with("plain", "perft frog 2").out).at("backend") == "plain");
    const Run refused = with("quick", "perft frog 2");
    CHECK(refused.status == 2);
    CHECK(refused.err.find("PRECEPT_BACKEND is 'quick'") != std::string::npos);
}

TEST_CASE("chance and secrets have their keys") {
    check_answer("moves ur", R"({"odds": ["1/16", "1/4", "3/8", "1/4", "1/16"]})");
    check_answer("tree kuhn", R"({"information_sets": [6, 6]})");
    check_answer("show kuhn --moves '3 1' --as first",
                 R"({"seen": ["3", "?"], "values": [["card", "first", 3]], "legal_moves": ["bet", "check"]})");
    CHECK(answer_of("solve pig --set target=20").at("value").get<double>() == doctest::Approx(0.231118));

    const Scratch folder;
    const std::string file = shell_quoted(folder.write("kuhn.json", ""));
    CHECK(answer_of("solve kuhn --out " + file).at("exploitability") <= 1e-4);
    CHECK(answer_of("exploit kuhn " + file).at("nash_conv") <= 2.001e-4);
    CHECK(shell_run("\"$precept\" solve kuhn --moves '1 2'").status == 2);
}
