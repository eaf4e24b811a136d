#include <precept/engine/mirror/inspection/evaluate.hpp>
#include <precept/engine/search/proofs/prove.hpp>
#include <precept/engine/search/proofs/sought.hpp>
#include <precept/engine/search/trees/graph.hpp>

#include "enumeration/samples.hpp"

using namespace precept;

namespace {

Position after_proof(Position position, const Proof& proof) {
    REQUIRE(proof.moves.has_value());
    for (const std::string& move : proof.moves.value_or(std::vector<std::string>()))
        position = position.check(move)->apply();
    return position;
}

/// The graph is searched with the plain evaluator, so it shares neither the tables nor the judge.
bool check_proof(const Position& start, const std::string& condition, int depth) {
    CAPTURE(condition);
    std::optional<int> first;
    for (const Graph::Node& node : graph_of(start, {depth}).nodes)
        if (!first && !evaluate(node.position, condition).holds()) first = node.ply;
    const Proof proof = prove(start, condition, {depth});
    CHECK(proof.holds == !first);
    if (!first) return false;
    CHECK(proof.depth == *first);
    CHECK(!evaluate(after_proof(start, proof), condition).holds());
    CHECK(prove_reachable(start, "(not " + condition + ")", {depth}).moves == proof.moves);
    return *first > 0;
}

}  // namespace

TEST_CASE("a proof covers every position, and a counterexample is a shortest one") {
    const Position start = start_of("tictactoe");
    const Proof proof = prove(start, "(not (and (line x) (line o)))");
    CHECK(proof.holds == true);
    CHECK(proof.positions == 5478);
    CHECK(!proof.moves);
    CHECK(prove(start, "(not (line o)) ; with a comment").depth == 6);
    CHECK(prove(start, "(not (line o))", {.depth = 5}).holds == true);
    CHECK(prove(start, "(mark x a1)").moves == std::vector<std::string>());
    CHECK(prove_reachable(start, "(and (line x) (line o))").holds == false);
    CHECK_INPUT_ERROR(prove(start, "(mark x ?c)"), "nothing binds ?c");
    CHECK_INPUT_ERROR(prove(start, "(marks x a1)"), "did you mean 'mark'");
}

TEST_CASE("proofs agree with a search of the graph on random rules") {
    int refuted = 0;
    for_random_games(30, [&](const Position& start) {
        if (graph_of(start, {2}).nodes.size() > 150) return;
        for (const char* condition : {"(not (stuck))", "(< (count (?c - cell) (own mover ?c)) 3)"})
            refuted += check_proof(start, condition, 2) ? 1 : 0;
    });
    CHECK(refuted > 2);
}

TEST_CASE("a large proof uses only the symmetries that keep its condition, on any number of threads") {
    const Position start = start_of("connect4", {{"width", 5}, {"height", 4}});
    const std::string many = "(> (count (?p - player ?c - cell) (disc ?p ?c)) 11)";
    for (const char* lopsided : {"(disc red a4)", "(disc red e4)", "(disc red c4)"}) {
        const std::string condition = "(and " + many + lopsided + ")";
        const Proof proof = prove_reachable(start, condition, {}, two_threads);
        CHECK(proof.depth == 12);
        CHECK(proof.positions > 200'000);
        CHECK(evaluate(after_proof(start, proof), condition).holds());
        if (lopsided[10] == 'c') CHECK(prove_reachable(start, condition, {}, one_thread).moves == proof.moves);
    }
}

TEST_CASE("play is stuck where only the want of a move ends it") {
    const Proof full = prove_never_stuck(start_of("tictactoe"));
    CHECK(full.depth == 9);
    CHECK(after_proof(start_of("tictactoe"), full).outcome().status == Status::drawn);
    CHECK(prove_never_stuck(counter_game(5, true)).holds == true);
    const std::string lamp =
        "(define (game lamp) (:predicates (lit) (NAME)) (:action light :precondition (not (lit))"
        " :effect (lit) LEAVES) GOAL)";
    for (const std::string name : {"other", "stuck"}) {
        for (const std::string leaves : {"", ":leaves (lit)"}) {
            for (const std::string goal : {"", "(:goal (lit))"}) {
                std::string rules = lamp;
                rules.replace(rules.find("NAME"), 4, name).replace(rules.find("LEAVES"), 6, leaves);
                const Position start = start_of_rules(rules.replace(rules.find("GOAL"), 4, goal));
                CAPTURE(rules);
                CHECK(prove_never_stuck(start).holds == !goal.empty());
                CHECK(detail::Sought(start.game()).judge().has_value() == (name == "other" && leaves.empty()));
            }
        }
    }
}

TEST_CASE("every bundled game can be asked, and a proof that is stopped claims nothing") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        CHECK(prove_never_stuck(start_of(name), {.depth = 0}).holds == true);
    }
    const Proof stopped = prove(start_of("chess"), "(and)", {}, {.memory = 32 << 20});
    CHECK(stopped.stop == Stop::memory);
    CHECK(!stopped.holds.has_value());
}
