// What a player sees, and that nothing else reaches them.
#include <precept/inspect.hpp>
#include <precept/search.hpp>

#include <functional>

#include "positions.hpp"

namespace secrets_tests {
namespace {

using namespace precept;
using Names = std::vector<std::string>;

View view_after(const std::string& game, const std::string& moves, int player) {
    return {match_after(game, moves), player};
}

Game game_with(const std::string& sections) {
    return Game::parse(R"((define (game g) (:players a b) (:types side - (range 1 2))
        (:predicates (done) (chosen ?n - side) (fixed)) (:timeless (fixed)) (:derived (any) (done)))" +
                       sections + ")");
}

/// Everything that a view says, the answers to some wrong moves included.
std::string all_said_by(const View& view) {
    std::string text = view.drawing() + describe(view) + in_one_line(view.facts()) + in_one_line(view.values());
    for (const Names& names : {view.history(), view.legal_moves()})
        for (const std::string& name : names) text += " " + name;
    for (const char* move : {"fold", "call", "raise", "bet", "1", "2", "1x1", "liar", "stay", "b2", "nonsense"})
        text += view.check(move) ? *view.check(move) : view.check(move).refusal().message();
    return text;
}

TEST_CASE("a view has the player's own card, and neither the other's nor its deal") {
    const View view = view_after("kuhn", "3 1 check", 1);
    CHECK(view.history() == Names{"?", "1", "check"});
    CHECK(in_one_line(view.values()) == "(= (card second) 1)");
    CHECK(view.drawing().find("card first = ?") != std::string::npos);
    CHECK(view.legal_moves() == Names{"bet", "check"});
    CHECK(view.check("call").refusal().reason == "there is no bet to call");
    CHECK(*view.check("BET") == "bet");
    CHECK(view_after("kuhn", "3 1 check", 0).legal_moves().empty());
    CHECK(view_after("kuhn", "3 1 check check", 1).sees({"card", {"first"}}));
    CHECK_FALSE(view_after("kuhn", "3 1 bet fold", 1).sees({"card", {"first"}}));
    CHECK(view_after("kuhn", "3 1 bet fold", 1).payoffs() == std::vector<double>{1, -1});
}

TEST_CASE("asking a view for a hidden fact is refused, whether or not it holds") {
    const View view = view_after("rps", "rock", 1);
    for (const char* sign : {"rock", "paper"})
        CHECK_INPUT_ERROR(view.holds({"threw", {"first", sign}}), "is hidden from second");
    CHECK_INPUT_ERROR(view.holds({"is-ahead", {"first"}}), "is derived");
    CHECK(view.holds({"beats", {"rock", "scissors"}}));
    CHECK_FALSE(view.holds({"threw", {"second", "rock"}}));
    CHECK_INPUT_ERROR(View(Match(bundled_game("rps")), 2), "no player number 2");
}

TEST_CASE("histories that a player cannot tell apart give that player the same bytes") {
    const std::map<std::string, int> depths = {{"kuhn", 9},  {"rps", 9},       {"monty-hall", 9},
                                               {"leduc", 5}, {"goofspiel", 3}, {"liars-dice", 3}};
    for (const auto& [name, plies] : depths) {
        Match match(bundled_game(name));
        std::map<std::pair<int, std::string>, std::string> said;
        int repeats = 0;
        const std::function<void(int)> walk = [&](int left) {
            for (int player = 0; player < std::ssize(match.game().players()); ++player) {
                const View view(match, player);
                const std::string text = all_said_by(view);
                const auto [earlier, is_new] = said.emplace(std::pair(player, detail::recollection_of(view)), text);
                // What the end pays is told to everyone, and may show what the facts do not.
                if (!is_new && !view.outcome().finished()) CHECK(earlier->second == text);
                repeats += is_new ? 0 : 1;
            }
            for (const LegalMove& move : left > 0 ? match.position().legal_moves() : std::vector<LegalMove>()) {
                match.play(move);
                walk(left - 1);
                match.undo();
            }
        };
        walk(plies);
        CHECK(repeats > 0);
    }
}

TEST_CASE("the steps of a secret move stay secret, unless they say who sees them") {
    const auto seen_with = [](const std::string& step) {
        const Game game = game_with(R"((:action go :seen-as ("hm") :effect (then (pick)))
            (:step pick :parameters (?n - side) :notation ("/" ?n) :effect (chosen ?n) )" +
                                    step + ")");
        return View(match_after(game, "go/2"), 1).history().back();
    };
    CHECK(seen_with("") == "hm");
    CHECK(seen_with(R"(:seen-as ("/?"))") == "hm/?");
    CHECK(seen_with(":seen-by (?v (= ?n 2))") == "hm/2");
}

TEST_CASE("the positions that a view allows have their right probabilities") {
    std::map<std::string, double> prize;
    for (const auto& [position, probability] : view_after("monty-hall", "hide1 1 open3", 0).possibilities())
        for (const char* door : {"1", "2", "3"}) prize[door] += position.holds({"prize", {door}}) ? probability : 0;
    CHECK(prize["1"] == doctest::Approx(1.0 / 3));
    CHECK(prize["2"] == doctest::Approx(2.0 / 3));
    CHECK(prize["3"] == 0);

    const Match match = match_after(Game::load("docs/examples/phantom.pddl"), "b2 b2 a1 c3 a3");
    const View view(match, 0);
    CHECK(view.drawing().find('O') == std::string::npos);
    const auto exact = view.possibilities();
    CHECK(exact.size() == 21);  // o found the centre, and has two of the seven cells that x has not tried
    CHECK(std::ranges::count(exact, match.position(), &View::Possibility::position) == 1);
    const auto few = view.possibilities(5, 1);
    CHECK(few.size() <= 5);
    for (const View::Possibility& each : few)
        CHECK(std::ranges::count(exact, each.position, &View::Possibility::position) == 1);
    CHECK_INPUT_ERROR(View(Match(match.position()), 0).possibilities(), "did not begin at the game's start");
}

TEST_CASE("a sample of the possibilities has their probabilities") {
    // Three hidden dice, loaded, and then whether they add up to more than 9. There are 216 positions at that point.
    const Game game = Game::parse(R"((define (game dice) (:players a) (:types die - (range 1 3))
        (:predicates (high)) (:functions (shows ?d - die) - (range 0 6) (thrown) - (range 0 4)) (:secret (shows ?d))
        (:chance throw :parameters (?n - (range 1 6)) :weight ?n :seen-as ("?") :precondition (< (thrown) 3)
          :effect (and (increase (thrown) 1) (assign (shows (+ (thrown) 1)) ?n)))
        (:action ask :precondition (= (thrown) 3)
          :effect (and (increase (thrown) 1) (when (> (sum (?d - die) (and) (shows ?d)) 9) (high))))))");
    const View view(match_after(game, "1 2 3 ask"), 0);
    const auto mean_of_first_die = [&](std::size_t most, int samples) {
        double sum = 0;
        for (int seed = 0; seed < samples; ++seed)
            for (const auto& [position, probability] : view.possibilities(most, seed))
                sum += probability * std::stoi(position.values().front().value);
        return sum / samples;
    };
    // Summed over all 216 throws by their weights. With fair dice it would be 2.48.
    CHECK(mean_of_first_die(216, 1) == doctest::Approx(2.7076).epsilon(0.001));
    CHECK(mean_of_first_die(200, 60) == doctest::Approx(2.7076).epsilon(0.03));
}

