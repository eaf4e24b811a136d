#include "frame/command.hpp"
#include "terminal/dialogue.hpp"
#include "thinking.hpp"

#include <precept/engine/mirror/formats/saved.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <random>

namespace precept::cli {
namespace {

std::vector<Seat> chosen_seats(Call& call) {
    const std::vector<std::string>& players = call.game().players();
    std::vector<Seat> seats(players.size(), Seat::person);
    for (const auto& [option, kind] : {std::pair("--computer", Seat::computer), std::pair("--random", Seat::random)}) {
        for (const std::string& name : call.texts(option)) {
            const int player = call.player_named(option, name);
            if (seats[player] != Seat::person && seats[player] != kind)
                throw InputError(fmt::format("{} is given to both --computer and --random", players[player]));
            seats[player] = kind;
        }
    }
    return seats;
}

std::string_view environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

Exit run_play(Call& call) {
    // Under --json, standard output is kept for the final position.
    std::ostream& out = call.json() ? std::cerr : std::cout;
    const bool shown_on_terminal = isatty(call.json() ? STDERR_FILENO : STDOUT_FILENO) != 0;
    const bool typed_on_terminal = shown_on_terminal && isatty(STDIN_FILENO) != 0;
    const std::optional<std::string> strategy = call.text("--strategy");
    const PlayOptions options{
        .seats = chosen_seats(call),
        .thinking = thinking_limits(call),
        .effort = effort_of(call),
        .strength = strength_named(detail::lowered(call.text("--strength").value_or("hard"))),
        .seed = call.natural("--seed").value_or(std::random_device()()),
        .colour =
            shown_on_terminal && environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb",
        .strategy = strategy ? std::optional(load_strategy(call.game(), *strategy)) : std::nullopt};
    const LineReader read =
        typed_on_terminal && !call.json() ? edited_lines() : plain_lines(std::cin, out, !typed_on_terminal);
    const Match match = play_in_terminal(call.match(), options, read, out);
    if (!out) throw InputError("standard output: cannot write");
    return call.answer(detail::shown_form(match), "");
}

const Registration play_command(
    {.name = "play",
     .summary = "Play in the terminal",
     .section = Section::play,
     .subject = Subject::position,
     .arguments = {{"--computer PLAYER", "The computer plays this seat, taking --time (1 second) a move; repeatable"},
                   {"--random PLAYER", "This seat plays at random; repeatable"},
                   {"--strength NAME", "How well the computer plays: easy, medium or hard, which is the default"},
                   {"--effort N", "Its work for a move, in place of --time, so that a seed repeats the game"},
                   {"--strategy FILE", "The computer follows this strategy, which solve saved"},
                   {"--seed N", "Repeat the dice and the random choices of an earlier game"}},
     .example = "play tictactoe --computer o",
     .interactive = true,
     .run = run_play});

}  // namespace
}  // namespace precept::cli
