// Each method of search alone, and what they are built on.
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/thinking/alpha_beta.hpp>
#include <precept/engine/search/thinking/monte_carlo.hpp>
#include <precept/engine/search/thinking/tutor.hpp>

#include <numeric>
#include <set>

#include "positions.hpp"

namespace searches_tests {
namespace {

using namespace precept;
using namespace precept::detail;

struct Bench {
    explicit Bench(Game of) : game(std::move(of)) {}

    Dilemma dilemma_in(const Match& match) {
        const std::span<const Word> position = words_of(match.position());
        Dilemma dilemma = {{position.begin(), position.end()}, {}};
        for (const LegalMove& move : match.history()) dilemma.past.push_back(hash_of_position(words_of(move.from())));
        dilemma.past.push_back(hash_of_position(position));
        Referee referee(rules, *machine);
        referee.begin(dilemma);
        referee.expand(position, 0, dilemma.children);
        referee.judge(dilemma.children);
        return dilemma;
    }

    LegalMove move_to(const Match& match, const Dilemma& dilemma, std::size_t child) const {
        const std::vector<LegalMove> moves = match.position().legal_moves();
        return *std::ranges::find(moves, dilemma.children.hashes[child],
                                  [](const LegalMove& move) { return hash_of_position(words_of(move.apply())); });
    }

    LegalMove by_tree_search(const Match& match, double effort) {
        const Dilemma dilemma = dilemma_in(match);
        return move_to(match, dilemma,
                       MonteCarlo::choice(std::array{tree.search(dilemma, 1, Allowance().within_effort(effort))}));
    }

    /// With weights that know nothing, so that only the search is tried.
    LegalMove by_alpha_beta(const Match& match, double effort) {
        const Weights weights(rules, *machine, survey);
        const Dilemma dilemma = dilemma_in(match);
        AlphaBeta search(rules, *machine, weights, table);
        return move_to(match, dilemma, search.choose(dilemma, 1, Allowance().within_effort(effort)).child);
    }