TEST_CASE("hands are guessed that fit every card played from a full deck") {
    Match match(Game::load("docs/examples/whist.pddl"));
    for (int ply = 0; ply < 52 + 30; ++ply) match.play(random_move(match.position(), ply));
    const View view(match, match.position().turn());
    const auto guesses = view.possibilities(200, 1);
    CHECK(guesses.size() > 1);
    for (const View::Possibility& guess : guesses) {
        CHECK(guess.position.facts().size() == match.position().facts().size());
        CHECK(View(Match(guess.position), view.player()).facts() == view.facts());
        for (const LegalMove& move : match.history().subspan(52))
            for (const std::string& player : match.game().players())
                CHECK_FALSE(guess.position.holds(
                    {"holds", {player, move.actions()[0].arguments[0], move.actions()[0].arguments[1]}}));
    }
}

TEST_CASE("the computer is given a view, and plays by equilibrium or by random games") {
    CHECK_INPUT_ERROR(advise(position_after("kuhn", "1 2")), "must be given a player's View");
    CHECK(advise(view_after("monty-hall", "hide1 1 open3", 0)) == "switch");
    const Match three = match_after(bundled_game("kuhn").with({{"players", 3}}), "1 4 2 bet");
    CHECK(advise(View(three, 1), 0, {.time = std::chrono::milliseconds(20)}) == "call");
    CHECK_THROWS_AS(advise(View(three, 0)), Refused);
}

