#include "frame/command.hpp"
#include "frame/words.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/saved.hpp>
#include <precept/engine/support/text.hpp>

namespace precept::cli {
namespace {

Exit run_show(Call& call) {
    const Match& match = call.match();
    if (call.json()) return call.answer(detail::shown_form(match), "");
    std::string text =
        match.position().drawing() + "\n" + detail::printable(explain(match)) + "\n" + standing_lines(match);
    if (has_fen(match.game())) text += "FEN: " + to_fen(match) + "\n";
    return call.answer(Json::object(), text);
}

const Registration show_command({.name = "show",
                                 .summary = "Draw a position; with --json, save it",
                                 .subject = Subject::position,
                                 .example = "show tictactoe --moves \"b2 a1\"",
                                 .run = run_show});

}  // namespace
}  // namespace precept::cli
