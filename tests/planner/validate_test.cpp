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
    CHECK_SAYS(check_crossing("(sail quay quay)").flaw->message, "costs (distance quay quay), which has no value");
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
