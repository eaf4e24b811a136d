// Wordings that need more than shifts and masks: each gives the plain evaluator's answers, on the fast path.
#include <precept/engine/mirror/inspection/lint.hpp>

#include "machines.hpp"
#include "positions.hpp"

namespace wording_tests {
namespace {

using namespace precept;
using detail::Word;

/// Follows a random game, and compares the machines, and the drawn moves if `draws`, in each of its positions.
void check_fast(const std::string& rules_text, bool draws = false) {
    INFO(rules_text);
    const Game game = Game::parse(rules_text);
    const detail::Rules& rules = detail::rules_of(game);
    const detail::Compiled reference(rules, Backend::plain);
    detail::SlowRecord record;
    const detail::Executable executable(rules, {fastest_backend(), std::numeric_limits<int>::max()}, record);
    std::vector<Word> positions;
    std::mt19937 random(1);
    int drawn = 0;
    Position position = game.start();
    for (int ply = 0; ply < 30; ++ply) {
        positions.insert(positions.end(), detail::words_of(position).begin(), detail::words_of(position).end());
        drawn += check_random_moves(executable, detail::words_of(position).data());
        const std::vector<LegalMove> moves = position.legal_moves();
        position = moves.empty() ? game.start() : moves[random() % moves.size()].apply();
    }
    check_numbered_moves(*detail::compiled_of(game).machine(), *reference.machine(), positions, rules.position_words);
    CHECK(game.backend() == fastest_backend());
    CHECK(detail::compiled_of(game).fallbacks() == 0);
    CHECK((drawn > 0 || !draws));
}

std::string placing(const std::string& board, const std::string& test, const std::string& more = "") {
    return "(define (game g) (:players a b) (:board " + board + R"() (:predicates (on ?p - player ?c - cell))
        (:functions (height ?c - cell) - (range -1 5) (turns) - (range 0 3))
        (:init (forall (?c - cell) (and (when (= (mod (index ?c) 3) 0) (on a ?c)) (when (= (mod (index ?c) 7) 1) (on b ?c))
                                        (assign (height ?c) (- (mod (* 5 (index ?c)) 7) 1)))))
        (:derived (near ?c ?n - cell) (or (beside ?c ?n) (cornerwise ?c ?n)))
        (:derived (crowd ?p - player ?c - cell) - number (count (?n - cell) (and (near ?c ?n) (on ?p ?n))))
        (:action pass :effect (assign (turns) (mod (+ (turns) 1) 4)))
        (:action put :parameters (?c - cell) :precondition (and (not (on mover ?c)) )" +
           test + ") :effect (and (on mover ?c) (not (on opponent ?c))))" + more + ")";
}

TEST_CASE("numbers that differ from cell to cell are compared for all cells at once") {
    for (const char* test :
         {"(= (crowd a ?c) 2)", "(< (crowd mover ?c) (crowd opponent ?c))",
          "(>= (+ (crowd a ?c) (* 3 (crowd b ?c))) 7)", "(<= (- (rank ?c) (crowd a ?c)) (turns))",
          "(> (crowd b ?c) (/ 4 (- (file ?c) 2)))", "(= (if (on a ?c) (height ?c) (- (crowd b ?c))) (- (turns) 1))",
          "(> (sum (?n - cell) (beside ?c ?n) (height ?n)) 8)",
          "(exists (?n - cell) (and (step ?c east ?n) (<= (height ?n) (+ (height ?c) 1))))"}) {
        for (const char* board : {"4 4", "9 8 :where (not (= ?c c2))"}) check_fast(placing(board, test));
        for (const RuleCost& cost : lint(Game::parse(placing("4 4", test)), {.effort = 0}).costs)
            CHECK(cost.advice.empty());
    }
}

TEST_CASE("can tries the invariants, through steps and through another can") {
    const std::string apart =
        "(:invariant apart (not (exists (?c - cell) (and (on mover ?c) (> (crowd mover ?c) 3)))))";
    check_fast(placing("4 3", "(not (can (grow ?c)))", apart + R"(
        (:action grow :parameters (?from ?to - cell) :precondition (and (beside ?from ?to) (on opponent ?to))
          :effect (and (on mover ?to) (not (on opponent ?to)) (then (more ?to))))
        (:step more :parameters (?from ?to - cell) :notation ("-" ?to) :precondition (step ?from north ?to)
          :effect (when (can (pass)) (on mover ?to)))
        (:action rest :precondition (not (can (put))))
        (:end (and (= (turns) 3) (not (can (more a1)))) (draw)))"));
}

TEST_CASE("a can that leaves open what a step's name does not show is no clash of names") {
    check_fast(placing("4 4", "(can (pile ?c))", R"((:invariant low (< (turns) 3))
        (:step pile :parameters (?c - cell ?n - (range 1 2)) :notation ("+") :effect (assign (turns) ?n)))"));
}

TEST_CASE("a drawn step may ask a recursive fact about the cell that was drawn") {
    check_fast(R"((define (game g) (:players a b) (:board 3 2) (:predicates (on ?c - cell) (seen ?c - cell))
        (:derived (joined ?c ?to - cell) (or (= ?c ?to) (exists (?n - cell) (and (beside ?c ?n) (on ?n) (joined ?n ?to)))))
        (:action put :parameters (?c - cell) :precondition (not (on ?c)) :effect (and (on ?c) (then (look ?c))))
        (:step look :parameters (?from ?at - cell) :notation (">" ?at) :precondition (cornerwise ?from ?at)
          :effect (when (joined ?at ?from) (seen ?at)))))",
               true);
}

TEST_CASE("a game that is cut short is stuck if none of its moves keeps the invariants") {
    check_fast(R"((define (game g) (:players a b) (:functions (n) - (range 0 9))
        (:action add :parameters (?by - (range 1 2)) :notation (?by) :effect (increase (n) ?by))
        (:invariant small (< (n) 5)) (:end (stuck) (wins opponent)) (:end (>= (n) 3) (draw))))",
               true);
}

const std::string liberties = R"((:derived (breathes ?p - player ?c ?x - cell)
    (and (on ?p ?c) (exists (?n - cell) (and (beside ?c ?n)
      (or (not (or (on a ?n) (on b ?n) (= ?n ?x))) (breathes ?p ?n ?x)))))))";

