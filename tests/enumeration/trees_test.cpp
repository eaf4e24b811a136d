#include <precept/engine/search/trees/tree.hpp>
#include <precept/engine/search/trees/write.hpp>

#include <nlohmann/json.hpp>

#include "enumeration/samples.hpp"
#include "scratch.hpp"

using namespace precept;

namespace {

void check_against_walk(const Position& root, int depth) {
    const std::vector<Count> zeros(root.game().players().size());
    TreeTotals walked{.wins = zeros, .losses = zeros};
    for (const TreeNode& node : Tree(root, depth)) {
        if (node.depth() == std::ssize(walked.plies)) walked.plies.emplace_back();
        ++walked.plies[node.depth()];
        const Outcome outcome = node.position().outcome();
        if (outcome.status == Status::won) ++walked.wins[outcome.player];
        if (outcome.status == Status::lost) ++walked.losses[outcome.player];
        if (outcome.status == Status::drawn) ++walked.draws;
    }
    const TreeTotals counted = count_tree(root, {.depth = depth});
    CHECK(counted.plies == walked.plies);
    CHECK(counted.wins == walked.wins);
    CHECK(counted.losses == walked.losses);
    CHECK(counted.draws == walked.draws);
}

std::size_t nodes_under(const nlohmann::json& node) {
    std::size_t nodes = 1;
    for (const nlohmann::json& child : node.at("children")) nodes += nodes_under(child);
    return nodes;
}

}  // namespace

TEST_CASE("an infinite tree can be walked") {
    std::string line;
    for (const TreeNode& node : Tree(Game::open("frog").start())) {
        if (node.depth() > 3) break;
        line += node.move() + " ";
    }
    CHECK(line == " a1a2 h8g8 a2a1 ");
}

TEST_CASE("a walk can skip a subtree") {
    const Tree tree(start_of("frog"));
    std::string moves;
    for (auto at = tree.begin(); at != tree.end();) {
        moves += at->move() + " ";
        at->depth() == 2 ? at.skip_subtree() : at++;
    }
    CHECK(moves == " a1a2 h8g8 h8h7 a1b1 h8g8 h8h7 ");
}

TEST_CASE("tree totals are the published ones") {
    const TreeTotals totals = count_tree(start_of("tictactoe"), {}, two_threads);
    CHECK(!totals.infinite);
    CHECK(totals.nodes == 549'946);
    CHECK(totals.games == 255'168);
    CHECK(totals.wins == std::vector<Count>{131'184, 77'904});
    CHECK(totals.draws == 46'080);
}

TEST_CASE("tree totals stay exact past 64 and 128 bits") {
    CHECK(count_tree(start_of("frog"), {.depth = 80}, two_threads).nodes.str() ==
          "195146521280313300462044379084515546144149443");
}

TEST_CASE("tree totals agree with a walk") {
    check_against_walk(position_after("tictactoe", "b2 a1 a2"), 20);
    check_against_walk(start_of("trails", {{"size", 3}}), 20);
    check_against_walk(stacking_game(), 5);
    for_random_games(15, [](const Position& start) { check_against_walk(start, 2); });
}

TEST_CASE("a tree is infinite exactly when there is a cycle") {
    const Limits little_memory = {.memory = 64 << 20};
    for (const char* game : {"frog", "chess", "draughts", "puzzle8"})
        CHECK(count_tree(start_of(game), {}, little_memory).infinite);
    CHECK(count_tree(counter_game(5000, true)).infinite);
    CHECK(count_tree(counter_game(0, true)).infinite);
    CHECK(count_tree(counter_game(2000, false)).nodes == 2001);
    CHECK(!count_tree(start_of("nim")).infinite);  // the same position at two plies is no cycle
}

TEST_CASE("a tree that is too large for memory is incomplete") {
    const TreeTotals totals = count_tree(start_of("connect4"), {}, {.memory = 4 << 20});
    CHECK(totals.stop == Stop::memory);
    CHECK(totals.plies == count_tree(start_of("connect4"), {.depth = static_cast<int>(totals.plies.size()) - 1}).plies);
    CHECK(totals.partial_ply > 0);
    CHECK(totals.partial_ply <=
          count_tree(start_of("connect4"), {.depth = static_cast<int>(totals.plies.size())}).plies.back());
    CHECK(graph_of(start_of("connect4"), {}, {.memory = 1 << 20}).stop == Stop::memory);
}

TEST_CASE("every node is written as JSON") {
    const Scratch folder;
    const TreeTotals totals = write_tree(position_after("tictactoe", "a1 b1 a2 b2"), folder.path("tree.json"));
    const auto root = nlohmann::json::parse(folder.read("tree.json")).at("root");
    CHECK(nodes_under(root) == totals.nodes);
    CHECK(root.at("children").at(0) == nlohmann::json::parse(R"({"move": "a3", "board": ["X..", "XO.", "XO."],
        "turn": "o", "status": "won", "winner": "x", "children": []})"));
}

TEST_CASE("the graph is written as JSON") {
    const Scratch folder;
    CHECK(write_graph(counter_game(1, true), folder.path("graph.json")) == Stop::complete);
    CHECK(nlohmann::json::parse(folder.read("graph.json")).at("positions") == nlohmann::json::parse(R"json([
        {"ply": 0, "facts": ["(= (n) 0)"], "turn": "p", "status": "playing", "moves": {"tick": 1}},
        {"ply": 1, "facts": ["(= (n) 1)"], "turn": "p", "status": "playing", "moves": {"tick": 0}}])json"));
}

TEST_CASE("text from the rules stays text in Graphviz") {
    const Position root = start_of_rules(R"((define (game odd) (:players p) (:board 1 1) (:predicates (on ?c - cell))
      (:legend ("&" (on ?c)) ("."))
      (:action put :notation ("\"];\\N") :precondition (not (on a1)) :effect (on a1))))");
    const Scratch folder;
    write_tree(root, folder.path("tree.dot"));
    CHECK(folder.read("tree.dot") == R"(digraph "odd" {
node [shape=box, fontname=monospace];
n0 [label=".\np to move"];
n1 [label="&amp;\ndraw", style=filled];
n0 -> n1 [label="\"];\\N"];
}
)");
}

TEST_CASE("a tree that cannot be written whole leaves the old file alone") {
    const Scratch folder;
    const std::string path = folder.write("tree.json", "old");
    CHECK(write_tree(start_of("frog"), path).infinite);
    CHECK(write_tree(start_of("chess"), path, {.depth = 20, .max_nodes = 1000}).too_large);

    std::atomic<bool> cancel = false;
    const auto cancel_once_writing = [&](std::string_view line) { cancel = line.ends_with("written"); };
    const Limits limits = {.cancel = &cancel, .progress = cancel_once_writing};
    CHECK(write_tree(start_of("frog"), path, {.depth = 18, .max_nodes = 1ULL << 40}, limits).stop == Stop::cancelled);

    CHECK(folder.read("tree.json") == "old");
    CHECK(folder.count_files() == 1);
    CHECK_INPUT_ERROR(write_tree(start_of("nim"), folder.path("tree.txt")), ".json");
}
