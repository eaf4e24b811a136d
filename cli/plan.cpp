#include <precept/engine/io/files/files.hpp>
#include <precept/engine/planner/plan.hpp>

#include <fmt/format.h>

#include "costs.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

PlanSearch search_for_plan(Call& call, const PlanOptions& options) {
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
    if (call.has("--optimal") && call.has("--improve"))
        throw InputError("--improve goes on until its plan is optimal, so it cannot go with --optimal");
    // Tried first, so that a path that cannot be written does not cost a whole search.
    const std::optional<std::string> path = call.text("--out");
    if (path) detail::require_writable(*path);
    PlanOptions options = {.optimal = call.has("--optimal"), .improve = call.has("--improve")};
    options.on_plan = [&](const Plan& plan) {
        if (path) detail::write_text(*path, plan.text());
        if (!call.json())
            call.note(fmt::format("found a plan of {}, cost {}", counted(plan.steps.size(), "step"), cost_text(plan)));
    };

    const PlanSearch search = search_for_plan(call, options);
    Json json = Json::object(
        {{"plan", nullptr}, {"cost", nullptr}, {"expanded", search.expanded}, {"seconds", search.seconds}});
    std::string effort = fmt::format("{} expanded in {:.3f} s", counted(search.expanded, "state"), search.seconds);
    if (search.stop != Stop::complete && !search.slow_reason.empty())
        call.note("this game was searched without the planner's heuristics, because " + search.slow_reason);
    if (!search.plan && search.stop != Stop::complete)
        return call.answer(json, fmt::format("No plan found yet: {}\n", effort), search.stop);
    if (!search.plan) {
        const bool is_explained = !search.reason.empty();
        if (call.json()) call.note("no plan exists" + (is_explained ? ": " + search.reason : ""));
        call.answer(json.set("reason", is_explained ? Json(search.reason) : Json()),
                    fmt::format("No plan exists: {}\n", is_explained ? search.reason : effort));
        return Exit::no;
    }

    // A limit is how --improve is meant to end, so the answer is complete even then.
    const Plan& plan = *search.plan;
    json.set("plan", plan.steps).set("cost", cost_json(plan)).set("optimal", search.optimal);
    if (options.improve) effort += search.optimal ? "; no plan is better" : "; a better plan may exist";
    // Without a file, what is printed is itself a plan file.
    if (!path) return call.answer(json, fmt::format("{}; {}\n", detail::printable_lines(plan.text()), effort));
    if (!options.improve) detail::write_text(*path, plan.text());
    return call.answer(json, fmt::format("Wrote {}: {}, cost {}; {}\n", detail::printable(*path),
                                         counted(plan.steps.size(), "step"), cost_text(plan), effort));
}

const Registration plan_command(
    {.name = "plan",
     .summary = "Find a plan for a PDDL domain and problem, or win a game for one player",
     .section = Section::plan,
     .subject = Subject::position,
     .arguments = {{"[PROBLEM]", "A PDDL problem file; the first argument is then its domain file"},
                   {"--optimal", "Find a best plan, not just any"},
                   {"--improve", "Go on to better plans, until a limit or a proof that none is better"},
                   {"--out FILE", "Write the plan here"}},
     .example = "plan domain.pddl problem.pddl --optimal",
     .run = run_plan});

}  // namespace
}  // namespace precept::cli