TEST_CASE("lint and the solver find legal moves that depend on a secret") {
    const Game game = game_with(R"((:secret (chosen ?n))
        (:chance toss :parameters (?n - side) :seen-as ("?") :precondition (not (exists (?m - side) (chosen ?m))) :effect (chosen ?n))
        (:action peek :precondition (and (chosen 1) (not (done))) :effect (done))
        (:action stop :precondition (not (done)) :effect (done)))");
    const std::vector<Finding> findings = lint(game).findings;
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].kind == Finding::Kind::leak);
    CHECK(findings[0].message == "whether 'peek' is legal depends on facts that a does not see");
    CHECK_INPUT_ERROR(equilibrium(game), "a cannot tell '1' from '2'");
}

TEST_CASE("a faulty secret is refused") {
    CHECK_INPUT_ERROR(game_with("(:secret (chosn ?n))"), "did you mean 'chosen'?");
    CHECK_INPUT_ERROR(game_with("(:secret (chosen))"), "takes 1 argument");
    CHECK_INPUT_ERROR(game_with("(:secret (chosen 1))"), "expected a variable");
    CHECK_INPUT_ERROR(game_with("(:secret (any))"), "is derived");
    CHECK_INPUT_ERROR(game_with("(:secret (fixed))"), "every player knows");
    CHECK_INPUT_ERROR(game_with("(:secret (done)) (:secret (done))"), "already a secret");
    CHECK_INPUT_ERROR(game_with("(:secret (done) :seen-by (done))"), "a variable for the viewer and a condition");
    CHECK_INPUT_ERROR(game_with("(:secret)"), "expected (:secret (NAME ?x...))");
    CHECK_INPUT_ERROR(game_with("(:action m :seen-by a)"), "a variable for the viewer and a condition");
}

TEST_CASE("a view has the marks, scores and notices that rest on nothing hidden") {
    Match match(Game::parse(R"((define (game table) (:format 1) (:players a b) (:board 1 1)
        (:functions (card ?p - player) (pot) - (range 1 9)) (:init (= (card a) 4) (= (card b) 7))
        (:secret (card ?p) :seen-by (?v (= ?v ?p)))
        (:derived (is-high) (exists (?p - player) (< (card ?p) 5)))
        (:action wait)
        (:draw cards (?p - player) (and) (card (card ?p) ?p)) (:draw dice (?p - player) (and) (die (card ?p) ?p))
        (:draw piles (?p - player) (and) (pile a1 (card ?p) ?p)) (:draw notes () (and) (note a1 "pot " (pot)))
        (:score held (?p - player) (card ?p)) (:score pot (?p - player) (pot))
        (:notice high (is-high) "Low") (:notice small (< (pot) 2) "Small")))"));
    const auto in_words = [](const std::vector<Marking>& markings) {
        std::string words;
        for (const Marking& each : markings) words += each.rule + ":" + each.text + std::to_string(each.count) + " ";
        return words;
    };
    const View view(match, 0);
    CHECK(in_words(match.position().markings()) == "cards:40 cards:70 dice:4 dice:7 piles:4 piles:7 notes:pot 10 ");
    CHECK(in_words(view.markings()) == "cards:40 cards:0 dice:4 dice:0 piles:4 notes:pot 10 ");
    CHECK(view.scoreboard() == std::vector<Position::Score>{{"pot", {1, 1}}});
    CHECK(view.notices() == std::vector<Position::Notice>{{"small", "Small"}});
}

}  // namespace
}  // namespace secrets_tests
