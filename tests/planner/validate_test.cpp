#include "tasks.hpp"

namespace {

using Lines = std::vector<std::string>;

precept::Validation check_crossing(const std::string& plan) {
    return precept::validate(ferry_task(), plan, {.source = "a.plan"});
}

}  // namespace

TEST_CASE("a wrong plan's flaw names the step and all that it lacks") {
    const precept::Validation result =
        check_crossing("; a comment\n(board van quay)\n\n(board taxi island)\n(land van quay)");
    CHECK(!result.valid());
    CHECK(result.steps == 1);
    CHECK(result.flaw->step == 2);
    CHECK(result.flaw->line == 4);
    CHECK(result.flaw->action == "(board taxi island)");
    CHECK(result.flaw->unmet == Lines{"(ferry-at island)", "(not (full))"});
    CHECK(result.flaw->message ==
          "step 2, (board taxi island), needs (ferry-at island) and (not (full)), which do not hold");
}

TEST_CASE("a plan that stops short names the unmet goal") {
    const precept::Validation result = check_crossing("(board van quay) (sail quay island) (land van island)");
    CHECK(!result.flaw->step);
    CHECK(result.flaw->unmet == Lines{"(at taxi quay)"});
    CHECK(check_crossing("").flaw->unmet.size() == 2);
}

TEST_CASE("an argument of the wrong type, or a cost with no value, makes a plan wrong") {
    CHECK_SAYS(check_crossing("(sail quay van)").flaw->message, "gives van for ?to, which must be of type port");
    CHECK_SAYS(check_crossing("(sail quay quay)").flaw->message,
               "changes (total-cost) by (distance quay quay), which has no value");
}

TEST_CASE("quantifiers are followed down to the facts") {
    const auto unmet = [](const std::string& goal) {
        const auto task = task_of("(:predicates (big ?x) (on ?x))",
                                  "(:objects a b c) (:init (big a) (big b) (on a)) (:goal " + goal + ")");
        return precept::validate(task, "").flaw->unmet;
    };
    CHECK(unmet("(forall (?x) (imply (big ?x) (on ?x)))") == Lines{"(on b)"});
    CHECK(unmet("(not (exists (?x) (big ?x)))") == Lines{"(not (big a))", "(not (big b))"});
    CHECK(unmet("(or (on b) (on c))") == Lines{"(or (on b) (on c))"});
}

TEST_CASE("plans are read as people and planners write them") {
    const auto task = task_of(R"((:predicates (at ?x) (rung))
        (:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))
        (:action ring :parameters () :precondition (not (rung)) :effect (rung)))",
                              "(:objects a b 3) (:init (at a)) (:goal (and (at 3) (rung)))");
    for (const std::string plan : {
             "(go a b)\n(ring )\n(go b 3)\n; cost = 3 (unit cost)\n",
             "\xEF\xBB\xBF(GO A B)\r\n\t(Ring)\r\n( go  b\t3 )",
             "(go a b)(ring) (go\n b\n 3) ; done (at last",
             "0.000: (go a b) [1.000]\n1.001: (ring) [1.000]\n2.002: (go b 3) [D:1.00; C:0.10]",
             "2:(go b 3)\n0 : (go a b)\n1:   (ring)",
             "step    0: GO A B\n        1: RING\n        2: GO B 3\n",
             "go a b (1)\nring  (1)\ngo b 3 (1)\n",
             "STEP 0: go(a,b) ring()\nSTEP 1: go(b, 3)\n",
             "# my plan\n1. (go a b)\n1. ring\n1. go b 3 // there",
             "1) (go a b)\n2) (ring)\n3) (go b 3)",
             "- (go a b),\n- (ring),\n- (go\u00A0b 3)",
             "((go a b)\n (ring)\n (go b 3))",
         }) {
        INFO(plan);
        const precept::Validation result = precept::validate(task, plan);
        CHECK(result.valid());
        CHECK(result.cost == 3);
    }
}

