// The run-time names that came with release 1.1, used as the manual says. Those of 1.0 are in tests/mirror.
#include "positions.hpp"
#include "promised.hpp"
#include "scratch.hpp"

#include <precept/runtime.hpp>

#include <array>

namespace library_names {

using namespace precept;
using doctest::Approx;
using Numbers = std::vector<double>;
using Counts = std::vector<std::uint64_t>;

const Limits alone = {.threads = 1};

Game nim(int heaps) { return Game::open("nim", {{"heaps", heaps}}); }

TEST_CASE("back ends") {
    CHECK(name_of(Backend::assembler) == "assembler");
    CHECK(name_of(Backend::interpreter) == "interpreter");
    CHECK(name_of(Backend::plain) == "plain");
    CHECK(nim(2).backend() != Backend::plain);
    CHECK(nim(2).fallbacks() == 0);
    CHECK(Cluster::alone().allows_threads());
}

TEST_CASE("views") {
    const View view(match_after("kuhn", "3 1 check"), 1);
    CHECK((view.game().name() == "kuhn" && view.player() == 1 && view.turn() == 1));
    CHECK(
        (view.kind() == NodeKind::decision && !view.outcome().finished() && view.payoffs().empty() && !view.ending()));
    CHECK(view.history() == Words{"?", "1", "check"});
    CHECK(view.legal_moves() == Words{"bet", "check"});
    CHECK((!view.sees({"card", {"first"}}) && view.holds({"has-acted", {"first"}})));
    CHECK(in_one_line(view.facts()) + in_one_line(view.values()) == "(has-acted first)(= (card second) 1)");
    CHECK(view.drawing().find("card first = ?") != std::string::npos);
    CHECK((view.markings().size() == 2 && view.scoreboard().size() == 1 && view.notices().empty()));
    CHECK(*view.check("BET") == "bet");
    CHECK(describe(view) == "second to move");
    const std::vector<View::Possibility> possible = view.possibilities(100, 0, alone);
    REQUIRE(possible.size() == 2);
    CHECK((possible[0].probability == 0.5 && possible[0].position.turn() == 1));
    CHECK(*check_cells(View(match_after("tictactoe", "a1"), 1), {"b2"}) == "b2");
    CHECK(advise(View(match_after("kuhn", "1 3 bet"), 1), 0, {.threads = 1, .time = std::chrono::hours(1)}) == "call");
}

TEST_CASE("strategies") {
    const Game& kuhn = bundled_game("kuhn");
    CHECK(count_information_sets(kuhn, alone).by_player == Counts{6, 6});
    const Exploitation uniform = exploit(Strategy(kuhn), alone);
    CHECK((uniform.stop == Stop::complete && uniform.payoffs[0] == Approx(0.125)));
    CHECK((uniform.best_responses[0] == Approx(0.5) && uniform.nash_conv == Approx(11.0 / 12)));

    const Equilibrium found = equilibrium(kuhn, EquilibriumOptions{.accuracy = 0.001}, alone);
    CHECK((found.stop == Stop::complete && found.exploitability <= 0.001 && found.iterations > 0));
    CHECK(found.value == Approx(-1.0 / 18).epsilon(0.002));
    CHECK(strategy_from_json(kuhn, to_json(*found.strategy), "a source").game() == kuhn);

    const Strategy saved = load_strategy(kuhn, stored("release-1.1/kuhn-strategy.json"));
    CHECK(saved.odds(View(match_after(kuhn, "1 2"), 0))[0] == Approx(0.186615));
    CHECK(saved.choose(View(match_after(kuhn, "1 2 check bet"), 0), 0) == "fold");
}

TEST_CASE("expected payoffs") {
    const Position bet = match_after(Game::load(stored("release-1.1/gamble.pddl")), "bet").position();
    const Expectation found = expectation(bet, ExpectationOptions{.accuracy = 1e-6}, alone);
    const ExpectedValue value = found.value.value();
    CHECK((found.stop == Stop::complete && found.best.empty() && found.positions == 4));
    CHECK((value.low <= value.high && value.middle() == Approx(-1.0 / 3)));
    const Expectation::Move& lucky = found.moves.at(0);
    CHECK((lucky.move == "bet-1" && lucky.value.low == 1 && lucky.odds == Odds{1, 4}));
}

TEST_CASE("results, margins and saved jobs") {
    const Scratch files;
    const Checkpoint checkpoint = {.path = files.path("solve.job"), .interval = std::chrono::seconds(5)};
    const Solution solution = solve(nim(2).start(), {.result_only = true, .checkpoint = checkpoint}, alone);
    CHECK(solution.best == Words{"2:2"});
    const States states = count_states(nim(2).start(), {.checkpoint = {files.path("states.job")}}, alone);
    CHECK((states.positions == 12 && states.partial_ply == 0 && files.count_files() == 2));
    CHECK(count_tree(nim(2).start(), {}, alone).partial_ply == 0);

    const Margin lead =
        margin(match_after(Game::open("reversi", {{"size", 4}}), "a2 a1 b1").position(), MarginOptions{}, alone);
    CHECK((lead.stop == Stop::complete && lead.verdict->winner == 1 && lead.best == "a3"));
    CHECK((lead.least == 8 && lead.most == 8));
    CHECK(playouts(nim(4).start(), 5, {.max_plies = 2, .match_rules = true}, alone).unfinished == 5);
}

TEST_CASE("proofs") {
    const Proof broken = prove(nim(2).start(), "(> (size 1) 0)", ProofOptions{.depth = 3}, alone);
    CHECK((broken.stop == Stop::complete && broken.holds == false && broken.moves == Words{"1:1"}));
    CHECK(prove_reachable(nim(2).start(), "(= (size 2) 0)").moves == Words{"2:3"});
    const Proof sound = prove_never_stuck(Game::load(stored("release-1.1/gamble.pddl")).start());
    CHECK((sound.holds == true && sound.positions == 4 && sound.depth == 2));
}

TEST_CASE("the computer") {
    const Match match = match_after("tictactoe", "a1 b1 a2 b2");
    Computer computer(match.game());
    computer.prepare(10, alone);
    const Advice advice = Computer(computer).advise(match, {.seed = 1, .effort = 100, .strength = Strength::hard});
    CHECK((advice.move.name() == "a3" && !advice.hurried));
    static_assert(Strength::easy < Strength::medium && standard_thinking_time.count() == 1);
}

TEST_CASE("a series") {
    static_assert(Entrant{}.effort == Entrant::standard_effort);
    CHECK(Entrant::named("computer:10").name() == "computer:10");
    std::vector<int> first_seats;
    const SeriesOptions options = {
        .seed = 1, .max_plies = 9, .on_game = [&](std::uint64_t, const Match&, const std::vector<int>& seating) {
            first_seats.push_back(seating[0]);
        }};
    const Series series = play_series(Match(nim(1)), {Entrant::named("random"), {.effort = 10}}, 2, options, alone);
    CHECK(first_seats == std::vector{0, 1});
    CHECK((series.stop == Stop::complete && series.games == 2 && series.draws == 0 && series.unfinished == 0));
    CHECK((series.wins == Counts{1, 1} && series.payoffs == Numbers{0, 0}));
    const Share share = series.scores.at(0);
    CHECK((share.mean == 0.5 && share.low == Approx(0.09453) && share.high == Share::of(1, 2).high));
}

TEST_CASE("a study") {
    static_assert(standard_study_time.count() == 20);
    const Study found = study(Match(nim(1)), {.seed = 1, .effort = 10, .games = 6, .equals_only = false}, alone);
    CHECK((found.stop == Stop::complete && found.effort == 10 && found.games == 6 && found.unfinished == 0));
    CHECK((found.equals.games == 4 && found.equals.seats.at(0).mean == 1 && found.draws.mean == 0));
    CHECK((found.payoffs == Numbers{1, -1} && found.skill.mean == 1 && found.skill_games == 1));
    CHECK((found.length == 1 && found.lengths == Counts{0, 4} && found.length_at(0.5) == 1));
    CHECK((found.branching == 1 && found.branching_by_ply == Numbers{1}));
    const Study::Group& opening = found.openings.at(0);
    const Study::Use& use = found.actions.at(0);
    CHECK((opening.name == "1:1" && found.endings.size() == 1 && found.cells.empty()));
    CHECK((use.name == "take" && use.offered == 4 && use.chosen == 4));
}

TEST_CASE("a batch") {
    Batch batch(bundled_game("tictactoe"), 2, BatchOptions{.seed = 7, .max_plies = 2});
    const Actions& actions = batch.actions();
    CHECK((actions.size() == 9 && actions.name(4) == "b2" && actions.number("a2") == 1));
    CHECK(Actions(batch.game()).numbers(batch.position(0)).at(8) == std::vector{8});
    CHECK(batch.features() == Words{"(mark me ?c)", "(mark me+1 ?c)", "seat"});
    CHECK((batch.size() == 2 && batch.observation_size() == 27));
    CHECK(batch.observation_shape() == std::vector<std::size_t>{3, 3, 3});

    constexpr std::array<std::int32_t, 2> centre = {4, 4};
    batch.step(centre, std::array{false, true});
    CHECK((batch.turn()[0] == 0 && batch.turn()[1] == 1 && batch.legal()[4] && !batch.legal()[9 + 4]));
    std::array<std::uint8_t, 27> seen = {};
    batch.observe(batch.position(1), 0, seen);
    CHECK((seen[4] == 1 && batch.observations()[27 + 9 + 4] == 1));
    CHECK_THROWS_AS(batch.step(centre), IllegalAction);
    CHECK(IllegalAction(1, "a message").game() == 1);

    batch.step(batch.random_actions());
    CHECK((batch.done()[1] && batch.truncated()[1] && batch.payoffs()[2] == 0));
    CHECK(batch.final_position(1).facts().size() == 2);
    batch.restart(std::array{true, false});
    CHECK(batch.position(0) == batch.game().start());
}

TEST_CASE("a batch that starts from a position, and writes to the caller's memory") {
    Batch batch(position_after("tictactoe", "a1 b1 a2 b2"), 1);
    std::array<bool, 9> legal = {};
    std::array<std::uint8_t, 27> observations = {};
    std::array<std::int32_t, 1> turn = {};
    std::array<bool, 1> done = {}, truncated = {};
    std::array<float, 2> payoffs = {};
    batch.write_to(BatchBuffers{.legal = legal,
                                .observations = observations,
                                .turn = turn,
                                .done = done,
                                .truncated = truncated,
                                .payoffs = payoffs});
    batch.reset(1);
    batch.step(std::array{batch.actions().number("a3")});
    CHECK((done[0] && payoffs == std::array{1.0F, -1.0F}));
}

TEST_CASE("better plans") {
    const Task task = Task::load(stored("release-1.0/ferry.pddl"), stored("release-1.0/crossing.pddl"));
    std::int64_t last_cost = 0;
    const PlanSearch found =
        find_plan(task, {.improve = true, .on_plan = [&](const Plan& plan) { last_cost = plan.cost; }}, alone);
    CHECK((last_cost == 13 && found.optimal && found.reason.empty() && found.slow_reason.empty()));
    CHECK((!found.plan->real_cost && !validate(task, found.plan->text()).real_cost));
}

TEST_CASE("leaks and costs in lint") {
    const LintReport report = lint(Game::parse(R"((define (game peek) (:predicates (lit) (tossed)) (:secret (lit))
        (:chance toss :parameters (?n - (range 0 1)) :precondition (not (tossed))
          :effect (and (tossed) (when (= ?n 1) (lit))))
        (:action wait) (:action look :precondition (lit))))"));
    CHECK(report.findings.at(0).kind == Finding::Kind::leak);
    const RuleCost& cost = report.costs.at(0);
    CHECK((!cost.rule.empty() && !cost.place.empty() && cost.share > 0 && cost.advice.empty()));
}

TEST_CASE("the symmetries of hexagons") {
    const std::vector<Symmetry> found = symmetries(Game::open("yavalath", {{"side", 3}}));
    for (const Symmetry each : {Symmetry::sixth_turn, Symmetry::third_turn, Symmetry::two_thirds_turn,
                                Symmetry::five_sixths_turn, Symmetry::mirror_steep, Symmetry::mirror_shallow})
        CHECK(std::ranges::count(found, each) == 1);
}

}  // namespace library_names
