#include <precept/engine/search/chance/layered_values.hpp>
#include <precept/search.hpp>

#include <array>
#include <random>

#include "positions.hpp"

namespace expectation_tests {
namespace {

using namespace precept;

void check_value(const Position& position, double expected, double within) {
    const Expectation found = expectation(position, {.accuracy = 1e-7});
    const ExpectedValue value = found.value.value_or(ExpectedValue{1, -1});
    CHECK(found.stop == Stop::complete);
    CHECK(value.high - value.low <= 1e-7);
    CHECK(value.low <= expected + within);
    CHECK(value.high >= expected - within);
}

/// Holds the value in every layout of the work, with the layers as small as the game allows.
void check_layerings(const Position& position, double expected, double within) {
    for (const bool folds : {false, true}) {
        detail::Budget budget({.threads = 2});
        const detail::Bounds value = detail::value_by_layers({position}, 1e-7, budget, {1, folds}).bounds.at(0);
        CHECK(value.gap() <= 1e-7);
        CHECK(value.low <= expected + within);
        CHECK(value.high >= expected - within);
    }
}

/// A game that is only a small graph, with cycles of every kind.
struct RandomGraph {
    enum Kind { first, second, chance, end };
    struct Vertex {
        Kind kind = end;
        int payoff = 0;
        std::vector<std::pair<int, int>> edges;  // where to, and with what weight
    };

    explicit RandomGraph(unsigned seed) {
        std::mt19937 random(seed);
        vertices.resize(4 + random() % 10);
        for (Vertex& vertex : vertices) {
            vertex.kind = static_cast<Kind>(random() % 7 / 2);
            vertex.payoff = static_cast<int>(random() % 7) - 3;
            for (unsigned n = 1 + random() % 3; n > 0; --n)
                vertex.edges.emplace_back(random() % vertices.size(), 1 + random() % 3);
        }
    }

    std::string turn_at(int vertex) const { return vertices[vertex].kind == second ? "(turn b)" : "(turn a)"; }

    std::string rules() const {
        std::string text =
            "(define (game graph) (:players a b) (:functions (at) - (range 0 20)) (:init " + turn_at(0) + ")";
        for (int from = 0, moves = 0; from < std::ssize(vertices); ++from) {
            const Vertex& vertex = vertices[from];
            const std::string here = "(= (at) " + std::to_string(from) + ")";
            if (vertex.kind == end)
                text += "(:end " + here + " (pays (?p - player) (* (if (= ?p a) 1 -1) " +
                        std::to_string(vertex.payoff) + ")))";
            for (const auto& [to, weight] : vertex.edges) {
                const std::string name = " m" + std::to_string(moves++);
                text += vertex.kind == chance ? "(:chance" + name + " :weight " + std::to_string(weight)
                                              : "(:action" + name;
                text += " :precondition " + here + " :effect (and (assign (at) " + std::to_string(to) + ")" +
                        turn_at(to) + "))";
            }
        }
        return text + ")";
    }

    /// The value of the game that is cut off, unpaid, after very many plies. It tends to that of the endless one.
    double value() const {
        std::vector<double> values(vertices.size());
        for (int ply = 0; ply < 5000; ++ply) {
            const std::vector<double> later = values;
            for (std::size_t at = 0; at < vertices.size(); ++at) {
                const Vertex& vertex = vertices[at];
                double most = -9, least = 9, sum = 0, total = 0;
                for (const auto& [to, weight] : vertex.edges) {
                    most = std::max(most, later[to]);
                    least = std::min(least, later[to]);
                    sum += weight * later[to];
                    total += weight;
                }
                values[at] = std::array{most, least, sum / total, 1.0 * vertex.payoff}[vertex.kind];
            }
        }
        return values[0];
    }

