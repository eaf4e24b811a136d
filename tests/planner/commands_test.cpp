#include "cli/program.hpp"
#include "tasks.hpp"

namespace {

const std::string ferry_file = "docs/examples/ferry.pddl";
const std::string crossing_file = "docs/examples/crossing.pddl";

}  // namespace

TEST_CASE("plan writes the competition's format, and what it prints validates too") {
    const Scratch files;
    const Run run =
        precept_run({"plan", ferry_file, crossing_file, "--optimal", "--json", "--out", files.path("a.plan")});
    CHECK(run.status == 0);
    CHECK_SAYS(run.out, R"("cost": 13)");
    CHECK(files.read("a.plan") ==
          "(board van quay)\n(sail quay reef)\n(sail reef island)\n(land van island)\n(board taxi island)\n"
          "(sail island quay)\n(land taxi quay)\n; cost = 13 (general cost)\n");
    CHECK(
        precept_run({"validate", ferry_file, crossing_file, "-"}, precept_run({"plan", ferry_file, crossing_file}).out)
            .status == 0);
}

TEST_CASE("plan tells no plan from a limit, and then writes no file") {
    const Scratch files;
    const std::string stranded = files.write("stranded.pddl", R"((define (problem stranded) (:domain ferry)
        (:objects van - car quay - port) (:init) (:goal (at van quay))))");
    const Run none = precept_run({"plan", ferry_file, stranded, "--json", "--out", files.path("a.plan")});
    CHECK(none.status == 1);
    CHECK_SAYS(none.out, R"("plan": null)");
    CHECK_SAYS(none.out, R"("complete": true)");
    CHECK_SAYS(none.out, R"("reason": "the goal needs (at van quay), which can never hold;)");

    const Run cut_short = precept_run(
        {"plan", "tests/planner/puzzle15.pddl", "--optimal", "--time", "0.1", "--json", "--out", files.path("a.plan")});
    CHECK(cut_short.status == 3);
    CHECK_SAYS(cut_short.out, R"("complete": false)");
    CHECK(files.count_files() == 1);
}

TEST_CASE("plan --improve keeps its best plan when a limit ends it") {
    const Scratch files;
    const Run run = precept_run({"plan", "tests/planner/puzzle15.pddl", "--improve", "--memory", "64M", "--json",
                                 "--out", files.path("a.plan")});
    CHECK(run.status == 0);
    CHECK_SAYS(run.out, R"("optimal": false)");
    const std::string plan = files.read("a.plan");
    const std::string moves = plan.substr(0, plan.find(';'));
    CHECK_SAYS(precept_run({"show", "tests/planner/puzzle15.pddl", "--json", "--moves", moves}).out,
               R"("status": "won")");
    CHECK(precept_run({"plan", ferry_file, crossing_file, "--improve", "--optimal"}).status == 2);
}

TEST_CASE("plan refuses what makes no sense") {
    const Run alone = precept_run({"plan", ferry_file});
    CHECK(alone.status == 2);
    CHECK_SAYS(alone.err, "planning task");
    const Run moved = precept_run({"plan", ferry_file, crossing_file, "--moves", "a1"});
    CHECK(moved.status == 2);
    CHECK_SAYS(moved.err, "--moves is for a game");
}

TEST_CASE("validate tells a wrong plan from an unreadable one") {
    const Run wrong = precept_run({"validate", ferry_file, crossing_file, "-", "--json"}, "\n(land van quay)");
    CHECK(wrong.status == 1);
    CHECK_SAYS(wrong.out, R"("valid": false)");
    CHECK_SAYS(wrong.err, "standard input:2: step 1, (land van quay), needs (aboard van)");

    const Run unreadable = precept_run({"validate", ferry_file, crossing_file, "-"}, "(land van quay");
    CHECK(unreadable.status == 2);
    CHECK(unreadable.out.empty());
}
