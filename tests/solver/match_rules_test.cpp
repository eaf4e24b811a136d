#include <precept/engine/search/solver/match_rules.hpp>

#include <doctest/doctest.h>

#include <string>

using namespace precept;

namespace {

/// The players take turns counting to five, so the first wins in five plies unless a match rule comes first.
Match counting(const std::string& match_rule) {
    return Match(Game::parse(R"((define (game counting) (:format 1) (:players a b) (:functions (n) - (range 0 5))
        (:action up :effect (increase (n) 1)) (:end (= (n) 5) (wins opponent)))" +
                             match_rule + ")"));
}

std::optional<Verdict> verdict_in(const Match& match) { return detail::solve_match(match, {}, {.threads = 1}).verdict; }

}  // namespace

TEST_CASE("a verdict in a match allows for its match rules") {
    CHECK(verdict_in(counting("")) == Verdict{0, 5});
    CHECK(verdict_in(counting("(:match (>= (quiet-plies) 5) (draw))")) == Verdict{0, 5});
    CHECK(verdict_in(counting("(:match (>= (quiet-plies) 4) (draw))")) == Verdict{});
    CHECK(verdict_in(counting("(:match (= (quiet-plies) 2) (wins b))")) == Verdict{1, 2});
    CHECK(verdict_in(counting("(:match (>= (repeats) 2) (draw))")) == Verdict{0, 5});
    CHECK(verdict_in(counting("(:match (= (n) 3) (wins b))")) == Verdict{1, 3});
    CHECK(verdict_in(counting("(:match (>= (n) 5) (draw))")) == Verdict{0, 5});
    CHECK(verdict_in(counting("(:match (and (= (n) 3) (> (+ (quiet-plies) 1) 2)) (draw))")) == Verdict{});
}

TEST_CASE("endless play is no draw where a match rule makes it a win") {
    const Match match(Game::parse(R"((define (game waiting) (:format 1) (:players a b) (:action wait)
        (:match (>= (repeats) 3) (wins b))))"));
    CHECK(solve(match.position()).verdict == Verdict{});
    CHECK(verdict_in(match) == Verdict{1, 4});
}