TEST_CASE("an unreadable plan is refused with its place and cause") {
    const auto refusal = [](const std::string& plan) { return input_error_of([&] { check_crossing(plan); }); };
    CHECK_SAYS(refusal("(board van quay)\n(sail quay\n(land van reef)"), "a.plan:2:1: this bracket is not closed");
    CHECK_SAYS(refusal("(board van quay))"), "a.plan:1:17: this bracket closes nothing");
    CHECK_SAYS(refusal("((board van quay)"), "a.plan:1:1: this bracket is never closed");
    CHECK_SAYS(refusal("(board van quay) ()"), "expected an action's name");
    CHECK_SAYS(refusal("(baord van quay)"), "a.plan:1:2: the task has no action 'baord'; did you mean 'board'?");
    CHECK_SAYS(refusal("(board van qauy)"), "a.plan:1:12: the task has no object 'qauy'; did you mean 'quay'?");
    CHECK_SAYS(refusal("(board van)"), "expected (board ?c ?p), but this step has 1 argument");
    CHECK_SAYS(refusal("[board van quay]"), "round brackets");
    CHECK_SAYS(refusal("(board van quay) [sail quay reef]"), "round brackets");
    CHECK_SAYS(refusal("(board van quay)\n17\n"), "a.plan:2:1: expected a step");
    CHECK_SAYS(refusal("(\x1b[2J)"), "a.plan:1:");
    CHECK_SAYS(refusal(std::string(100'000, '(')), "not closed");
    // Even after a step that fails: what cannot be read has no verdict.
    CHECK_SAYS(refusal("(land van quay) (fly)"), "no action 'fly'");
}

TEST_CASE("a step means whichever action of its name makes the plan valid, at the least cost") {
    const auto check = [](const std::string& goal, const std::string& plan) {
        const auto task = task_of(R"((:types big small) (:predicates (p) (q) (has ?x))
            (:action a :effect (and (p) (q) (increase (total-cost) 9)))
            (:action a :effect (and (p) (increase (total-cost) 2)))
            (:action a :parameters (?x - big) :precondition (q) :effect (has ?x))
            (:action a :parameters (?x - small) :precondition (not (p)) :effect (has ?x)))",
                                  "(:objects b - big s - small) (:metric minimize (total-cost)) (:goal " + goal + ")");
        return precept::validate(task, plan);
    };
    CHECK(check("(p)", "(a)").cost == 2);
    CHECK(check("(q)", "(a)").valid());
    CHECK(check("(has b)", "(a) (a) (a b)").cost == 11);
    CHECK(check("(has s)", "(a) (a b) (a s)").flaw->message == "step 3, (a s), needs (not (p)), which does not hold");
    CHECK_SAYS(input_error_of([&] { check("(p)", "(a b s)"); }), "expected (a) or (a ?x), but");
}

TEST_CASE("choices among actions of one name are not multiplied out") {
    const auto cost_for = [](const std::string& goal) {
        return cheapest(R"((:predicates (p ?x) (q ?x) (done ?x))
            (:action a :parameters (?x) :effect (and (done ?x) (p ?x) (increase (total-cost) 1)))
            (:action a :parameters (?x) :effect (and (done ?x) (q ?x) (increase (total-cost) 2))))",
                        "(:objects " + repeated(60, "o{0}") + ") (:metric minimize (total-cost)) (:goal (and " +
                            repeated(60, goal) + "))");
    };
    CHECK(cost_for("(q o{0})") == 120);
    CHECK(cost_for("(done o{0})") == 60);
}

TEST_CASE("steps with one time must not interfere") {
    const auto task = task_of(R"((:constants a b) (:predicates (on ?x) (seen) (lit))
        (:derived (lit) (exists (?x) (on ?x)))
        (:action light :parameters (?x) :effect (on ?x))
        (:action douse :effect (forall (?x) (not (on ?x))))
        (:action look :parameters (?x) :precondition (on ?x) :effect (seen))
        (:action peek :parameters (?x) :effect (when (on ?x) (seen)))
        (:action read :precondition (lit) :effect (seen))
        (:action forget :effect (not (seen))))",
                              "(:init (on a)) (:goal (and))");
    const auto flaw = [&](const std::string& plan) {
        const precept::Validation result = precept::validate(task, plan);
        return result.valid() ? "" : result.flaw->message;
    };
    CHECK(flaw("0: (light b)\n0.0: (look b)") ==
          "step 2, (look b), depends on (on b), which step 1, (light b), adds at the same time, 0");
    CHECK_SAYS(flaw("1.5: (look a)\n1.5: (douse)"), "deletes (on a), which step 1, (look a), depends on at the same");
    CHECK_SAYS(flaw("0: (douse)\n0: (light b)"), "adds (on b), which step 1, (douse), deletes");
    for (const std::string plan :
         {"0: (look a)\n0: (light a)", "0: (peek b)\n0: (light b)", "0: (read)\n0: (light b)", "0: (peek a) (forget)",
          "1: (light b)\n0: (read)\n1: (look b)", "(read)\n1: (light b)\n1: (look b)"})
        CHECK_SAYS(flaw(plan), "at the same time");
    for (const std::string plan :
         {"0: (look a)\n0: (read)\n0: (look a)", "0: (look a)\n0: (light b)", "0: (peek b)\n0: (forget)",
          "0: (light b)\n0.001: (look b)", "1. light b\n1. look b"})
        CHECK(flaw(plan).empty());
    for (const std::string plan : {"2: (read)\n1: (read)\n(read)", "1: (light b)\n(read)\n1: (look b)"})
        CHECK_SAYS(input_error_of([&] { flaw(plan); }), "give every step a time");
}

TEST_CASE("checking a plan does not ground the task") {
    const auto task = task_of(
        "(:predicates (p ?a ?b ?c ?d ?e ?f)) (:action set :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e "
        "?f))",
        fmt::format("(:objects {}) (:init) (:goal (p o1 o2 o3 o4 o5 o500))", repeated(500, "o{0}")));
    CHECK(precept::validate(task, "(set o1 o2 o3 o4 o5 o500)").valid());
    CHECK(!precept::validate(task, "(set o1 o2 o3 o4 o5 o499)").valid());
}

TEST_CASE("checking a plan keeps to the limits") {
    const std::atomic<bool> cancelled = true;
    const precept::Validation result = precept::validate(ferry_task(), "(board van quay)", {}, {.cancel = &cancelled});
    CHECK(result.stop == precept::Stop::cancelled);
    CHECK(!result.valid());
    CHECK(!result.flaw);
}
