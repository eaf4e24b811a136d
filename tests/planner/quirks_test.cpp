// What published PDDL files really do, each in a task of a few lines.

#include "tasks.hpp"

namespace {

const std::string lamp = "(:predicates (on)) (:action press :parameters () :precondition (and) :effect (on))";

const std::string roads = R"(
    (:predicates (at ?x)) (:functions (total-cost) (length ?a ?b))
    (:action go :parameters (?a ?b) :precondition (at ?a)
      :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b)))))";

const std::string minimise = "(:metric minimize (total-cost))";

}  // namespace

TEST_CASE("text is read as it is written") {
    CHECK(cheapest("(:PREDICATES (On)) (:Action Press :Parameters () :Effect (ON))", "(:INIT) (:goal (oN))") == 1);
    CHECK(cheapest("(:predicates(p?x)(q?x))(:action a:b :parameters(?x):precondition(p?x):effect(q?x))",
                   "(:objects o)(:init(p o))(:goal(q o))") == 1);
    CHECK(cheapest("; a stray ) and an \xC3\xA9\r\n" + lamp, "(:init)\r\n(:goal (on))") == 1);
    CHECK(cheapest("(:predicates (p- ?after)) (:action a--b :parameters (?after) :effect (p- ?after))",
                   "(:objects x-) (:init) (:goal (p- x-))") == 1);
    CHECK(cheapest("(:predicates (p ?x ?y)) (:action #set :parameters (?x ?y) :effect (p ?x ?y))",
                   "(:objects at[1] at-1,2) (:init) (:goal (p at[1] at-1,2))") == 1);
}

TEST_CASE("loose declarations are accepted") {
    SUBCASE("a type with two parents, and `object` as a type of its own") {
        CHECK(cheapest(R"((:types object - object area - place area - surface) (:predicates (seen ?x) (swept ?x))
                          (:action see :parameters (?x - place) :effect (seen ?x))
                          (:action sweep :parameters (?x - surface) :effect (swept ?x)))",
                       "(:objects a - area) (:init) (:goal (and (seen a) (swept a)))") == 2);
    }
    SUBCASE("either") {
        const std::string domain =
            "(:types a b c) (:predicates (p ?x - (either a b c)))"
            "(:action do :parameters (?x - (either a b)) :effect (p ?x))";
        CHECK(cheapest(domain, "(:objects x - a y - b z - c) (:init) (:goal (and (p x) (p y)))") == 2);
        CHECK(cheapest(domain, "(:objects x - a y - b z - c) (:init) (:goal (p z))") == no_plan);
    }
    SUBCASE("one name for a type, an object, a predicate and an action; a variable twice in a signature") {
        CHECK(
            cheapest(
                "(:types cart) (:predicates (cart ?x ?x)) (:action cart :parameters (?c - cart) :effect (cart ?c ?c))",
                "(:objects cart - cart) (:init) (:goal (cart cart cart))") == 1);
    }
    SUBCASE("no objects, and a fact given twice") {
        CHECK(cheapest(lamp, "(:objects) (:init (on) (on)) (:goal (on))") == 0);
    }
    SUBCASE("two actions of one name") {
        CHECK(cheapest("(:predicates (p) (q)) (:action a :precondition (not (p)) :effect (p))"
                       "(:action a :precondition (p) :effect (q))",
                       "(:init) (:goal (q))") == 2);
    }
}

TEST_CASE("a fact is its predicate and arguments, not their joined text") {
    CHECK(cheapest("(:predicates (p ?x ?y) (p-a ?x))", "(:objects a b-c a-b c) (:init (p a b-c)) (:goal (p a-b c))") ==
          no_plan);
}

TEST_CASE("an add wins over a delete") {
    CHECK(cheapest("(:predicates (p) (q)) (:action a :effect (and (p) (not (p)) (q)))",
                   "(:init) (:goal (and (p) (q)))") == 1);
    CHECK(cheapest("(:predicates (at ?x) (moved)) (:action go :parameters (?a ?b) :precondition (at ?a)"
                   ":effect (and (at ?b) (not (at ?a)) (moved)))",
                   "(:objects home) (:init (at home)) (:goal (and (at home) (moved)))") == 1);
    CHECK(cheapest(
              "(:predicates (p) (q)) (:action a :effect (and (not (p)) (when (q) (p)))) (:action b :effect (not (q)))",
              "(:init (p) (q)) (:goal (not (p)))") == 2);
}