TEST_CASE("a random move tests a costly precondition for its one candidate") {
    const std::string rules =
        placing("5 4", "(exists (?n - cell) (and (beside ?c ?n) (breathes mover ?n ?c)))", liberties);
    check_fast(rules, true);
    const RuleCost dearest = lint(Game::parse(rules, {}, "g.pddl"), {.effort = 0}).costs.at(0);
    CHECK(dearest.rule == "the fact 'breathes'");
    CHECK(dearest.place.starts_with("g.pddl:8:"));
    CHECK(dearest.share > 0.5);
    CHECK(dearest.advice.starts_with("It is solved once for each place"));
}

TEST_CASE("a chain of steps that offers no choice is drawn, however long it is, and one that does is listed") {
    const auto counting = [](const std::string& choice) {
        return R"((define (game g) (:players a b) (:types small - (range 0 30)) (:functions (total) - (range 0 6))
            (:action say :parameters (?n - small) :notation (?n) :effect (then (count-down ?n)))
            (:step count-down :parameters (?n - small ?by - (range 1 2)) :notation ("/" ?by)
              :precondition (and (> ?n 0) )" +
               choice + R"() :effect (and (assign (total) (mod (+ (total) ?by) 7)) (then (count-down (- ?n 1)))))))";
    };
    check_fast(counting("(= ?by 1)"), true);
    const Game branching = Game::parse(counting("(or (= ?by 1) (= ?n 3))"));
    detail::SlowRecord record;
    const detail::Executable executable(detail::rules_of(branching), {fastest_backend(), 100'000}, record);
    CHECK_FALSE(executable.random_move(0).routine);
}

TEST_CASE("lint says when a cell is tied to nothing") {
    const std::string rules =
        placing("6 6", "(exists (?n - cell) (and (on a ?n) (or (on b ?c) (< (file ?n) (rank ?c)) (on b ?n))))");
    const RuleCost dearest = lint(Game::parse(rules), {.effort = 0}).costs.at(0);
    CHECK(dearest.rule == "the precondition of 'put'");
    CHECK(dearest.advice.starts_with("One of its cells may lie anywhere"));
}

}  // namespace
}  // namespace wording_tests