    Game game;
    const Rules& rules = rules_of(game);
    std::unique_ptr<Machine> machine = compiled_of(game).machine();
    Survey survey{rules, compiled_of(game), *machine};
    MonteCarlo tree{rules, compiled_of(game), *machine, survey, std::size_t{1} << 28};
    Transpositions table{1 << 20};
};

TEST_CASE("tree search stops once it has proved a draw") {
    Bench bench{Game::open("tictactoe")};
    const auto findings = bench.tree.search(bench.dilemma_in(Match(bench.game)), 1, Allowance().within_effort(1e6));
    CHECK(std::ranges::all_of(findings, [](const auto& move) { return move.is_proved && move.promise == 0.5; }));
}

TEST_CASE("both methods block a threat, and set up a double one") {
    Bench bench(bundled_game("connect4"));
    for (const auto method : {&Bench::by_tree_search, &Bench::by_alpha_beta}) {
        CHECK((bench.*method)(match_after("connect4", "1 7 1 7 1"), 300).name() == "1");
        CHECK(
            std::set<std::string>{"2", "5"}.contains((bench.*method)(match_after("connect4", "3 3 4 4"), 1000).name()));
    }
}

TEST_CASE("both methods keep the solver's result in small games, one with second turns among them") {
    for (const Game& game : {Game::open("tictactoe"), Game::open("nim", {{"heaps", 3}}),
                             Game::open("kalah", {{"pits", 2}, {"seeds", 3}})}) {
        Bench bench(game);
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            for (Match match(game); !match.outcome().finished();
                 match.play(random_move(match.position(), 99 * seed + match.history().size()))) {
                const Solution solution = solve(match.position(), {.every_move = true}, {.threads = 1});
                for (const auto method : {&Bench::by_tree_search, &Bench::by_alpha_beta}) {
                    const auto chosen =
                        std::ranges::find(solution.moves, (bench.*method)(match, 3000).name(), &MoveValue::move);
                    CHECK(chosen->verdict.value().winner == solution.verdict.value().winner);
                }
            }
        }
    }
}

TEST_CASE("tree search keeps the part of its tree that the game goes into") {
    Bench bench(bundled_game("connect4"));
    Match match(bench.game);
    match.play(bench.by_tree_search(match, 2000));
    const auto visits_before_searching = [&] {
        const auto findings = bench.tree.search(bench.dilemma_in(match), 1, Allowance().within_effort(0));
        return std::accumulate(findings.begin(), findings.end(), 0.0,
                               [](double sum, auto each) { return sum + each.visits; });
    };
    CHECK(visits_before_searching() > 50);
    match = match_after("connect4", "1 1 1");
    CHECK(visits_before_searching() == 0);
}

TEST_CASE("a sum that is kept up by differences equals one that is made afresh") {
    for (const char* name : {"connect4", "reversi", "draughts", "kalah", "lasca"}) {
        CAPTURE(name);
        Bench bench(bundled_game(name));
        SelfPlay practice(bench.rules, *bench.machine, bench.survey);
        while (practice.games() < 8) practice.step(0);
        std::vector<float> kept_up;
        std::vector<float> afresh;
        Appraiser(bench.rules, *bench.machine, practice.weights()).appraise(bench.survey.positions, kept_up);
        const auto last = std::span(bench.survey.positions).last(bench.rules.position_words);
        Appraiser(bench.rules, *bench.machine, practice.weights()).appraise(last, afresh);
        CHECK(afresh[0] != 0);
        CHECK(kept_up.back() == doctest::Approx(afresh[0]).epsilon(1e-3));
    }
}

TEST_CASE("self-play learns that pieces are worth having, or in a losing game worth losing") {
    const auto worth_of_a_pawn = [](const std::string& result) {
        Bench bench(Game::parse(R"((define (game g) (:format 1) (:players white black) (:board 4 5)
            (:predicates (pawn ?p - player ?c - cell)) (:legend ("W" (pawn white ?c)) ("B" (pawn black ?c)) ("."))
            (:init (diagram "BBBB" "BBBB" "...." "WWWW" "WWWW"))
            (:action go :parameters (?a ?b - cell) :effect (and (not (pawn mover ?a)) (not (pawn opponent ?b)) (pawn mover ?b))
              :precondition (and (pawn mover ?a) (not (pawn mover ?b)) (exists (?x - (range -1 1)) (leap ?a ?x (if (= mover white) 1 -1) ?b))))
            (:end (stuck) (wins )" +
                                result + ")))"));
        SelfPlay practice(bench.rules, *bench.machine, bench.survey);
        while (practice.games() < 200) practice.step(practice.games() / 200.0);
        std::vector<float> sums;
        for (const char* board : {R"({"board": ["BBBB", "....", "....", "WWWW", "WWWW"], "turn": "white"})",
                                  R"({"board": ["BBBB", "BBBB", "....", "....", "WWWW"], "turn": "white"})"}) {
            std::vector<float> sum;
            Appraiser(bench.rules, *bench.machine, practice.weights())
                .appraise(words_of(from_json(bench.game, board, {.unchecked = true}).position()), sum);
            sums.push_back(sum[0]);
        }
        return sums[0] - sums[1];
    };
    CHECK(worth_of_a_pawn("opponent") > 0);
    CHECK(worth_of_a_pawn("mover") < 0);
}

TEST_CASE("a contest chooses random games for Hex") {
    const Game game = Game::open("hex", {{"size", 9}});
    Tutor tutor(rules_of(game), compiled_of(game));
    CHECK(tutor.study(Allowance().within_effort(60'000)).weights == nullptr);
}

TEST_CASE("an estimate in the rules guides the computer where no end is in sight") {
    const auto first_move = [](const std::string& sign) {
        const Game game = Game::parse(
            R"((define (game walk) (:format 1) (:players a b) (:functions (at ?p - player) (clock) - (range 0 999))
            (:action on :effect (and (increase (at mover) 1) (increase (clock) 1))) (:action rest :effect (increase (clock) 1))
            (:end (= (clock) 999) (draw)) (:estimate far (?p - player) (* )" +
            sign + " (at ?p))))");
        return Computer(game).advise(Match(game), {.effort = 10}).move.name();
    };
    CHECK(first_move("1") == "on");
    CHECK(first_move("-1") == "rest");
}

TEST_CASE("the computer obeys match rules") {
    const auto move_in = [](const std::string& rule, const std::string& moves) {
        const Game game = Game::parse(R"((define (game lamp) (:format 1) (:players a b) (:functions (n) - (range 0 9))
            (:action wait) (:action up :effect (and (increase (n) 1) (progress))) (:end (= (n) 9) (draw)))" +
                                      rule + ")");
        Match match(game);
        REQUIRE_FALSE(match.replay(moves));
        return Computer(game).advise(match, {.effort = 300}).move.name();
    };
    CHECK(move_in("(:match (>= (quiet-plies) 1) (wins opponent))", "up") == "wait");
    CHECK(move_in("(:match (>= (quiet-plies) 1) (wins mover))", "up") == "up");
    CHECK(move_in("(:match (>= (repeats) 2) (wins opponent))", "up wait") == "wait");
    CHECK(move_in("(:match (>= (repeats) 2) (wins mover))", "up wait") == "up");
    CHECK(move_in("(:match (= (n) 2) (wins opponent))", "up") == "up");
    CHECK(move_in("(:match (= (n) 2) (wins mover))", "up") == "wait");
}

TEST_CASE("match rules count with chance and payoffs too, by effort or by time") {
    for (const char* more :
         {"(:end (= (n) 1) (pays (?p - player) (if (= ?p a) 5 -5)))", "(:chance never :precondition (= (n) 9))"}) {
        const Game game = Game::parse(R"((define (game g) (:format 1) (:players a b) (:functions (n) - (range 0 9))
            (:action wait) (:action up :effect (and (assign (n) 1) (progress))) (:end (= (n) 1) (draw))
            (:match (>= (quiet-plies) 1) (wins mover)))" +
                                      std::string(more) + ")");
        for (const std::uint64_t effort : {0, 1, 2, 3, 200})
            CHECK(Computer(game)
                      .advise(Match(game), {effort, effort}, {.time = std::chrono::milliseconds(50)})
                      .move.name() == "up");
    }
}

TEST_CASE("going round in circles is worth what a limit on quiet plies makes of it") {
    for (const auto& [winner, move] : {std::pair("a", "wait"), std::pair("b", "stop")}) {
        Match match(Game::parse(R"((define (game g) (:format 1) (:players a b) (:predicates (over))
            (:action wait) (:action stop :precondition (= mover a) :effect (over)) (:end (over) (draw))
            (:match (>= (quiet-plies) 100) (wins )" +
                                std::string(winner) + ")))"));
        REQUIRE_FALSE(match.replay("wait wait"));
        for (const std::uint64_t seed : {1, 2, 3})
            CHECK(Computer(match.game()).advise(match, {seed, 100}).move.name() == move);
    }
}

TEST_CASE("payoffs larger than any that the survey met are still told apart") {
    for (const char* payoff : {"(* 100 (pick))", "(- (* 10 (pick)) 900)"}) {
        const Game game =
            Game::parse(R"((define (game g) (:format 1) (:functions (pick) - (range 0 3) (clock) - (range 0 210))
            (:action choose :parameters (?n - (range 1 3)) :notation (?n) :precondition (= (pick) 0) :effect (assign (pick) ?n))
            (:action tick :precondition (> (pick) 0) :effect (increase (clock) 1))
            (:end (= (clock) 210) (pays (?p - player) )" +
                        std::string(payoff) + ")))");
        for (const std::uint64_t seed : {1, 2, 3})
            CHECK(Computer(game).advise(Match(game), {seed, 1000}).move.name() == "3");
    }
}

}  // namespace
}  // namespace searches_tests
