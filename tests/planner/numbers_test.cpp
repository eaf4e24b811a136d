#include <precept/engine/planner/store/rational.hpp>

#include "tasks.hpp"

namespace {

using precept::detail::planning::Rational;

/// With one action, `a`, which also meets the goal. The number `u` has no value.
precept::Task one_step(const std::string& precondition, const std::string& effect, const std::string& metric = "") {
    return task_of(
        fmt::format(
            "(:predicates (p) (q) (done)) (:functions (x) (u)) (:action a :precondition {} :effect (and (done) {}))",
            precondition, effect),
        "(:init (p) (= (x) 1)) (:goal (done))" + metric);
}

std::string flaw_of(const precept::Task& task, const std::string& plan) {
    const precept::Validation result = precept::validate(task, plan);
    return result.flaw ? result.flaw->message : "";
}

const std::string doubling = R"((:functions (n) (spent))
    (:action up :precondition (< (n) 1000) :effect (and (increase (n) 1) (increase (spent) 0.1)))
    (:action double :precondition (< (n) 500) :effect (and (scale-up (n) 2) (increase (spent) (/ (n) 16)))))";

precept::Task counter_task(const std::string& goal, const std::string& metric = "") {
    return task_of(doubling, "(:init (= (n) 0) (= (spent) 0)) (:goal " + goal + ")" + metric);
}

}  // namespace

TEST_CASE("fractions are exact at any size") {
    CHECK(Rational::of_decimal("0.1") + Rational::of_decimal("0.2") == Rational::of_decimal("0.30"));
    CHECK((Rational(1) / 3).text() == "(/ 1 3)");
    CHECK(Rational::of_decimal("-0.0250").text() == "-0.025");
    CHECK(Rational::of_decimal("-2.5").floor() == -3);
    CHECK_FALSE((Rational(1) / 0 * 0).has_value());

    Rational savings = 1;
    for (int year = 0; year < 100; ++year) savings = savings * Rational::of_decimal("1.05");
    CHECK(savings.real() == doctest::Approx(131.50125784630));
    CHECK(savings > 131);
    for (int year = 0; year < 100; ++year) savings = savings / Rational::of_decimal("1.05");
    CHECK(savings.whole() == 1);

    const Rational lowest = std::numeric_limits<std::int64_t>::min();
    CHECK((-lowest).text() == "9223372036854775808");
    CHECK((lowest - 1 + 1).hash() == lowest.hash());
    CHECK(1 / (1 / lowest) == lowest);
}

TEST_CASE("decimals are exact in planning and in validating") {
    CHECK(cheapest(one_step("(= (+ (* 0.1 (x)) 0.2) 0.3)", "")) == 1);
    CHECK(cheapest(one_step("(= (* (/ (x) 3) 3) 1)", "")) == 1);
    CHECK(cheapest(one_step("(>= (x) 1.00000000000000000000001)", "")) == no_plan);
    CHECK(cheapest(one_step("(< (+ (x) 100000000000000000000) 100000000000000000002)", "")) == 1);
}

TEST_CASE("a comparison with no value is neither true nor false") {
    for (const char* condition :
         {"(< (u) 1)", "(not (< (u) 1))", "(not (= (u) (u)))", "(= (* 0 (u)) 0)", "(> (/ 1 (- (x) 1)) 0)"}) {
        CAPTURE(condition);
        CHECK(cheapest(one_step(condition, "(when (q) (assign (u) 0)) (increase (x) 0)")) == no_plan);
        CHECK_SAYS(flaw_of(one_step(condition, ""), "(a)"), "which does not hold");
    }
}

