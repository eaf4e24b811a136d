#include "frame/man_page.hpp"

#include "frame/help.hpp"

#include <precept/engine/support/text.hpp>
#include <precept/version.hpp>

#include <algorithm>

namespace precept::cli {
namespace {

constexpr const char* man_opening = R"(.nh
.ad l
.SH NAME
precept \- check, count, solve, play and plan games from their rules
.SH SYNOPSIS
.B precept
.I COMMAND
.RI [ ARGUMENTS ]
.RI [ OPTIONS ]
.SH DESCRIPTION
Precept works on a game whose rules are declared once, or on a planning task in PDDL.
Options may stand before or after the other arguments.
These stand in place of a command:
)";

constexpr const char* man_ending = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
The answer is no: a move is refused, a plan is invalid, no plan exists, or a claim is false.
.TP
.B 2
Bad input or usage, or the output could not be written.
.TP
.B 3
A limit was reached, or Ctrl-C was pressed.
.SH SEE ALSO
The manual, which is installed in
.IR share/doc/precept .
)";

/// A line of text in which roff neither sees a request nor changes a character that the reader may copy.
std::string roff_line(std::string_view text) {
    std::string line = "\\&";
    for (const char letter : text) {
        if (letter == '\\')
            line += "\\e";
        else if (letter == '-')
            line += "\\-";
        else if (letter == '\'')
            line += "\\(aq";
        else
            line += letter;
    }
    return line + '\n';
}

std::string man_entry(const Argument& argument) {
    return ".TP\n.B\n" + roff_line(argument.name) + roff_line(argument.help);
}

std::string man_command(const Command& command) {
    std::string text =
        ".SS precept " + command.name + positionals_of(command) + '\n' + roff_line(command.summary + '.');
    std::vector<std::string> common;
    for (const Argument& argument : all_arguments(command)) {
        if (is_option(argument) && std::ranges::count(command.arguments, argument.name, &Argument::name) == 0)
            common.push_back(bare_name(argument));
        else
            text += man_entry(argument);
    }
    text += ".PP\n" + roff_line("Common options: " + detail::joined(common, ", "));
    if (!command.example.empty()) text += ".PP\nExample:\n.B\n" + roff_line("precept " + command.example);
    return text;
}

}  // namespace

std::string man_page() {
    std::string text = ".TH PRECEPT 1 \"\" \"Precept " PRECEPT_VERSION_STRING "\" \"User Commands\"\n";
    text += man_opening;
    for (const Argument& option : program_options()) text += man_entry(option);
    text += ".SH COMMANDS\n";
    for (const Command& command : commands()) text += man_command(command);
    text += ".SH COMMON OPTIONS\n";
    // A command that works on a position takes them all.
    for (const Argument& argument : all_arguments({.name = {}, .summary = {}, .subject = Subject::position}))
        if (is_option(argument)) text += man_entry(argument);
    return text + man_ending;
}

}  // namespace precept::cli
