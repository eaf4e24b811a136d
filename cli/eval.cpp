#include <precept/engine/mirror/inspection/evaluate.hpp>

#include "frame/command.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

std::string evaluation_text(const Evaluation& evaluation) {
    if (!evaluation.holds()) return "false\n";
    if (evaluation.variables.empty()) return "true\n";
    if (evaluation.variables.size() == 1) {
        std::vector<std::string> values;
        values.reserve(evaluation.bindings.size());
        for (const auto& binding : evaluation.bindings) values.push_back(binding.front());
        return "true for " + counted(values.size(), "value") + " of " + evaluation.variables.front() + ":\n" +
               wrapped(values);
    }
    std::vector<std::vector<std::string>> rows = {evaluation.variables};
    rows.insert(rows.end(), evaluation.bindings.begin(), evaluation.bindings.end());
    return "true for " + counted(evaluation.bindings.size(), "binding") + ":\n" +
           table(std::string(evaluation.variables.size(), 'l'), rows);
}

Exit run_eval(Call& call) {
    const Evaluation evaluation = evaluate(call.position(), *call.text("CONDITION"));
    if (!call.json()) return call.answer(Json::object(), evaluation_text(evaluation));
    return call.answer(Json::object({{"holds", evaluation.holds()},
                                     {"variables", evaluation.variables},
                                     {"bindings", evaluation.bindings},
                                     {"cells", evaluation.cells}}),
                       "");
}

const Registration eval_command({.name = "eval",
                                 .summary = "Ask a condition of a position",
                                 .section = Section::design,
                                 .subject = Subject::position,
                                 .arguments = {{"CONDITION", "As in a rules file; its ?variables may be free"}},
                                 .example = "eval reversi '(playable mover ?c)'",
                                 .run = run_eval});

}  // namespace
}  // namespace precept::cli