TEST_CASE("a condition is read from the left, and fails if it comes to a missing value") {
    // Only `b` has a size, and only it is known. The action `never` keeps the facts and numbers from being static.
    const auto task = [](const std::string& precondition, const std::string& effect, const std::string& goal) {
        return task_of(fmt::format(R"((:constants a b) (:predicates (p) (q) (done) (known ?x) (next ?x ?y))
            (:functions (u) (x) (size ?x))
            (:derived (big ?x) (> (size ?x) 0))
            (:derived (leads ?x) (or (exists (?y) (and (next ?x ?y) (leads ?y))) (big ?x)))
            (:action never :precondition (q) :effect (and (not (p)) (q) (assign (u) 0) (assign (x) 1)))
            (:action a :precondition {} :effect (and (done) {})))",
                                   precondition, effect),
                       "(:init (p) (known b) (next b a) (= (x) 0) (= (size b) 1)) (:goal (and (done) " + goal + "))");
    };
    const std::pair<const char*, bool> conditions[] = {{"(or (p) (< (u) 1))", true},
                                                       {"(or (< (u) 1) (p))", false},
                                                       {"(imply (q) (< (u) 1))", true},
                                                       {"(imply (< (u) 1) (p))", false},
                                                       {"(not (and (q) (< (u) 1)))", true},
                                                       {"(not (and (< (u) 1) (q)))", false},
                                                       {"(or (= (x) 0) (< (/ 1 (x)) 1))", true},
                                                       {"(or (< (/ 1 (x)) 1) (= (x) 0))", false},
                                                       {"(exists (?x) (and (known ?x) (> (size ?x) 0)))", true},
                                                       {"(exists (?x) (and (> (size ?x) 0) (known ?x)))", false},
                                                       {"(forall (?x) (imply (known ?x) (big ?x)))", true},
                                                       {"(big b)", true},
                                                       {"(not (big a))", false},
                                                       {"(leads b)", false}};
    for (const auto& [condition, holds] : conditions) {
        INFO(std::string(condition));
        const std::string guarded = fmt::format("(when {} (not (q)))", condition);
        for (const precept::Task& each :
             {task(condition, "", ""), task("()", guarded, ""), task("()", "", condition)}) {
            CHECK(cheapest(each) == (holds ? 1 : no_plan));
            if (holds)
                CHECK(flaw_of(each, "(a)").empty());
            else
                CHECK_SAYS(flaw_of(each, "(a)"), "which is neither true nor false");
        }
    }
    CHECK(cheapest(task("()", "(forall (?x) (when (and (known ?x) (big ?x)) (q)))", "")) == 1);
    CHECK(cheapest(task("()", "(forall (?x) (when (and (big ?x) (known ?x)) (q)))", "")) == no_plan);
}

TEST_CASE("an effect that needs a missing value, or that contradicts itself, cannot take place") {
    const std::pair<const char*, const char*> faults[] = {
        {"(increase (u) 1)", "changes (u), which has no value"},
        {"(assign (x) (u))", "changes (x) to (u), which has no value"},
        {"(scale-down (x) 0)", "changes (x) to (/ (x) 0), which has no value"},
        {"(assign (x) 1) (when (p) (assign (x) 1))", "assigns (x) and also changes it"},
        {"(increase (x) 1) (scale-up (x) 2)", "assigns (x) and also changes it"},
        {"(when (not (< (u) 1)) (q))", "depends on (< (u) 1), which is neither true nor false: (u) has no value"}};
    for (const auto& [effect, cause] : faults) {
        INFO(std::string(effect));
        CHECK(cheapest(one_step("()", effect)) == no_plan);
        CHECK_SAYS(flaw_of(one_step("()", effect), "(a)"), cause);
    }
    CHECK(cheapest(one_step("()", "(increase (x) 2) (increase (x) (x))", "(:metric minimize (x))")) == 4);
    CHECK(cheapest(one_step("()", "(assign (u) 5)", "(:metric minimize (u))")) == 5);
    CHECK(cheapest(one_step("()", "", "(:metric minimize (u))")) == no_plan);
    CHECK_SAYS(flaw_of(one_step("()", "", "(:metric minimize (u))"), "(a)"), "the metric has no value at the end");
}

TEST_CASE("a flaw gives the numbers that a comparison failed on") {
    CHECK(flaw_of(counter_task("(>= (* 2 (spent)) 0.5)"), "(up) (up)") ==
          "the goal needs (>= (* 2 (spent)) 0.5), which does not hold after step 2, the last: (spent) is 0.2");
}

