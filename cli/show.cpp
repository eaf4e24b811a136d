#include "frame/command.hpp"
#include "frame/layout.hpp"
#include "frame/words.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/saved.hpp>
#include <precept/engine/support/text.hpp>

namespace precept::cli {
namespace {

Exit show_view(Call& call, const View& view) {
    const std::string standing = detail::printable(describe(view)) + "\n" + payoff_line(view);
    return call.answer(detail::shown_form(view),
                       view.drawing() + "\n" + labelled_list("Seen:", view.history()) + standing);
}

Exit run_show(Call& call) {
    const Match& match = call.match();
    if (const auto player = call.text("--as")) return show_view(call, View(match, call.player_named("--as", *player)));
    if (call.json()) return call.answer(detail::shown_form(match), "");
    std::string text =
        match.position().drawing() + "\n" + detail::printable(explain(match)) + "\n" + standing_lines(match);
    if (has_fen(match.game())) text += "FEN: " + to_fen(match) + "\n";
    return call.answer(Json::object(), text);
}

const Registration show_command({.name = "show",
                                 .summary = "Draw a position; with --json, save it",
                                 .subject = Subject::position,
                                 .arguments = {{"--as PLAYER", "Show only what this player has seen"}},
                                 .example = "show tictactoe --moves \"b2 a1\"",
                                 .run = run_show});

}  // namespace
}  // namespace precept::cli
