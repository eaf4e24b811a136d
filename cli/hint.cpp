#include "frame/command.hpp"
#include "thinking.hpp"

#include <precept/engine/support/text.hpp>

namespace precept::cli {
namespace {

Exit run_hint(Call& call) {
    const Match& match = call.match();
    if (match.outcome().finished()) throw InputError("there is no move to make: " + describe(match));
    if (match.position().kind() == NodeKind::chance)
        throw InputError("no player has a move to make: " + describe(match));
    const AdviceOptions options = {.seed = call.natural("--seed").value_or(0), .effort = effort_of(call)};
    Limits limits = call.limits();
    // The program is stopped soon after --time, so the search must end a little before.
    if (limits.time) *limits.time *= 0.9;
    const Advice advice = Computer(match.game()).advise(match, options, limits);
    if (advice.hurried) call.note("precept: " + std::string(hurried_remark));

    Json json =
        Json::object({{"move", advice.move.name()}, {"written", advice.move.written()}, {"hurried", advice.hurried}});
    std::string text = advice.move.written() + "\n";
    if (advice.verdict) {
        const std::optional<int> winner = advice.verdict->winner;
        json.set("winner", winner ? Json(match.game().players()[*winner]) : Json()).set("plies", advice.verdict->plies);
        text += "with perfect play: " + describe(match.game(), *advice.verdict) + "\n";
    }
    return call.answer(json, detail::printable_lines(text));
}

const Registration hint_command(
    {.name = "hint",
     .summary = "Give the computer's move",
     .section = Section::play,
     .subject = Subject::position,
     .arguments = {{"--effort N", "How much to search, in place of --time (1 second); 100000 is about a second"},
                   {"--seed N", "Which of the equally good moves; by default 0"}},
     .example = "hint connect4 --moves \"4 4 3\" --effort 10000",
     .run = run_hint});

}  // namespace
}  // namespace precept::cli
