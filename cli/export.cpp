#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/inspection/export.hpp>

#include "frame/command.hpp"

namespace precept::cli {
namespace {

Exit run_export(Call& call) {
    const std::string rules = export_rules(call.game());
    const auto path = call.text("--out");
    if (path) detail::write_text(*path, rules);
    return call.answer(Json::object({{"game", call.game().name()}, {"rules", rules}}), path ? "" : rules);
}

const Registration export_command({.name = "export",
                                   .summary = "Print a game as a rules file",
                                   .section = Section::design,
                                   .subject = Subject::game,
                                   .arguments = {{"--out FILE", "Write it to this file instead"}},
                                   .example = "export frog --set width=5",
                                   .run = run_export});

}  // namespace
}  // namespace precept::cli
