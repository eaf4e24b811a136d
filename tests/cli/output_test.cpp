#include "messages.hpp"
#include "program.hpp"

#include <doctest/doctest.h>

namespace {

/// Runs `script` in a folder of inputs, and then lists those that are no longer as they were.
Run run_among_inputs(const std::string& script) {
    const Scratch files;
    return shell_run("cp docs/examples/{ferry,crossing}.pddl " + files.path() + " && cd " + files.path() + R"(
        "$precept" export nim > nim.pddl; cp nim.pddl rules.json; "$precept" show nim --json > start.json
        mkdir sub; ln -s start.json soft.json; ln start.json hard.json; ln -s .. sub/up
        cksum *.* > sub/before
        "$precept" )" +
                     script + R"(; status=$?
        cksum *.* | grep -vFxf - sub/before; exit $status)");
}

}  // namespace

TEST_CASE("--out never replaces an input of its job, under any name") {
    for (const std::string script : {
             "export nim.pddl --out nim.pddl",
             "export - --out nim.pddl < nim.pddl",
             "export /dev/stdin --out nim.pddl < nim.pddl",
             "export - --out /dev/stdin < nim.pddl",
             "plan ferry.pddl crossing.pddl --out ferry.pddl",
             "plan ferry.pddl crossing.pddl --out \"$PWD/sub/../crossing.pddl\"",
             "plan ferry.pddl - --out crossing.pddl < crossing.pddl",
             "study nim.pddl --out nim.pddl",
             "tree rules.json --depth 1 --out ./rules.json",
             "tree nim --position start.json --depth 1 --out soft.json",
             "tree nim --position soft.json --depth 1 --out sub/up/start.json",
             "states nim --position hard.json --out start.json",
             "states nim --position - --out start.json < soft.json",
         }) {
        INFO(script);
        const Run run = run_among_inputs(script);
        CHECK(run.status == 2);
        CHECK_SAYS(run.err, "would overwrite this job's own input");
        CHECK(run.out.empty());
    }
}

TEST_CASE("--out replaces a file that the job does not read") {
    const Run run = run_among_inputs("export nim --out start.json < start.json");
    CHECK(run.status == 0);
    CHECK_SAYS(run.out, "start.json");
}

TEST_CASE("a file that cannot be written is refused before the work, which here would reach its limit") {
    for (const std::string script : {"states chess --out graph.txt", "states chess --out nowhere/graph.json",
                                     "tree chess --depth 30 --out nowhere/tree.json", "states chess --out sub.json/"}) {
        INFO(script);
        CHECK(run_among_inputs(script + " --time 5").status == 2);
    }
}
