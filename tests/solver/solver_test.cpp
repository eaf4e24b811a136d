#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/search/solver/method.hpp>
#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/trees/graph.hpp>

#include "enumeration/ranks.hpp"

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

/// What a method that searches has proved of each move after a bounded time, in a table too small to hold it. Search
/// cannot prove a draw by endless play.
template <class MakeMethod>
std::vector<MoveValue> values_by_search(const Position& start, MakeMethod make_method, int threads) {
    detail::Budget budget({.threads = threads});
    const std::vector<detail::BoardMap> maps = detail::prove_symmetries(detail::rules_of(start.game()), budget).value();
    detail::Findings findings(start);
    detail::with_keying(start, maps, [&](const detail::Keying& keying) {
        detail::WinSearch search(start.game(), keying, budget);
        const std::unique_ptr<detail::Method> method = make_method(findings, search);
        // In a game that can go round for ever, a question may reach the search's greatest depth first.
        detail::until_halted(budget, [&] {
            while (!findings.values_every_move() && !method->has_given_up() && search.work() < 60'000)
                method->advance(1000);
        });
    });
    return findings.values();
}

/// Holds each method to the definition, and says for how many moves the searches found a verdict.
int check_every_method(const Position& start) {
    const Graph graph = graph_of(start);
    const std::vector<Verdict> verdicts = verdicts_by_definition(graph);
    const Solution solution = solve(start);
    CHECK(solution.verdict == verdicts[0]);
    check_line(start, solution);
    if (start.outcome().finished()) return 0;

    const Solution result = solve(start, {.result_only = true});
    CHECK(result.verdict == Verdict{verdicts[0].winner});
    REQUIRE(result.best.size() == 1);
    int solved = 0;
    for (const auto make_method : {detail::make_deepening, detail::make_result_first}) {
        for (const int threads : {1, 2}) {
            const std::vector<MoveValue> searched = values_by_search(start, make_method, threads);
            for (std::size_t n = 0; n < searched.size(); ++n) {
                Verdict expected = verdicts[graph.nodes[0].edges[n].to];
                if (expected.plies) ++*expected.plies;
                CHECK(solution.moves[n].verdict == expected);
                if (searched[n].move == result.best[0]) CHECK(expected.winner == verdicts[0].winner);
                if (searched[n].verdict) CHECK(searched[n].verdict == expected);
                if (!searched[n].verdict) CHECK(searched[n].undecided_plies < expected.plies.value_or(1 << 20));
                solved += searched[n].verdict ? 1 : 0;
            }
        }
    }
    return solved;
}

/// A game of placing marks, with random size and end rules, whose threats a search can foresee.
Position random_placing_game(std::mt19937& random) {
    const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
    const auto shape = [&](const std::string& player) {
        const std::string first = pick({"east", "north", "northeast", "northwest"});
        const std::string second = pick({first, first, "east", "south"});
        return "(exists (?a ?b ?c - cell) (and (step ?a " + first + " ?b) (step ?b " + second + " ?c) (mark " + player +
               " ?a) (mark " + player + " ?b) (mark " + player + " ?c)))";
    };
    std::string rules = "(define (game placing) (:players p q) (:board " + pick({"3 3", "4 2", "2 4"}) + ")";
    rules +=
        "(:predicates (mark ?p - player ?c - cell)) (:action put :parameters (?c - cell) :notation (?c)"
        " :precondition (not (exists (?p - player) (mark ?p ?c))) :effect (mark mover ?c))";
    for (int rule = 0; rule < 3; ++rule) {
        rules += "(:end " + shape(pick({"opponent", "opponent", "p", "q"}));
        rules += pick({"(wins opponent)", "(wins opponent)", "(wins p)", "(loses opponent)", "(draw)"}) + ")";
    }
    return start_of_rules(rules + "(:end (stuck) " + pick({"(draw)", "(wins mover)", "(wins opponent)"}) + "))");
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

TEST_CASE("every method agrees with the definition") {
    CHECK(check_every_method(position_after("tictactoe", "b1 a1")) == 4 * 7);
    CHECK(check_every_method(start_of("nim", {{"heaps", 3}})) > 0);
    CHECK(check_every_method(start_of("kalah", {{"pits", 2}, {"seeds", 2}})) > 0);  // with extra turns
    check_every_method(start_of("frog", {{"width", 4}, {"height", 3}}));
    check_every_method(stacking_game());
    check_every_method(counter_game(5, true));

    int compared = 0;
    int solved = 0;
    for_random_games(200, [&](const Position& start) {
        const States states = count_states(start, {}, {.memory = 1500 << 10});
        if (start.game().players().size() > 2 || states.stop != Stop::complete || states.moves > 2000) return;
        solved += check_every_method(start);
        // Most random games are endless from the start, so the longest win in each is tried too.
        const Graph graph = graph_of(start);
        const std::vector<Verdict> verdicts = verdicts_by_definition(graph);
        solved += check_every_method(
            graph.nodes[std::ranges::max_element(verdicts, {}, &Verdict::plies) - verdicts.begin()].position);
        ++compared;
    });
    CHECK(compared > 20);
    CHECK(solved > 50);
}

TEST_CASE("looking ahead for threats never changes a verdict") {
    std::mt19937 random(1);
    int solved = 0;
    for (int game = 0; game < 12; ++game) {
        CAPTURE(game);
        solved += check_every_method(random_placing_game(random));
    }
    CHECK(solved > 200);
}

TEST_CASE("the result alone is found on threads and on ranks") {
    const Position start = start_of("hex", {{"size", 4}});
    const Solution whole = solve(start, {.every_move = true}, two_threads);
    const auto check_result = [&](const Solution& found) {
        CHECK(found.stop == Stop::complete);
        CHECK(found.verdict == Verdict{0});
        REQUIRE(found.best.size() == 1);
        CHECK(std::ranges::find(whole.moves, found.best[0], &MoveValue::move)->verdict->winner == 0);
    };
    check_result(solve(start, {.result_only = true}, two_threads));
    const auto find_result = [&](const Limits& limits, Cluster& cluster) {
        return solve(start, {.result_only = true}, limits, cluster);
    };
    for (const Solution& found : on_ranks(3, find_result)) check_result(found);

    const auto find_best = [&](const Limits& limits, Cluster& cluster) { return solve(start, {}, limits, cluster); };
    for (const Solution& found : on_ranks(2, find_best)) {
        CHECK(found.verdict == whole.verdict);
        CHECK(found.best == whole.best);
        check_line(start, found);
    }
}

TEST_CASE("one rank's limit stops a search on all") {
    const auto search = [&](Limits limits, Cluster& cluster) {
        if (cluster.rank() == 1) limits.time = std::chrono::milliseconds(20);
        return solve(start_of("connect4"), {}, limits, cluster).stop;
    };
    CHECK(on_ranks(3, search) == std::vector(3, Stop::time));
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
    const Solution searched = solve(start, {}, {.memory = 3 << 20});
    CHECK(searched.method == Solution::Method::search);
    CHECK(searched.verdict == Verdict{});
    CHECK(searched.best == Moves{"1", "2", "3", "4"});
    CHECK(searched.line.size() == 16);
    check_line(start, searched);
}

TEST_CASE("on one thread and in a given memory, a search is the same each time") {
    const Position start = start_of("connect4", {{"width", 5}, {"height", 4}});
    const auto nodes = [&] { return solve(start, {.result_only = true}, {.threads = 1, .memory = 64 << 20}).nodes; };
    const std::uint64_t first = nodes();
    CHECK(first > 0);
    CHECK(nodes() == first);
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
    CHECK(solve(start_of("connect4"), {}, {.memory = 1 << 10}).stop == Stop::memory);
}

TEST_CASE("a game for three is refused") { CHECK_INPUT_ERROR(solve(start_of("trails")), "3 players"); }
