#include "playing.hpp"

#include <map>

namespace plain_tests {

TEST_CASE("arithmetic rounds and overflows as the language says") {
    const Playing table(
        game_of("(:types big - (range -1000000 1000000)) (:functions (n) - big (m) - big)"
                "(:init (assign (n) -7) (assign (m) 1000000)) (:action wait)"));
    CHECK(table.holds("(= (/ (n) 2) -3)"));
    CHECK(table.holds("(= (mod (n) 3) 2)"));
    CHECK(table.holds("(= (mod 7 (+ (n) 4)) -2)"));
    CHECK(table.holds("(= (- (n)) 7)"));
    CHECK(table.holds("(= (sum (?i - (range 1 4)) (> ?i 1) (* ?i (n))) -63)"));
    CHECK(table.holds("(and (<= (n) -7) (>= (n) -7) (not (< (n) -7)) (not (> (n) -7)) (< (n) (m)))"));
    for (const std::string term : {"(/ 1 (+ (n) 7))", "(mod 1 (+ (n) 7))", "(* (m) (m))"}) {
        CHECK_FALSE(table.holds(fmt::format("(= {0} {0})", term)));
        CHECK_FALSE(table.holds(fmt::format("(or (< {0} 0) (>= (+ {0} 1) 0))", term)));
    }
}

TEST_CASE("a hole stops a ray but not a leap, and has no index") {
    const Playing table(game_of("(:board 5 3 :where (not (and (= (file ?c) 3) (= (rank ?c) 2)))) (:action wait)"));
    CHECK(table.holds("(and (ray a1 east e1) (between a1 c1 e1) (between e1 b1 a1) (leap b2 2 0 d2))"));
    CHECK_FALSE(table.holds("(or (ray a2 east d2) (between a2 b2 d2) (ray b1 northeast d3) (between a1 a1 c1))"));
    CHECK(table.holds("(and (beside a1 a2) (cornerwise a1 b2) (not (beside e1 a2)) (not (step e1 east a2)))"));
    CHECK(table.holds("(and (= (index a3) 1) (= (index d2) 8) (= (index e1) 14))"));
    CHECK(table.holds("(= (count (?c - cell) (beside b2 ?c)) 3)"));
    CHECK(table.holds("(not (exists (?c - cell) (= ?c (cell (+ (file ?c) 9) 1))))"));
}

TEST_CASE("a fact with an argument outside its type is false") {
    const Playing table(
        game_of("(:types small - (range 1 3)) (:predicates (on ?n - small))"
                "(:derived (off ?n - small) (not (on ?n))) (:init (on 3)) (:action wait)"));
    CHECK(table.holds("(= (count (?n - (range 0 9)) (on ?n)) 1)"));
    CHECK(table.holds("(= (count (?n - (range 0 9)) (off ?n)) 2)"));
    CHECK(table.holds("(= (count (?n - (range 0 9)) (not (off ?n))) 8)"));
}

TEST_CASE("recursion is a least fixed point") {
    const Playing table(game_of(R"(
        (:types node - (range 1 6)) (:predicates (edge ?a ?b - node))
        (:init (edge 1 2) (edge 2 3) (edge 3 4) (edge 4 1) (edge 5 6) (edge 6 5))
        (:derived (even ?a - node) (or (= ?a 1) (exists (?b - node) (and (edge ?b ?a) (odd ?b)))))
        (:derived (odd ?a - node) (exists (?b - node) (and (edge ?b ?a) (even ?b))))
        (:derived (lost ?a - node) (not (or (even ?a) (odd ?a))))
        (:derived (ends ?a - node) (forall (?b - node) (imply (and (edge ?a ?b) (< ?a 4)) (ends ?b))))
        (:derived (stray ?a - node) (and (lost ?a) (or (= ?a 6) (exists (?b - node) (and (edge ?a ?b) (stray ?b))))))
        (:action wait))"));
    CHECK(table.holds("(and (odd 4) (even 3) (odd 2) (even 1) (not (odd 1)) (not (even 4)))"));
    CHECK(table.holds("(and (lost 5) (lost 6) (stray 5) (not (stray 1)))"));
    CHECK(table.holds("(forall (?a - node) (ends ?a))"));
}

TEST_CASE("a long chain of recursive facts takes no stack") {
    const Playing table(
        game_of("(:types n - (range 0 50000)) (:predicates (seed)) (:init (seed)) (:action wait)"
                "(:derived (up ?n - n) (or (and (= ?n 0) (seed)) (up (- ?n 1))))"));
    CHECK(table.holds("(up 50000)"));
}

TEST_CASE("a question that costs too much is a rules error") {
    const Playing table("frog");
    plain::Evaluator evaluator(table.rules, table.position.data, 0);
    const Action& hop = table.rules.actions[0];
    plain::Frame frame;
    const auto dawdle = [&] {
        evaluator.spend(plain::max_work / 2);
        return false;
    };
    CHECK_THROWS_WITH_AS(evaluator.each_binding(hop.parameters, hop.precondition, frame, dawdle),
                         doctest::Contains("too costly"), RulesError);
}

TEST_CASE("definitions and variables nested past the limit are a rules error") {
    std::string variables;
    std::string sections = "(:types one - (range 1 1)) (:predicates (d0)) (:action wait)";
    for (int i = 0; i < 50; ++i) variables += " ?v" + std::to_string(i);
    for (int i = 1; i <= 50; ++i)
        sections +=
            fmt::format("(:derived (d{0}) (exists ({1} - one) (and (> (+{1}) 0) (not (d{2})))))", i, variables, i - 1);
    const Playing table(game_of(sections));
    CHECK(table.holds("(d5)"));
    CHECK_THROWS_WITH_AS(table.holds("(d50)"), doctest::Contains("deep"), RulesError);
}

TEST_CASE("memory need only be indexable") {
    struct Sparse {
        const std::map<std::int64_t, Word>* words;
        Word operator[](std::int64_t index) const { return words->contains(index) ? words->at(index) : 0; }
    };
    const Playing frog("frog");
    std::map<std::int64_t, Word> words;
    const Sparse memory = {&words};
    plain::Frame frame;
    plain::BasicEvaluator<Sparse> evaluator(frog.rules, memory, memory, 0);
    plain::apply(frog.rules, plain::changes_of(evaluator, frog.rules.init, frame), words);
    for (int i = 0; i < frog.position.size; ++i) CHECK(memory[i] == frog.position[i]);
}

}  // namespace plain_tests