TEST_CASE("steps at one time may both add to a number, but not read or assign one that the other changes") {
    const precept::Task task = task_of(R"((:functions (x) (y)) (:action add :effect (increase (x) 1))
        (:action set :effect (assign (x) 1)) (:action copy :effect (assign (y) (x))))",
                                       "(:init (= (x) 0)) (:goal (and))");
    CHECK(flaw_of(task, "0: (add)\n0: (add)").empty());
    CHECK_SAYS(flaw_of(task, "0: (add)\n0: (set)"), "assigns (x), which step 1, (add), changes at the same time");
    CHECK_SAYS(flaw_of(task, "0: (set)\n0: (set)"), "assigns (x), which step 1, (set), assigns");
    CHECK_SAYS(flaw_of(task, "0: (add)\n0: (copy)"), "depends on (x)");
}

TEST_CASE("metrics may be fractions, depend on the state, count steps, or be maximised") {
    const auto best = [](const std::string& metric) {
        const precept::Task task = counter_task("(= (n) 8)", "(:metric " + metric + ")");
        const precept::PlanSearch search = precept::find_plan(task, {.optimal = true});
        REQUIRE(search.optimal);
        CHECK(figure_of(precept::validate(task, search.plan->text())) == figure_of(*search.plan));
        return figure_of(*search.plan);
    };
    CHECK(best("minimize (total-time)") == 4);
    CHECK(best("minimize (spent)") == 0.5375);
    CHECK(best("minimize (+ (total-time) (* 16 (spent)))") == 12.6);
    CHECK(best("maximize (- 1 (spent))") == 0.4625);
    CHECK(best("maximize (spent)") == 0.8);
}

TEST_CASE("total-time counts steps even if the task declares it") {
    CHECK(cheapest("(:predicates (p)) (:functions (total-time)) (:action a :effect (p))",
                   "(:goal (p)) (:metric minimize (total-time))") == 1);
}

TEST_CASE("an assignment that only brings a number nearer its goal counts towards the best plan") {
    CHECK(cheapest(R"((:functions (n)) (:action jump :effect (assign (n) 9))
        (:action step :precondition (< (n) 10) :effect (and (increase (n) 1) (increase (total-cost) 1)))
        (:action fly :effect (and (increase (n) 10) (increase (total-cost) 5))))",
                   "(:init (= (n) 0)) (:goal (>= (n) 10)) (:metric minimize (total-cost))") == 1);
}

TEST_CASE("a plan that cannot be proved best is refused with the reason, and can still be improved") {
    const precept::Task task = task_of("(:functions (gold)) (:action dig :effect (increase (gold) 1))",
                                       "(:init (= (gold) 0)) (:goal (and)) (:metric maximize (gold))");
    CHECK_SAYS(input_error_of([&] { precept::find_plan(task, {.optimal = true}); }),
               "cannot be planned optimally: (dig) may improve its metric");

    std::atomic<bool> enough = false;
    const precept::PlanSearch search = precept::find_plan(
        task, {.improve = true, .on_plan = [&](const precept::Plan& plan) { enough = plan.cost >= 3; }},
        {.cancel = &enough});
    CHECK(search.stop == precept::Stop::cancelled);
    CHECK(search.plan->cost >= 3);
    CHECK_FALSE(search.optimal);
}

TEST_CASE("numbers that grow without end are not taken for a proof") {
    const precept::Task task =
        task_of("(:functions (x)) (:action square :effect (scale-up (x) (x)))", "(:init (= (x) 2)) (:goal (= (x) 3))");
    CHECK_SAYS(input_error_of([&] { precept::find_plan(task); }), "past 1,000 digits");
    CHECK_SAYS(input_error_of([&] { precept::validate(task, repeated(20, "(square)")); }),
               "(x) grows past 1000 digits");
}

TEST_CASE("a step that is repeated thousands of times needs few estimates") {
    const precept::Task task = task_of(R"((:functions (rate) (level))
        (:action open :precondition (< (rate) 1) :effect (increase (rate) 0.5))
        (:action wait :effect (increase (level) (rate))))",
                                       "(:init (= (rate) 0) (= (level) 0)) (:goal (>= (level) 100000))");
    const precept::PlanSearch search = precept::find_plan(task);
    CHECK(precept::validate(task, search.plan->text()).valid());
    CHECK(search.expanded < 50'000);
}
