#include <precept/engine/io/files/files.hpp>
#include <precept/engine/planner/validate.hpp>

#include <fmt/format.h>

#include "costs.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

Exit run_validate(Call& call) {
    const Task task = Task::load(*call.text("DOMAIN"), *call.text("PROBLEM"));
    const std::string path = *call.text("PLAN");
    const std::string source = detail::source_name(path);
    const std::string plan = detail::read_text(path);
    const Validation result = validate(task, plan, {.source = source}, call.limits());

    const std::string steps = counted(result.steps, "step");
    Json json = Json::object({{"valid", nullptr}, {"cost", nullptr}, {"steps", result.steps}});
    if (result.stop != Stop::complete)
        return call.answer(json, fmt::format("No flaw in the first {}\n", steps), result.stop);
    json.set("valid", result.valid());
    if (result.valid())
        return call.answer(json.set("cost", cost_json(result)),
                           fmt::format("The plan is valid: {}, cost {}\n", steps, cost_text(result)));

    const Flaw& flaw = *result.flaw;
    call.note(fmt::format("{}{}: {}", source, flaw.step ? fmt::format(":{}", flaw.line) : "", flaw.message));
    json.set("step", flaw.step).set("action", flaw.step ? Json(flaw.action) : Json());
    call.answer(json.set("unmet", flaw.unmet).set("reason", flaw.message), "The plan is not valid\n");
    return Exit::no;
}

const Registration validate_command({.name = "validate",
                                     .summary = "Check a plan for a PDDL domain and problem",
                                     .section = Section::plan,
                                     .arguments = {{"DOMAIN", "A PDDL domain file"},
                                                   {"PROBLEM", "A PDDL problem file"},
                                                   {"PLAN",
                                                    "A file with a step on each line, or - for standard input"}},
                                     .example = "validate domain.pddl problem.pddl found.plan",
                                     .run = run_validate});

}  // namespace
}  // namespace precept::cli
