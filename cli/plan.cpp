#include <precept/engine/io/files/files.hpp>
#include <precept/engine/planner/plan.hpp>

#include <fmt/core.h>

#include "frame/command.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

PlanSearch search_for_plan(Call& call) {
    const PlanOptions options{.optimal = call.has("--optimal")};
    if (!call.has("PROBLEM")) {
        const Position& position = call.position();
        return find_plan(position, options, call.limits());
    }
    for (const char* option : {"--set", "--position", "--fen", "--unchecked", "--moves", "--game"})
        if (call.has(option)) throw InputError(fmt::format("{} is for a game, not for a domain and a problem", option));
    const Task task = Task::load(*call.text("GAME"), *call.text("PROBLEM"));
    return find_plan(task, options, call.limits());
}

Exit run_plan(Call& call) {
    // Opened first, so that a path that cannot be written does not cost a whole search.
    std::optional<detail::OutputFile> file;
    if (const auto path = call.text("--out")) file.emplace(*path);

    const PlanSearch search = search_for_plan(call);
    Json json = Json::object(
        {{"plan", nullptr}, {"cost", nullptr}, {"expanded", search.expanded}, {"seconds", search.seconds}});
    const std::string effort =
        fmt::format("{} expanded in {:.3f} s", counted(search.expanded, "state"), search.seconds);
    if (search.stop != Stop::complete)
        return call.answer(json, fmt::format("No plan found yet: {}\n", effort), search.stop);
    if (!search.plan) {
        if (call.json()) call.note("no plan exists");
        call.answer(json, fmt::format("No plan exists: {}\n", effort));
        return Exit::no;
    }

    const Plan& plan = *search.plan;
    json.set("plan", plan.steps).set("cost", plan.cost);
    // Without a file, what is printed is itself a plan file.
    if (!file) return call.answer(json, fmt::format("{}; {}\n", detail::printable_lines(plan.text()), effort));
    file->write(plan.text());
    file->commit();
    return call.answer(json, fmt::format("Wrote {}: {}, cost {}; {}\n", detail::printable(*call.text("--out")),
                                         counted(plan.steps.size(), "step"), plan.cost, effort));
}

const Registration plan_command({.name = "plan",
                                 .summary = "Find a plan for a PDDL domain and problem, or win a game for one player",
                                 .section = Section::plan,
                                 .subject = Subject::position,
                                 .arguments = {{"[PROBLEM]",
                                                "A PDDL problem file; the first argument is then its domain file"},
                                               {"--optimal", "Find a cheapest plan, not just any"},
                                               {"--out FILE", "Write the plan here"}},
                                 .example = "plan domain.pddl problem.pddl --optimal",
                                 .run = run_plan});

}  // namespace
}  // namespace precept::cli
