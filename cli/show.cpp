#include "frame/command.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/saved.hpp>

namespace precept::cli {
namespace {

std::string scores_in_words(const Position& position) {
    const std::vector<int> scores = position.scores();
    std::string text;
    for (std::size_t player = 0; player < scores.size(); ++player)
        text += (player == 0 ? ": " : ", ") + position.game().players()[player] + " " + std::to_string(scores[player]);
    return text;
}

Exit run_show(Call& call) {
    const Match& match = call.match();
    if (call.json()) return call.answer(detail::shown_form(match), "");
    std::string text = match.position().drawing() + "\n" + describe(match) + scores_in_words(match.position()) + "\n";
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
