// Rules under which a move's legality depends on the other moves, or on the replies.

#include <precept/search.hpp>

#include "helpers.hpp"

namespace language_tests {
namespace {

/// The moves, which the fast path must count as it lists them.
std::string counted_moves(const Position& position) {
    CHECK(perft(position, 1).leaves == position.legal_moves().size());
    CHECK(position.game().backend() != Backend::plain);
    CHECK(position.game().fallbacks() == 0);
    return move_names(position);
}

TEST_CASE("only the moves that score highest are legal, and a later :best breaks ties") {
    const std::string rules = R"((:types n - (range 1 6)) (:functions (x) - (range 0 6))
        (:action set :parameters (?n - n) :notation (?n) :effect (assign (x) ?n))
        (:invariant not-six (< (x) 6)) (:best half (/ (x) 2)))";
    CHECK(counted_moves(start_of(rules)) == "4 5");
    const Position start = start_of(rules + "(:best small (- (x)))");
    CHECK(counted_moves(start) == "4");
    CHECK(start.check("3").refusal().reason == "another move does better by half");
    CHECK(start.check("5").refusal().condition == "small");
    CHECK(holds(start, "(can (set 1))"));                                            // it is possible, though not legal
    CHECK(counted_moves(start_of(rules + "(:best odd (/ 1 (mod (x) 2)))")) == "5");  // no value scores lowest
}

TEST_CASE("routes from one start to one position are one move, which any of them names") {
    const std::string rules = R"((:types n - (range 1 2) left - (range 1 2)) (:functions (total) - (range 0 9))
        (:step add :parameters (?left - left ?n - n) :notation ("+" ?n)
          :effect (and (increase (total) ?n) (then (add (- ?left 1)))))
        (:action begin :parameters (?n - n) :notation ((letter ?n)) :precondition (= (total) 0) :effect (then (add 2)))";
    CHECK(perft(start_of(rules + ")"), 1).leaves == 8);
    const Position start = start_of(rules + ":routes merged)");
    CHECK(counted_moves(start) == "a+1+1 a+1+2 a+2+2 b+1+1 b+1+2 b+2+2");
    CHECK(start.check("b+2+1")->name() == "b+1+2");
    CHECK_SAYS(mistakes_in("(:step s :routes merged)"), "belongs in an :action");
}

TEST_CASE("a move may have to leave the next player a reply") {
    const Position start = start_of(R"((:players a b) (:types n - (range 1 3)) (:functions (heap) - (range 0 9))
        (:init (= (heap) 3))
        (:action take :parameters (?n - n) :notation (?n) :precondition (<= ?n (heap))
          :effect (decrease (heap) ?n) :leaves (not (stuck)))
        (:end (stuck) (wins opponent)))");
    CHECK(counted_moves(start) == "1 2");
    CHECK(start.check("3").refusal().kind == Refusal::Kind::invariant);
    // Taking the last counter is illegal, yet it counted as a reply: `stuck` in a :leaves ignores :leaves.
    const Position last = after(start, "2");
    CHECK(counted_moves(last).empty());
    CHECK(last.outcome() == Outcome{Status::won, 0});
    CHECK(solve(start).verdict == Verdict{0, 1});
}

TEST_CASE("a :best or a :leaves that favours one side of the board breaks its symmetry") {
    const auto symmetries_with = [](const std::string& keywords, const std::string& sections) {
        return symmetries(start_of("(:board 3 3) (:predicates (on ?c - cell))"
                                   "(:action put :parameters (?c - cell) :effect (on ?c) " +
                                   keywords + ")" + sections)
                              .game())
            .size();
    };
    CHECK(symmetries_with(":leaves (not (on b2))", "(:best many (count (?c - cell) (on ?c)))") == 7);
    CHECK(symmetries_with(":leaves (not (on b1))", "") == 1);
    CHECK(symmetries_with("", "(:best low (if (on b1) 1 0))") == 1);
}

}  // namespace
}  // namespace language_tests