TEST_CASE("a parameter that is used nowhere is still given") {
    const auto task = task_of("(:predicates (on)) (:action press :parameters (?finger) :effect (on))",
                              "(:objects thumb) (:init) (:goal (on))");
    CHECK(precept::find_plan(task).plan->text() == "(press thumb)\n; cost = 1 (unit cost)\n");
}

TEST_CASE("goals may be empty, negative, disjunctive or quantified") {
    const std::string domain =
        "(:predicates (on ?x)) (:action flip :parameters (?x)"
        ":effect (and (when (on ?x) (not (on ?x))) (when (not (on ?x)) (on ?x))))";
    const auto cost_of = [&](const std::string& goal) {
        return cheapest(domain, "(:objects a b c) (:init (on a) (not (on b))) (:goal " + goal + ")");
    };
    CHECK(cost_of("(and)") == 0);
    CHECK(cost_of("(not (on a))") == 1);
    CHECK(cost_of("(forall (?x) (on ?x))") == 2);
    CHECK(cost_of("(exists (?x) (and (on ?x) (not (= ?x a))))") == 1);
    CHECK(cost_of("(imply (on a) (and (on b) (on c)))") == 1);
    CHECK(cost_of("(and (on a) (not (on a)))") == no_plan);
    CHECK(cost_of("(or)") == no_plan);
}

TEST_CASE("derived predicates may have several rules, recur, and be negated") {
    const std::string domain = R"((:predicates (wire ?a ?b) (source ?x) (live ?x))
        (:derived (live ?x) (source ?x))
        (:derived (live ?x) (exists (?y) (and (wire ?y ?x) (live ?y))))
        (:action cut :parameters (?a ?b) :precondition (wire ?a ?b) :effect (not (wire ?a ?b))))";
    const std::string start =
        "(:objects s a b c) (:init (source s) (wire s a) (wire s b) (wire a b) (wire b a) (wire s c))";
    CHECK(cheapest(domain, start + "(:goal (and (live c) (not (live a)) (not (live b))))") == 2);
    CHECK(cheapest(domain, start + "(:goal (not (live s)))") == no_plan);
}

TEST_CASE("costs") {
    const std::string map = "(:objects a b c) (:init (at a) (= (length a b) 0) (= (length b c) 700000)) (:goal (at c))";
    SUBCASE("an action whose cost has no value is left out") { CHECK(cheapest(roads, map + minimise) == 700000); }
    SUBCASE("without a metric each action costs 1") { CHECK(cheapest(roads, map) == 1); }
    SUBCASE("under a metric an action with no increase is free") {
        CHECK(cheapest("(:functions (total-cost))" + lamp, "(:init) (:goal (on))" + minimise) == 0);
    }
    SUBCASE("total-time is the number of steps") {
        CHECK(cheapest(roads, map + "(:metric minimize (total-time))") == 1);
    }
    SUBCASE("total-cost need not be declared, and starts where :init says") {
        const std::string domain = "(:predicates (on)) (:action a :effect (and (on) (increase (total-cost) 1)))";
        const std::string start = "(:init (= (total-cost) 5))";
        CHECK(cheapest(domain, start + "(:goal (on))" + minimise) == 6);
        CHECK(cheapest(domain, start + "(:goal (and))" + minimise) == 5);
        CHECK(cheapest(domain, start + "(:goal (on))") == 1);
        CHECK(precept::find_plan(task_of(domain, start + "(:goal (on))" + minimise)).plan->text() ==
              "(a)\n; cost = 6 (general cost)\n");
    }
    SUBCASE("increases add up, past 32 bits") {
        CHECK(cheapest("(:predicates (on)) (:functions (total-cost)) (:action a :effect (and (on)" +
                           repeated(3, "(increase (total-cost) 2000000000)") + "))",
                       "(:init) (:goal (on))" + minimise) == 6'000'000'000);
    }
}

TEST_CASE("what needs time or preferences is refused by name") {
    CHECK_SAYS(input_error_of([] { task_of("(:durative-action a :parameters ())", "(:init) (:goal (and))"); }),
               "durative");
    CHECK_SAYS(input_error_of([] { task_of(lamp, "(:init) (:goal (preference nice (on)))"); }), "preference");
}
