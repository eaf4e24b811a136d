#include "helpers.hpp"

namespace language_tests {
namespace {

using detail::Op;

detail::Rules task_of(const std::string& domain, const std::string& problem = "(:goal (and))") {
    const std::string domain_text = "(define (domain d)\n" + domain + ")";
    const std::string problem_text = "(define (problem p) (:domain d)\n" + problem + ")";
    return detail::load_task({"domain.pddl", domain_text}, {"problem.pddl", problem_text});
}

std::string task_error(const std::string& domain, const std::string& problem = "(:goal (and))") {
    return input_error_of([&] { task_of(domain, problem); });
}

std::string members_of(const detail::Rules& rules, const std::string& type_name) {
    Names names;
    for (int type = 0; type < rules.types.size; ++type)
        for (int n = 0; n < rules.types[type].size && rules.text(rules.types[type].name) == type_name; ++n)
            names.emplace_back(rules.text(rules.objects[rules.member(type, n)]));
    return detail::joined(names, " ");
}

TEST_CASE("a type hierarchy may have several parents, loops, and parents that are declared nowhere else") {
    const detail::Rules rules = task_of("(:types object - object a - top b - a b - side top - b) (:constants k - side)",
                                        "(:objects 1 - b loose cart - object) (:goal (and))");
    CHECK(members_of(rules, "top") == "1");
    CHECK(members_of(rules, "side") == "k 1");
    CHECK(members_of(rules, "object") == "k 1 loose cart");
    CHECK_FALSE(rules.dense);
}

TEST_CASE("loosely written tasks are accepted") {
    CHECK(task_error("(:types t u) (:predicates (p ?x ?x - (either t nowhere)) (p ?a ?b))"
                     "(:action p :parameters (?x - u) :precondition () :effect (p ?x ?x)) (:action p :effect ())",
                     "(:objects) (:init) (:goal ())")
              .empty());
    CHECK(
        task_error("(:types cell player number) (:constants mover north - cell) (:predicates (next ?a ?b) (can) (turn))"
                   "(:action a :precondition (and (can) (next mover north)) :effect (turn))")
            .empty());
}

TEST_CASE("the initial state, static predicates, costs and the metric reach the model") {
    const std::string domain = R"(
        (:predicates (road ?a ?b) (at ?a)) (:functions (total-cost) (toll ?a) - number)
        (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
                    :effect (and (at ?b) (increase (total-cost) (toll ?b)))))";
    const std::string problem = "(:objects a b) (:init (at a) (not (at b)) (road a b) (= (toll b) 7.0)) (:goal (at b))";
    const detail::Rules rules = task_of(domain, problem + "(:metric minimize (total-cost))");
    CHECK(rules.text(rules.relations[rules.nodes[rules.metric].value].name) == "total-cost");
    CHECK(task_of(domain, problem).metric == -1);
    CHECK(rules.relations[0].timeless);
    CHECK_FALSE(rules.relations[1].timeless);
    const detail::Node& init = rules.nodes[rules.init];
    REQUIRE(init.count == 4);  // total-cost starts at 0
    const detail::Node& toll = rules.nodes[init.first + 2];
    CHECK(toll.op == Op::assign);
    CHECK(rules.nodes[toll.first + 1].value == 7);
}

TEST_CASE("a rule with narrower types than another of its predicate is guarded") {
    const detail::Rules rules = task_of(
        "(:types t u) (:predicates (p ?x) (d ?x))"
        "(:derived (d ?x - t) (p ?x)) (:derived (d ?x) (d ?x))");
    const detail::Node& body = rules.nodes[rules.relations[1].body];
    REQUIRE(body.op == Op::disjunction);
    CHECK(rules.nodes[rules.nodes[body.first].first].op == Op::exists);
    CHECK(rules.nodes[body.first + 1].op == Op::derived);
    CHECK(rules.relations[1].cycle >= 0);
    CHECK(rules.relations[0].cycle == -1);
}

TEST_CASE("numbers and objects are kept apart, and only PDDL's own words are built in") {
    const std::string start = "(:predicates (p ?x)) (:functions (fuel) (load ?x))";
    const auto error = [&](const std::string& condition) {
        return task_error(start + "(:action a :parameters (?x) :precondition " + condition + ")");
    };
    CHECK(error("(and (> (fuel) 1.5) (= fuel (- (load ?x))) (= 1 (/ 2 (fuel))))").empty());
    CHECK_SAYS(error("(< ?x 1)"), "expected a term of type number");
    CHECK_SAYS(error("(= (fuel) ?x)"), "expected a term of type number");
    CHECK_SAYS(error("(= ?x (fuel))"), "has type number");
    CHECK_SAYS(error("(p (fuel))"), "has type number");
    CHECK_SAYS(error("(p 3)"), "unknown object '3'");
    CHECK_SAYS(error("(< (mod (fuel) 2) 1)"), "unknown function 'mod'");
    CHECK_SAYS(error("(< (total-time) 1)"), "durative actions");
    CHECK_SAYS(task_error(start, "(:init (= (feul) 1)) (:goal (and))"), "did you mean 'fuel'?");
    CHECK_SAYS(task_error(start, "(:init (= (fuel) (+ 1 1))) (:goal (and))"), "expected a number");
    CHECK_SAYS(task_error(start, "(:goal (and)) (:metric minimise (fuel))"), "did you mean 'minimize'?");
    CHECK(task_error(start, "(:objects 1 -object) (:init (p 1) (= (load 1) 1) (= (spare) 2)) (:goal (= 1 (load 1)))")
              .empty());
}

TEST_CASE("what goes beyond PDDL 2.1 without time is refused by name") {
    const std::string start = "(:predicates (p) (at ?x ?y)) (:functions (total-cost) (fuel))";
    CHECK_SAYS(task_error("(:durative-action a)"), "durative actions");
    CHECK_SAYS(task_error(start + "(:action a :effect (oneof (p) (and)))"), "chance");
    CHECK_SAYS(task_error("(:types t) (:functions (f) - t)"), "object fluents");
    CHECK_SAYS(task_error(start, "(:goal (preference a (p)))"), "preferences");
    CHECK_SAYS(task_error(start, "(:goal (p)) (:constraints (always (p)))"), "trajectory constraints");
    CHECK_SAYS(task_error(start + "(:action a :effect (at end (p)))"), "durative actions");
    CHECK_SAYS(task_error(start, "(:init (at 5 (p))) (:goal (p))"), "timed initial literals");
}

TEST_CASE("what only games have is refused in a task") {
    CHECK_SAYS(task_error("(:types digit - (range 0 9))"), "domain.pddl:2:17: only a game has ranges");
    CHECK_SAYS(task_error("(:action a :parameters (?n - (range 0 9)))"), "only a game has ranges");
    CHECK_SAYS(task_error("(:constants k) (:derived (same) - object k)"), "only a game has derived functions");
    CHECK_SAYS(task_error("(:action a :notation (\"a\"))"), ":notation");
    CHECK_SAYS(task_error("(:predicates (p ?x))", "(:goal (p mover))"), "unknown object 'mover'");
    CHECK_SAYS(task_error("(:predicates (p ?x))", "(:goal (p solver))"), "unknown object 'solver'");
    CHECK_SAYS(task_error("(:functions (f))", "(:init (scale-up (f) 2)) (:goal (and))"), "expected a fact");
}

TEST_CASE("a task is judged by what it uses, and not by its requirements") {
    CHECK(task_error("(:requirements :durative-actions :fluents :preferences :of-our-own)").empty());
    CHECK_SAYS(task_error("(:requirements :strips (:predicates (p)))"), "expected a requirement");

    const std::string toll = "(:functions (toll)) (:action a :effect (increase (total-cost) (toll)))";
    CHECK(task_error(toll, "(:init (= (total-cost) 0)) (:goal (and)) (:metric minimize total-cost)").empty());
    CHECK(task_error("(:functions (x) (y))", "(:init (= (x) -1) (= (y) 2.5) (= (y) 2.50)) (:goal (and))").empty());
    for (int predicates = 0; predicates <= 4; ++predicates)
        CHECK(task_error("(:predicates " + numbered("(p", predicates, ")") + ")",
                         "(:goal (and)) (:metric minimize (total-cost))")
                  .empty());
    CHECK_SAYS(task_error("(:functions (total-cost ?x))"), "cannot have parameters");
}

TEST_CASE("an initial state that contradicts itself is refused at the later entry") {
    const auto error = [](const std::string& entries) {
        return task_error("(:predicates (p ?x)) (:functions (w ?x))",
                          "(:objects a b) (:goal (and))\n(:init " + entries + ")");
    };
    CHECK_SAYS(error("(p a) (p b) (not (p a))"), "problem.pddl:3:25: :init contradicts itself: (p a) is both true and");
    CHECK_SAYS(error("(not (P b)) (p a) (p B)"), "(p b) is both true and false");
    CHECK_SAYS(error("(= (w a) 9) (= (w b) 9) (= (w a) 2)"), "(w a) is given two values, 9 and 2");
    CHECK_SAYS(error("(= (w a) 0.5) (= (w a) 0.25)"), "two values");
    CHECK_SAYS(error("(= (total-cost) 0) (= total-cost 1)"), "(total-cost) is given two values");
    CHECK(error("(p a) (p a) (not (p b)) (not (p b)) (= (w a) 2) (= (w a) 2.0) (= (w b) 3)").empty());
}

TEST_CASE("mistakes in a task name their file") {
    const std::string start = "(:types block) (:constants table) (:predicates (on ?x ?y)) (:functions (total-cost))";
    CHECK_SAYS(task_error(start, "(:goal (on table tabel))"),
               "problem.pddl:2:18: unknown object 'tabel'; did you mean 'table'?");
    CHECK_SAYS(task_error(start + "\n(:action a :effect (on))"), "domain.pddl:3:20: 'on' takes 2 arguments");
    CHECK_SAYS(task_error(start, "(:objects a - blok) (:goal (and))"), "did you mean 'block'?");
    CHECK_SAYS(task_error(start, "(:objects table) (:goal (and))"), "'table' is already declared");
    CHECK_SAYS(task_error(start, "(:init (when (and) (on table table))) (:goal (and))"), "expected a fact");
    CHECK_SAYS(task_error(start, ""), "no (:goal CONDITION)");
}

TEST_CASE("a task needs one domain and its problem, in either order") {
    const auto error = [](const char* one, const char* other) {
        return input_error_of([&] { detail::load_task({"one", one}, {"other", other}); });
    };
    const char* problem = "(define (problem p) (:domain d) (:goal (and)))";
    CHECK(error(problem, "(define (domain D))").empty());
    CHECK_SAYS(error("(define (domain e))", problem), "for the domain 'd', not 'e'");
    CHECK_SAYS(error(problem, problem), "a further problem");
    CHECK_SAYS(error("", problem), "needs both a domain and a problem");
    CHECK_SAYS(error("(define (game g))", problem), "this is a game");
}

TEST_CASE("a task may have many objects and facts, and predicates too wide for addresses") {
    const detail::Rules rules = task_of(
        "(:predicates (p ?x) (wide " + numbered("?v", 12, " ") + "))",
        "(:objects " + numbered("o", 100'000, " ") + ") (:init " + numbered("(p o", 100'000, ")") + ") (:goal (and))");
    CHECK(rules.nodes[rules.init].count == 100'000);
    CHECK(rules.relations[1].bits == -1);
}

}  // namespace
}  // namespace language_tests
