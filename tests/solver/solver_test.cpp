#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/search/solver/deepening.hpp>
#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/trees/graph.hpp>

#include "enumeration/samples.hpp"

using namespace precept;

namespace {

using Moves = std::vector<std::string>;

/// Every position's verdict straight from the definition: round n finds the wins in n plies.
std::vector<Verdict> verdicts_by_definition(const Graph& graph) {
    std::vector<Verdict> verdicts;
    for (const Graph::Node& node : graph.nodes) {
        const Outcome outcome = node.position.outcome();
        verdicts.push_back(outcome.status == Status::won ? Verdict{outcome.player, 0} : Verdict{});
    }
    for (int plies = 1;; ++plies) {
        const std::vector<Verdict> before = verdicts;
        for (std::size_t n = 0; n < graph.nodes.size(); ++n) {
            const int mover = graph.nodes[n].position.turn();
            const auto& edges = graph.nodes[n].edges;
            const auto wins_for = [&](int player) {
                return std::count_if(edges.begin(), edges.end(),
                                     [&](const auto& edge) { return before[edge.to].winner == player; });
            };
            if (before[n].winner || edges.empty()) continue;
            if (wins_for(mover) > 0) verdicts[n] = {mover, plies};
            if (wins_for(1 - mover) == std::ssize(edges)) verdicts[n] = {1 - mover, plies};
        }
        if (verdicts == before) return verdicts;
    }
}

/// The line must be legal, and end as the verdict says.
void check_line(const Position& start, const Solution& solution) {
    Position at = start;
    for (const std::string& name : solution.line) {
        const std::vector<LegalMove> moves = at.legal_moves();
        const auto move =
            std::find_if(moves.begin(), moves.end(), [&](const LegalMove& legal) { return legal.name() == name; });
        REQUIRE(move != moves.end());
        at = move->apply();
    }
    CHECK((at.outcome().status == Status::won) == solution.verdict->winner.has_value());
    if (solution.verdict->winner) CHECK(Verdict{at.outcome().player, solution.line.size()} == solution.verdict);
}

/// Holds each method to the definition. Search cannot prove a draw by endless play, so it gets a bounded time.
void check_both_methods(const Position& start) {
    const Graph graph = graph_of(start);
    const std::vector<Verdict> verdicts = verdicts_by_definition(graph);
    const Solution solution = solve(start);
    CHECK(solution.verdict == verdicts[0]);
    check_line(start, solution);
    if (start.outcome().finished()) return;

    detail::Budget budget({});
    const detail::Keying keying(start, {}, false);
    detail::WinSearch search(start.game(), keying, budget, [] {});
    detail::Deepening deepening(start);
    // In a game that can go round for ever, one player's question may reach the search's greatest depth first.
    detail::until_halted(budget, [&] {
        while (!deepening.values_every_move() && deepening.plies() < 40) deepening.step(search);
    });
    const std::vector<MoveValue> searched = deepening.values();
    for (std::size_t n = 0; n < searched.size(); ++n) {
        Verdict expected = verdicts[graph.nodes[0].edges[n].to];
        if (expected.plies) ++*expected.plies;
        CHECK(solution.moves[n].verdict == expected);
        if (searched[n].verdict) CHECK(searched[n].verdict == expected);
        if (!searched[n].verdict) CHECK(searched[n].undecided_plies < expected.plies.value_or(1 << 20));
    }
}

Position chess_position(const std::string& fen) { return from_fen(bundled_game("chess"), fen).position(); }

}  // namespace

TEST_CASE("White wins Frog") {
    const Solution solution = solve(Game::open("frog").start());
    CHECK(solution.verdict == Verdict{.winner = 0, .plies = 25});
    CHECK(solution.best == Moves{"a1a2", "a1b1"});
    CHECK(solution.method == Solution::Method::retrograde);
}

TEST_CASE("small games have their known results") {
    CHECK(solve(start_of("tictactoe")).verdict == Verdict{});
    CHECK(solve(position_after("tictactoe", "a1")).best == Moves{"b2"});
    CHECK(solve(start_of("nim")).verdict == Verdict{1, 16});
    CHECK(solve(start_of("hex", {{"size", 3}})).best == Moves{"b2"});
    CHECK(solve(start_of("reversi", {{"size", 4}}), {}, two_threads).verdict == Verdict{1, 12});
}

TEST_CASE("both methods agree with the definition") {
    check_both_methods(position_after("tictactoe", "b1 a1"));
    check_both_methods(start_of("frog", {{"width", 4}, {"height", 3}}));
    check_both_methods(start_of("nim", {{"heaps", 3}}));
    check_both_methods(start_of("kalah", {{"pits", 2}, {"seeds", 2}}));  // with extra turns
    check_both_methods(stacking_game());
    check_both_methods(counter_game(5, true));

    int compared = 0;
    for_random_games(80, [&](const Position& start) {
        const States states = count_states(start, {}, {.memory = 1500 << 10});
        if (start.game().players().size() > 2 || states.stop != Stop::complete || states.moves > 2000) return;
        check_both_methods(start);
        ++compared;
    });
    CHECK(compared > 20);
}

TEST_CASE("a short mate is found among far too many positions to list") {
    const Position position = chess_position("rn1qkb1r/p1ppp2p/1p3nP1/7Q/3P4/3B4/PPP2PbP/RNB1K1NR w KQkq - 1 7");
    const Solution solution = solve(position);
    CHECK(solution.stop == Stop::complete);
    CHECK(solution.method == Solution::Method::search);
    CHECK(solution.verdict == Verdict{0, 3});
    CHECK(solution.best == Moves{"g6h7"});
    check_line(position, solution);
    CHECK(solve(position, {.every_move = true}, {.time = std::chrono::milliseconds(100)}).stop == Stop::time);
}

TEST_CASE("search takes over when the list does not fit in memory") {
    const Position start = start_of("connect4", {{"width", 4}, {"height", 4}});
    const Solution listed = solve(start);
    const Solution searched = solve(start, {}, {.memory = 3 << 20});
    CHECK(listed.method == Solution::Method::retrograde);
    CHECK(searched.method == Solution::Method::search);
    CHECK(searched.verdict == Verdict{});
    CHECK(searched.best == listed.best);
    CHECK(searched.line.size() == 16);
    check_line(start, searched);
}

TEST_CASE("a win can be very far away") { CHECK(solve(counter_game(5000, false)).line.size() == 5000); }

TEST_CASE("a finished game has its result and no moves") {
    const Solution solution = solve(position_after("tictactoe", "a1 b1 a2 b2 a3"));
    CHECK(describe(bundled_game("tictactoe"), *solution.verdict) == "x has won");
    CHECK(solution.moves.empty());
}

TEST_CASE("a solve that reaches a limit claims no verdict") {
    const Solution late = solve(start_of("chess"), {}, {.time = std::chrono::milliseconds(50)});
    CHECK(late.stop == Stop::time);
    CHECK(!late.verdict);
    CHECK(late.moves.size() == 20);
    CHECK(solve(start_of("connect4"), {}, {.memory = 2 << 20}).stop == Stop::memory);
}

TEST_CASE("a game for three is refused") { CHECK_INPUT_ERROR(solve(start_of("trails")), "3 players"); }
