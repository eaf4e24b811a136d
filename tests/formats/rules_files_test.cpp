// Rules files that grow as they are read, through edits or probabilistic effects.

#include "positions.hpp"
#include "scratch.hpp"

#include <fmt/format.h>

using namespace precept;

namespace {

/// `pattern` so many times, with 0, 1, 2 and so on for any `{}` in it.
std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int n = 0; n < count; ++n) text += fmt::format(fmt::runtime(pattern), n) + ' ';
    return text;
}

Game extension_of(const std::string& base, const std::string& edits) {
    const Scratch files;
    files.write("base.pddl", "(define (game base) " + base + ")");
    return Game::load(files.write("g.pddl", "(define (game g) (:extends \"base.pddl\") " + edits + ")"));
}

std::vector<LegalMove> outcomes_of(const std::string& effect) {
    const Game game = Game::parse("(define (game g) (:predicates (p)) (:action a :effect " + effect + "))");
    return match_after(game, "a").position().legal_moves();
}

}  // namespace

TEST_CASE("one edit may name thousands of declarations") {
    const Game game = extension_of("(:predicates " + numbered("(p{})", 3000) + ")",
                                   "(:remove :predicates " + numbered("p{}", 2999) + ") (:init (p2999))");
    CHECK(in_one_line(game.start().facts()) == "(p2999)");
    CHECK_INPUT_ERROR(game.start().holds({"p0"}), "no fact");
    CHECK_INPUT_ERROR(extension_of("(:predicates (p) (q))", "(:remove :predicates p p)"),
                      "no :predicates 'p' to remove");
}

TEST_CASE("a game must fit the limit on words and lists once it is written out") {
    const std::string large = "(and " + numbered("(p)", 2000) + ")";
    CHECK_INPUT_ERROR(extension_of("(:predicates (p)) (:action a :after " + large + ")",
                                   numbered("(:change :action a :after :inherited :after :inherited)", 9)),
                      "written out, this has too many words and lists");
    const std::string coins = numbered("(probabilistic 1/2 (p))", 9);
    CHECK_INPUT_ERROR(outcomes_of("(and " + coins + large + ")"), "1:36: written out");
    CHECK_INPUT_ERROR(outcomes_of("(and " + coins + numbered("(p)", 2000) + ")"), "1:36: written out");
}

TEST_CASE("the branches of one probabilistic effect count towards the limit on its ways") {
    CHECK(outcomes_of("(probabilistic " + numbered("1/1000 (p)", 1000) + ")").size() == 1000);
    CHECK_INPUT_ERROR(outcomes_of("(probabilistic " + numbered("1/1001 (p)", 1000) + ")"), "too many ways");
}

TEST_CASE("probabilities are too fine only in their lowest terms") {
    CHECK(outcomes_of("(and " + numbered("(probabilistic 0.25 (p))", 5) + ")").at(0).odds()->denominator == 1024);
    CHECK(outcomes_of("(probabilistic 0.500000000000 (p))").at(0).odds()->denominator == 2);
    CHECK(outcomes_of("(probabilistic 1.00 (p) 0 (p) .0 (p) 0/10 (p))").size() == 1);
}