    std::vector<Vertex> vertices;
};

TEST_CASE("the bundled games have their known values") {
    check_value(Game::open("pig", {{"target", 20}}).start(), 0.231118, 1e-6);
    check_value(Game::open("ur", {{"pieces", 2}}).start(), 0.037146, 1e-6);
    check_value(Game::open("twenty48", {{"size", 2}, {"goal", 32}}).start(), -0.834225, 1e-6);
}

TEST_CASE("the value is the same however the work is parted into layers") {
    check_layerings(Game::open("pig", {{"target", 20}}).start(), 0.231118, 1e-6);
    check_layerings(Game::open("ur", {{"pieces", 2}}).start(), 0.037146, 1e-6);
    check_layerings(Game::open("twenty48", {{"size", 2}, {"goal", 32}}).start(), -0.834225, 1e-6);
}

TEST_CASE("threads sweep a large component together") {
    // Each step of a walk round a ring ends the game one time in two, with a win three times as likely as a loss.
    const Game ring = Game::parse(R"((define (game ring) (:players walker)
        (:functions (at) - (range 0 69999) (result) - (range 0 2))
        (:chance walk :parameters (?n - (range 1 4)) :effect (assign (at) (mod (+ (* (at) 3) ?n) 70000)))
        (:chance stop :parameters (?r - (range 1 2)) :notation ("stop" ?r) :weight (if (= ?r 1) 3 1)
          :effect (and (assign (at) 0) (assign (result) ?r)))
        (:end (> (result) 0) (pays (?p - player) (if (= (result) 1) 1 -1)))))");
    const Expectation found = expectation(ring.start(), {}, {.threads = 2});
    CHECK(found.positions == 70002);
    CHECK(found.value.value_or(ExpectedValue{}).middle() == doctest::Approx(0.5).epsilon(1e-6));
}

TEST_CASE("without chance the value is the solver's result, endless play included") {
    check_value(bundled_game("tictactoe").start(), 0, 0);
    check_value(bundled_game("frog").start(), 1, 0);
    CHECK(expectation(position_after("tictactoe", "a1")).best == std::vector<std::string>{"b2"});
}

TEST_CASE("the bounds meet at the right value on random graphs, whoever can keep play going for ever") {
    for (unsigned seed = 0; seed < 150; ++seed) {
        const RandomGraph graph(seed);
        INFO(graph.rules());
        check_layerings(Game::parse(graph.rules()).start(), graph.value(), 1e-6);
    }
}

TEST_CASE("each outcome has its odds and its value, which average to the position's") {
    const Position rolling = match_after(Game::open("pig", {{"target", 10}}), "roll").position();
    const Expectation found = expectation(rolling);
    double mean = 0;
    for (const Expectation::Move& move : found.moves) mean += move.odds.value_or(Odds{}).value() * move.value.middle();
    CHECK(mean == doctest::Approx(found.value.value_or(ExpectedValue{}).middle()).epsilon(1e-6));
    CHECK(found.best.empty());
}

TEST_CASE("a game with no single value is refused, and a limit stops the job") {
    CHECK_INPUT_ERROR(expectation(bundled_game("trails").start()), "only a game of one or two");
    CHECK_INPUT_ERROR(
        expectation(Game::parse("(define (game g) (:players a b) (:end (and) (pays (?p - player) 2)))").start()),
        "payoffs of 2 and 2, which do not sum to zero");
    CHECK_INPUT_ERROR(expectation(bundled_game("pig").start(), {.accuracy = 0}), "at least 1e-12");
    const Expectation stopped = expectation(bundled_game("ur").start(), {}, {.memory = 4 << 20});
    CHECK(stopped.stop == Stop::memory);
    CHECK_FALSE(stopped.value);
}

TEST_CASE("the computer takes the better odds, by solving and by random games") {
    const Game game = Game::parse(R"((define (game bets) (:players a b) (:functions (odds) (result) - (range 0 3))
        (:action bet :parameters (?n - (range 1 3)) :notation ("bet" ?n) :precondition (= (odds) 0) :effect (assign (odds) ?n))
        (:chance spin :parameters (?r - (range 1 2)) :weight (if (= ?r 1) (* 4 (mod (odds) 3)) 3)
          :precondition (> (odds) 0) :effect (assign (result) ?r))
        (:end (= (result) 1) (wins a)) (:end (= (result) 2) (wins b))))");
    CHECK(advise(game.start()).move.name() == "bet2");
    CHECK(Computer(game).advise(Match(game), {.effort = 3000}).move.name() == "bet2");
}

}  // namespace
}  // namespace expectation_tests
